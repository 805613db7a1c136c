"""Whether the running bot is well: a file that it rewrites while it holds the database's lock.

A container runs this often, so it imports nothing of Discord or the games.
"""

import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

from cli.lock import heartbeat_file, in_use
from cli.settings import SettingError, load_settings

BEAT_SECONDS = 10
STALE_SECONDS = 25
LEAST_ROOM = 256 * 1024


def write_beat(database: Path, *troubles: str, well: bool) -> None:
    """The time, then a line for each trouble.

    The monotonic clock is the same for every process, and setting the time does not move it.
    """
    if not (well or troubles):
        troubles = ("The bot is not connected to Discord. See its log.",)
    file = heartbeat_file(database)
    draft = file.with_name(f"{file.name}.new")
    try:
        draft.write_text("\n".join([str(time.monotonic()), *troubles]), "utf-8", "replace")
        draft.replace(file)
    except OSError:  # on a full disk, the last good beat must not be left standing
        forget(database)


def forget(database: Path) -> None:
    with suppress(OSError):
        heartbeat_file(database).unlink()


def problem(database: Path) -> str | None:
    try:
        if not in_use(database):
            return f"No bot is running on {database.absolute()}."
        if shutil.disk_usage(folder := database.resolve().parent).free < LEAST_ROOM:
            return f"The disk is full: make room on the one that holds {folder}."
        beat, _, troubles = heartbeat_file(database).read_text("utf-8", "replace").partition("\n")
        silence = time.monotonic() - float(beat)
    except (FileNotFoundError, ValueError):
        return f"No bot is running on {database.absolute()}, or it is starting or stopping."
    except OSError as error:
        return f"{error.filename} cannot be used: {error.strerror}. Run this as the bot's user."
    if not 0 <= silence <= STALE_SECONDS:
        return f"The bot has given no sign of life for over {STALE_SECONDS} seconds. Restart it."
    return troubles or None


def report() -> int:
    """Print each trouble and give the exit status, which a container needs to be 0 or 1."""
    try:
        found = problem(load_settings().database_path)
    except SettingError as error:
        found = str(error)
    if found:
        print(found, file=sys.stderr)
        return 1
    print("The bot is well: connected to Discord, and writing to a sound database.")
    return 0
