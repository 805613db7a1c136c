"""Putting a backup in the database's place, so that a kill leaves one or the other whole."""

import asyncio
import os
import shutil
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from data import copies, disk, restores
from data.database import Database, StoreError, reported
from data.deletions import Deletions
from data.restores import Outgoing
from host.admin import backups, upkeep
from host.admin.upkeep import counted
from host.host import Host
from host.play.storage import Games
from host.runtime.play_time import SystemTime
from host.runtime.tasks import Tasks

_LOGS = ("-wal", "-shm", "-journal")
_REPLACED = "-replaced"
_JOURNAL_MODE = slice(18, 20)  # in SQLite's header
_NO_WAL = b"\1\1"


def restore(file: Path, database: Path, backup_folder: Path, games: Games) -> list[str]:
    """Gives lines for the operator on what has changed. The caller holds the database's lock."""
    database, source = database.resolve(), file.resolve()
    aside = backups.unused_name(database, database.parent, datetime.now(UTC), _REPLACED)
    with ExitStack() as stack:
        with reported(f"Nothing was changed, because {file} cannot be restored: ", database, file):
            scratch = stack.enter_context(copies.scratch(database))
            draft, kept = scratch / database.name, scratch / aside.name
            lines = [_draft(source, draft, database, games)]
        with reported(f"Nothing was changed, because {database} cannot be replaced: ", database):
            kept.mkdir(mode=0o700)  # moving the files would leave a moment with no database
            files = _copy_with(database, kept / database.name, *_LOGS)
            outgoing = restores.retire(database, draft)
            deletions = Deletions(database, backup_folder, source.parent)
            current = source.parent.name.endswith(_REPLACED) and outgoing.undone == (0, 0)
            lines += asyncio.run(_amend(draft, games, deletions, outgoing, current=current))
            disk.hand_over(database, draft, Path(f"{database}.lock"), kept, *files)
            if files:
                copies.let_expire(aside)
                lines.append(f"What it replaced is kept for 30 days in {kept.rename(aside)}.")
        with reported(f"{database} cannot be replaced: ", database):
            for end in _LOGS:
                Path(f"{database}{end}").unlink(missing_ok=True)
            disk.put_in_place(draft, database)
    return lines


def refuse_if_overwritten(database: Path) -> None:
    """SQLite would apply the old database's `-wal` to a backup that was copied over it.

    Call this only before the process opens the database: closing a file drops its locks.
    """
    log = Path(f"{database.resolve()}-wal")
    with suppress(OSError):  # opening it will say what is wrong
        if log.stat().st_size:
            with database.open("rb") as file:
                if file.read(_JOURNAL_MODE.stop)[_JOURNAL_MODE] == _NO_WAL:
                    raise StoreError(
                        f"A backup was copied over {database}, and the old database's {log.name} "
                        "would undo or corrupt it. Run `jaipur-bot restore` on that backup instead."
                    )


@asynccontextmanager
async def idle_host(
    path: Path, games: Games, deletions: Deletions | None = None
) -> AsyncIterator[Host]:
    """One whose clocks and timers do not run."""
    system_time = SystemTime(time.time, time.monotonic)
    host = await Host.open(path, games, Tasks(), system_time, deletions or Deletions(path))
    try:
        yield host
    finally:
        await host.close()


def _draft(backup: Path, draft: Path, database: Path, games: Games) -> str:
    """Copy a backup, refuse it unless every match replays, and say how old it is."""
    dated = f"The backup is dated {_time(backup.stat().st_mtime)}"
    if backup.is_dir():
        raise StoreError("it is a folder, so name a backup in it")
    if database.exists() and backup.samefile(database):
        raise StoreError("it is the database itself, so name a backup")
    _copy_with(backup, draft, "-wal")
    last_move_at = restores.make_whole(draft)
    if damage := asyncio.run(upkeep.check(draft, games)).damage:
        raise StoreError(f"it is damaged ({damage[0]})")
    return f"{dated}, and its last move {_time(last_move_at)}." if last_move_at else f"{dated}."


async def _amend(
    draft: Path, games: Games, deletions: Deletions, outgoing: Outgoing, *, current: bool
) -> list[str]:
    """Bring the draft up to date with what must outlast a restore."""
    lines = ["The database is missing or cannot be read, so what is undone is unknown."]
    if outgoing.undone:
        matches, moves = outgoing.undone
        lines = [f"Undone: {counted(moves, 'move')} in {counted(matches, 'match')}."]
    deletions.seats.update(outgoing.anonymous_seats)
    await (await Database.open(draft, current=current)).close()
    async with idle_host(draft, games, deletions) as host:
        async with host.db.transaction() as tx:
            if unrated := await restores.unrate_all_but(tx, outgoing.secret_seeds):
                why = "since a replay may have shown the cards after the backup was made"
                lines.append(f"{counted(unrated, 'match')} will go on unrated, {why}.")
        for user_id in outgoing.erasing:  # a kill may have kept them off the list
            await host.privacy.begin(user_id)
        if erased := await host.privacy.finish_erasures():
            await host.db.rewrite()
            lines.append(
                f"The data of {counted(erased, 'player')}, deleted since, is deleted again."
            )
        await deletions.save()
    return lines


def _time(unix: float) -> str:
    return f"{datetime.fromtimestamp(unix, UTC):%Y-%m-%d %H:%M} UTC"


def _copy_with(source: Path, target: Path, *endings: str) -> list[Path]:
    """Copy those that exist of a file and its logs, privately and right through to the disk."""
    ends = [end for end in ("", *endings) if os.path.lexists(f"{source}{end}")]
    for end in ends:
        (copy := Path(f"{target}{end}")).touch(mode=0o600)
        shutil.copyfile(f"{source}{end}", copy)
        disk.flush(copy)
    return [Path(f"{target}{end}") for end in ends]
