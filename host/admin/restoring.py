"""Putting a backup in the database's place, so that a kill leaves one or the other whole."""

import asyncio
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from data import erasures, restores, results, timers
from data.database import Database, StoreError, reported
from data.restores import Since
from host.admin import backups, upkeep
from host.admin.privacy import ERASE_TIMER
from host.play.storage import Games

_LOGS = ("-wal", "-shm", "-journal")
_JOURNAL_MODE = slice(18, 20)  # in SQLite's header
_NO_WAL = b"\1\1"


@dataclass(frozen=True, slots=True)
class Backup:
    """One that has passed every check."""

    copy: Path
    written_at: float
    last_move_at: float | None


@dataclass(frozen=True, slots=True)
class Restored:
    set_aside: Path | None
    since: Since | None
    """None if the database was missing or could not be read."""
    unrated: int
    erased: int


@contextmanager
def checked(file: Path, database: Path, games: Games) -> Iterator[Backup]:
    """A temporary copy of the backup, so that neither it nor the database is touched."""
    refusal = f"Nothing was changed, because {file} cannot be restored: "
    with TemporaryDirectory() as folder:
        copy = Path(folder, database.name)
        with reported(refusal, copy, file):
            if file.is_dir():
                raise StoreError("it is a folder, so name a backup in it")
            if file.exists() and database.exists() and file.samefile(database):
                raise StoreError("it is the database itself, so name a backup")
            _copy_with(file.resolve(), copy, "-wal", required=True)
            backup = Backup(copy, file.stat().st_mtime, restores.make_whole(copy))
            if damage := asyncio.run(upkeep.check(copy, games)).damage:
                raise StoreError(f"it is damaged ({damage[0]})")
        yield backup


def restore(backup: Backup, database: Path) -> Restored:
    """The caller holds the database's lock."""
    database = database.resolve()
    draft = Path(f"{database}.restoring")
    aside = backups.unused_name(database, database.parent, datetime.now(UTC), "-replaced")
    try:
        with reported(f"Nothing was changed, because {database} cannot be replaced: ", database):
            kept = _copy_aside(database, aside)
            since = restores.retire(database, backup.copy)
            unrated, erased = restores.leave_note(backup.copy, since)
            _copy_with(backup.copy, draft)
            _hand_over(database, [draft, Path(f"{database}.lock"), *kept])
    except StoreError:
        shutil.rmtree(aside, ignore_errors=True)
        with suppress(OSError):
            draft.unlink()
        raise
    with reported(f"{database} cannot be replaced: ", database):
        for end in _LOGS:
            Path(f"{database}{end}").unlink(missing_ok=True)
        draft.replace(database)
    return Restored(aside if kept else None, since, unrated, erased)


async def take_up(db: Database) -> None:
    """At the first start after a restore, before any match is read: act on its note."""
    if (note := await restores.note(db)) is None:
        return
    async with db.transaction() as tx:
        if not await restores.spend(tx, note):
            return
        for match_id, *ladder in await restores.unrate(tx, note):
            await results.strike(tx, results.Ladder(*ladder), match_id)
        for user_id in await restores.erased(tx, note):
            await erasures.begin(tx, user_id)
            await timers.put(tx, ERASE_TIMER, user_id, 0, calendar=False)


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


def _copy_aside(database: Path, folder: Path) -> list[Path]:
    """Gives all that it made. Moving the files would leave a moment with no whole database."""
    if not any(Path(f"{database}{end}").exists() for end in ("", *_LOGS)):
        return []
    draft = Path(f"{folder}{backups.DRAFT}")
    try:
        draft.mkdir(mode=0o700, exist_ok=True)
        _copy_with(database, draft / database.name, *_LOGS)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return [folder, *folder.iterdir()]


def _copy_with(source: Path, target: Path, *endings: str, required: bool = False) -> None:
    """Copy a file and those of its logs that exist, privately and right through to the disk."""
    for end in ("", *endings):
        if os.path.lexists(f"{source}{end}") or (required and not end):
            (copy := Path(f"{target}{end}")).touch(mode=0o600)
            shutil.copyfile(f"{source}{end}", copy)
            with copy.open("r+b") as file:
                os.fsync(file.fileno())


def _hand_over(database: Path, paths: list[Path]) -> None:
    """What root makes must belong to the bot's user, who owns the database or else its folder."""
    owners = [each.stat() for each in (database, database.parent) if each.exists()]
    if (owner := next((each for each in owners if each.st_uid), None)) and os.geteuid() == 0:
        for path in filter(Path.exists, paths):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
