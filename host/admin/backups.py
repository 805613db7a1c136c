"""Backups that can be trusted: whole and checked before they get their name."""

import asyncio
import logging
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from data import disk
from data.copies import clear_scratch, expire, tag
from data.database import Facts, StoreError, copy, damage_in, reported
from data.deletions import Deletions
from data.restores import identity
from host.match.clock import DAY

__all__ = ["Daily", "clear_scratch", "damage_in", "expire", "make", "newest", "unused_name"]

log = logging.getLogger(__name__)

_DAILY = re.compile(r".*-daily-(\d{4}-\d\d-\d\d)(-\w{8})?\.db(\.partial.*)?")


@dataclass(eq=False)
class Daily:
    _database: Path
    _folder: Path
    _kept: int
    _facts: Facts
    _deletions: Deletions
    _well_at: float = 0
    """When backups were last known to work, which outlasts a restart."""
    trouble: str | None = None
    """A line for the operator, once they have failed for a day."""

    async def keep_up(self, now: float) -> None:
        """Make today's if it is missing. A failure is logged, not raised."""
        with suppress(StoreError):
            self._well_at = float(await self._facts.get("backed up at") or self._well_at or now)
            if _is_another(await self._facts.get("path"), self._database):  # it began as a copy
                await self._facts.set("id", own_id := os.urandom(16).hex())
                self._deletions.load(own_id)
            await self._facts.set("path", str(self._database.resolve()))
        try:
            if self._kept:
                await self._back_up(datetime.fromtimestamp(now, UTC))
            self.trouble, self._well_at = None, now
        except StoreError as error:
            log.error("The daily backup to BACKUP_DIR failed; trying again in an hour. %s", error)
            if now - self._well_at > DAY:
                self.trouble = f"No daily backup has been made for more than a day. {error}"
        with suppress(StoreError):
            await self._facts.set("backed up at", str(self._well_at))

    async def _back_up(self, now: datetime) -> None:
        """Older ones are dropped only once today's is there."""
        id_ = await self._facts.get("id")
        ours = tag(f"{id_} {self._database.resolve()}")  # a copy elsewhere has the same id
        target = self._folder / f"{self._database.stem}-daily-{now:%Y-%m-%d}-{ours}.db"
        if not await asyncio.to_thread(os.path.isfile, target):
            await make(self._database, target)
            log.info("Backed up the database to %s", target)
        with reported(f"Cannot delete the old backups in {self._folder}: ", target):
            await asyncio.to_thread(self._prune, target, ours, id_)

    def _prune(self, today: Path, ours: str, id_: str | None) -> None:
        dated = {}
        for path in self._folder.iterdir():
            if found := _DAILY.fullmatch(path.name):
                its_id, its_path = identity(path)  # the name differs if the database has moved
                moved = its_id == id_ and not _is_another(its_path, self._database)
                if ours in path.name or moved:
                    dated[path] = found[1]
        whole = [path for path in dated if path.suffix == ".db" and path != today]
        # Any that a wrong clock has dated after today go first, or they would stay for years.
        whole.sort(key=lambda path: (dated[path] <= dated[today], dated[path]), reverse=True)
        for path in dated.keys() - {today, *whole[: self._kept - 1]}:
            path.unlink()


async def make(database: Path, target: Path) -> None:
    """Copy the database to a new file. A kill on the way leaves nothing under that name."""
    draft = Path(f"{target}.partial")
    with reported(f"Cannot back up {database} to {target}: ", target, database):
        await asyncio.to_thread(_make_way, draft, target)
        try:
            await copy(database, draft)
            if damage := await asyncio.to_thread(damage_in, draft):
                raise StoreError(
                    f"the copy failed SQLite's checks ({damage}); run `jaipur-bot check`"
                )
            await asyncio.to_thread(disk.put_in_place, draft, target)
        finally:
            with suppress(OSError):
                await asyncio.to_thread(draft.unlink)


def newest(database: Path, folder: Path) -> Path | None:
    """The latest backup that may be of a database which is missing."""
    paths = {backup: identity(backup)[1] for backup in folder.glob("*.db")}
    ours = [backup for backup, path in paths.items() if path == str(database.resolve())]
    named_so = (backup for backup in paths if backup.name.startswith(f"{database.stem}-"))
    maybe = [backup for backup in named_so if not _is_another(paths[backup], database)]
    return max(ours or maybe, key=os.path.getmtime, default=None)


def unused_name(database: Path, folder: Path, now: datetime, ending: str = ".db") -> Path:
    """For a copy made by hand, which is never pruned."""
    stem = f"{database.stem}-{now:%Y-%m-%d-%H%M%S}"
    target, number = folder / f"{stem}{ending}", 1
    while os.path.lexists(target):
        number += 1
        target = folder / f"{stem}-{number}{ending}"
    return target


def _is_another(path: str | None, database: Path) -> bool:
    return path not in (None, str(database.resolve())) and os.path.lexists(str(path))


def _make_way(draft: Path, target: Path) -> None:
    if os.path.lexists(target):
        raise StoreError("that file exists, and a backup never overwrites one")
    for leftover in (draft, Path(f"{draft}-journal")):
        leftover.unlink(missing_ok=True)
