"""What release 1.0 stored and posted, as `freeze.py` found it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

FILES = Path(__file__).with_name("1.0")


def frozen(name):
    return json.loads((FILES / f"{name}.json").read_bytes())


def restore(path):
    """The release's database, as its bot left the file."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode=WAL")
        db.executescript((FILES / "database.sql").read_text("utf-8"))
    return path
