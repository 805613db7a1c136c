"""The commands that work on the database: `check`, `backup` and `restore`."""

import asyncio
import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from cli import env_file
from cli.lock import InUse, in_use, sole_use
from cli.settings import Settings, load_settings
from host import Host, StoreError
from host.admin import backups, restoring, upkeep
from host.play.storage import Games
from host.runtime.play_time import SystemTime
from host.runtime.tasks import Tasks


def check(settings: Settings, games: Games, *, rebuild: bool) -> None:
    """Raises a `StoreError` if anything is wrong."""
    database = _existing_database(settings)
    if rebuild:
        with sole_use(database):
            if asyncio.run(_finish_erasures(database, games)):
                print("Finished deleting a player's data, which a stop had cut short.")
            counted = asyncio.run(upkeep.rebuild(database, games))
        print(f"Rebuilt standings and ratings from {_matches(counted)}.")
    report = asyncio.run(upkeep.check(database, games))
    for problem in report.problems:
        print(problem, file=sys.stderr)
    if report.problems:
        cure = "restore` on a backup" if report.damage else "check --rebuild`"
        raise StoreError(
            f"{database} has problems: {len(report.problems)} in all. "
            f"To mend them, stop the bot and run `jaipur-bot {cure}."
        )
    print(f"{database} is sound: {_matches(report.matches)} replayed.")
    if report.erasing:
        print("A deletion of a player's data is under way, so the standings were not compared.")


def backup(typed: str) -> int:
    database = _existing_database(load_settings())
    target = Path(typed)
    if typed.endswith(("/", os.sep)) or os.path.isdir(target):  # noqa: PTH112 (never raises)
        target = backups.unused_name(database, target, datetime.now(UTC))
    asyncio.run(backups.make(database, target))
    print(f"Copied {database} to {target}.")
    return 0


def restore(file: Path, games: Games) -> int:
    database = load_settings().database_path
    with suppress(OSError):  # taking the lock will say what is wrong
        if in_use(database):  # at once, since checking a large backup takes a while
            raise InUse(database)
    with restoring.checked(file, database, games) as backup, sole_use(database):
        done = restoring.restore(backup, database)
    print(f"Restored {database.absolute()} from {file}.")
    print(*_what_goes_back(backup, done), "You can start the bot now.", sep="\n")
    return 0


def _what_goes_back(backup: restoring.Backup, done: restoring.Restored) -> Iterator[str]:
    last = f", and its last move {_time(backup.last_move_at)}" if backup.last_move_at else ""
    yield f"The backup is dated {_time(backup.written_at)}{last}."
    if done.since:
        yield f"Undone: {_count(done.since.moves, 'move')} in {_matches(done.since.matches)}."
    else:
        was = "could not be read" if done.set_aside else "was missing"
        yield f"The database {was}, so what is undone, and who has deleted their data, is unknown."
    if done.unrated:
        yield (
            f"{_matches(done.unrated)} will go on unrated, "
            "since a replay may have shown the cards after the backup was made."
        )
    if done.erased:
        yield f"The data of {_count(done.erased, 'player')}, deleted since, will be deleted again."
    if done.set_aside:
        yield f"The files that it replaced are in {done.set_aside}."


async def _finish_erasures(database: Path, games: Games) -> int:
    host = await Host.open(database, games, Tasks(), SystemTime(time.time, time.monotonic))
    try:
        return await host.privacy.finish_erasures()
    finally:
        await host.close()


def _existing_database(settings: Settings) -> Path:
    """Only the bot makes a database: an empty one made in the wrong folder would pass for it."""
    path = settings.database_path
    try:
        if path.is_file() and path.stat().st_size:
            restoring.refuse_if_overwritten(path)
            return path
    except OSError as error:
        raise StoreError(f"DATABASE_PATH {path}: {upkeep.reason(error, path)}") from None
    raise StoreError(
        f"There is no database at {path.absolute()}. Run this in the bot's folder, or set "
        f"DATABASE_PATH. The bot makes its database when it first starts.{env_file.near_misses()}"
    )


def _time(unix: float) -> str:
    return f"{datetime.fromtimestamp(unix, UTC):%Y-%m-%d %H:%M} UTC"


def _matches(count: int) -> str:
    return _count(count, "match", "es")


def _count(count: int, noun: str, plural: str = "s") -> str:
    return f"{count:,} {noun}{plural * (count != 1)}"
