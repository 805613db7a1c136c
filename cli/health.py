"""Whether the running bot is well: a file that it rewrites while it holds the database's lock.

A container runs this often, so it imports nothing of Discord or the games.
"""

import sys
import time
from contextlib import suppress
from pathlib import Path

from cli.lock import heartbeat_file, in_use
from cli.settings import SettingError, load_settings

BEAT_SECONDS = 10
STALE_SECONDS = 25
_UNWELL = "unwell"


def write_beat(database: Path, *, well: bool) -> None:
    """The monotonic clock is the same for every process, and setting the time does not move it."""
    file = heartbeat_file(database)
    draft = file.with_name(f"{file.name}.new")
    try:
        draft.write_text(str(time.monotonic()) if well else _UNWELL, "ascii")
        draft.replace(file)
    except OSError:  # on a full disk, the last good beat must not be left standing
        forget(database)


def forget(database: Path) -> None:
    with suppress(OSError):
        heartbeat_file(database).unlink()


def problem(database: Path) -> str | None:
    absent = f"No bot is running on {database.absolute()}, or it is starting or stopping."
    try:
        beat = heartbeat_file(database).read_text("ascii", errors="replace")
        if not in_use(database):
            return absent
        silence = time.monotonic() - float(beat)
    except FileNotFoundError:
        return absent
    except OSError as error:
        return f"{error.filename} cannot be used: {error.strerror}. Run this as the bot's user."
    except ValueError:
        return "The bot is not connected to Discord, or cannot write to its database. See its log."
    if not 0 <= silence <= STALE_SECONDS:
        return f"The bot has given no sign of life for over {STALE_SECONDS} seconds. Restart it."
    return None


def report() -> int:
    """Print one line and give the exit status, which a container needs to be 0 or 1."""
    try:
        found = problem(load_settings().database_path)
    except SettingError as error:
        found = str(error)
    if found:
        print(found, file=sys.stderr)
        return 1
    print("The bot is connected to Discord and can write to its database.")
    return 0
