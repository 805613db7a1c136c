"""What each release stored and posted, after a scripted evening of play in SimCord.

The files never change. `database.sql` is the database's dump, `messages.json` what was posted,
`screens.json` some answers to commands, and `server.json` the ids and each match's role.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

RELEASES = ("1.0", "1.1", "1.2")


class Release:
    def __init__(self, version):
        self.version = version
        self.files = Path(__file__).with_name(version)

    def frozen(self, name):
        return json.loads((self.files / f"{name}.json").read_bytes())

    def screens(self, *commands):
        return [each for each in self.frozen("screens") if each["command"] in commands]

    def restore(self, path):
        """The release's database, as its bot left the file."""
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA journal_mode=WAL")
            db.executescript((self.files / "database.sql").read_text("utf-8"))
        return path
