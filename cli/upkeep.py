"""The commands that work on the database: `check`, `backup` and `restore`."""

import asyncio
import os
import sys
from datetime import UTC, datetime
from pathlib import Path

from cli import env_file
from cli.lock import sole_use
from cli.settings import SettingError, Settings, load_settings
from host import StoreError, restoring
from host.admin import backups, upkeep
from host.admin.upkeep import counted
from host.play.storage import Games


def check(settings: Settings, games: Games, *, rebuild: bool) -> None:
    """Raises a `StoreError` if anything is wrong."""
    database = _existing_database(settings)
    if rebuild:
        with sole_use(database):
            asyncio.run(_rebuild(database, games))
    report = asyncio.run(upkeep.check(database, games))
    if problems := report.problems:
        print(*problems, sep="\n", file=sys.stderr)
        cure = "restore` on a backup" if report.damage else "check --rebuild`"
        raise StoreError(
            f"{database} has problems: {len(problems)} in all. "
            f"To mend them, stop the bot and run `jaipur-bot {cure}."
        )
    print(f"{database} is sound: {counted(report.matches, 'match')} replayed.")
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
    settings = load_settings()
    with sole_use(database := settings.database_path):
        lines = restoring.restore(file, database, settings.backup_folder, games)
    print(f"Restored {database.absolute()} from {file}.", *lines, sep="\n")
    print("You can start the bot now.")
    return 0


def prepare_to_start(settings: Settings) -> None:
    """Refuse to start on anything that would lose what was stored. The caller holds the lock."""
    database, folder = settings.database_path, settings.backup_folder.absolute()
    backups.clear_scratch(database)
    restoring.refuse_if_overwritten(database)
    if not _is_there(database) and (newest := backups.newest(database, folder)):
        raise SettingError(
            f"There is no database at {database.absolute()}, but there are backups of one.\n"
            f'If DATABASE_PATH is right, put the newest back: jaipur-bot restore "{newest}"\n'
            f"To begin afresh on purpose, first move its backups out of {folder}. "
            "If they are another bot's, give this one's database another name."
        )


async def _rebuild(database: Path, games: Games) -> None:
    async with restoring.idle_host(database, games) as host:
        if await host.privacy.finish_erasures():
            print("Finished deleting a player's data, which a stop had cut short.")
    matches = await upkeep.rebuild(database, games)
    print(f"Rebuilt standings and ratings from {counted(matches, 'match')}.")


def _existing_database(settings: Settings) -> Path:
    """Only the bot makes a database: an empty one made in the wrong folder would pass for it."""
    path = settings.database_path
    if _is_there(path):
        restoring.refuse_if_overwritten(path)
        return path
    raise StoreError(
        f"There is no database at {path.absolute()}. Run this in the bot's folder, or set "
        f"DATABASE_PATH. The bot makes its database when it first starts.{env_file.near_misses()}"
    )


def _is_there(database: Path) -> bool:
    try:
        return database.is_file() and database.stat().st_size > 0
    except OSError as error:
        raise StoreError(f"DATABASE_PATH {database}: {upkeep.reason(error, database)}") from None
