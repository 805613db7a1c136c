"""Backups that can be trusted: whole and checked before they get their name."""

import asyncio
import logging
import os
import re
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

from data.database import StoreError, copy, damage_in, reported
from data.facts import Facts
from host.match.clock import DAY

__all__ = ["DRAFT", "Daily", "damage_in", "make", "unused_name"]

log = logging.getLogger(__name__)

DRAFT = ".partial"
_FAILING_SINCE = "backups failing since"


class Daily:
    """The daily backups, and for how long they have been failing, which outlasts a restart."""

    def __init__(self, database: Path, folder: Path, kept: int, facts: Facts) -> None:
        self._database = database
        self._folder = folder
        self._kept = kept
        self._facts = facts
        self._failure: tuple[float, str] | None = None

    def trouble(self, now: float) -> str | None:
        if self._failure and now - self._failure[0] > DAY:
            return f"The daily backup has been failing for more than a day. {self._failure[1]}"
        return None

    async def keep_up(self, now: float) -> None:
        """Make today's if it is missing. A failure is logged, not raised."""
        stored = None
        with suppress(StoreError):
            stored = await self._facts.get(_FAILING_SINCE)
        today = datetime.fromtimestamp(now, UTC).date()
        try:
            if self._kept and (
                made := await daily(self._database, self._folder, self._kept, today)
            ):
                log.info("Backed up the database to %s", made)
            self._failure = None
        except StoreError as error:
            log.error("The daily backup to BACKUP_DIR failed; trying again in an hour. %s", error)
            since = self._failure[0] if self._failure else float(stored or now)
            self._failure = (min(since, now), str(error))
        if self._failure or stored:
            with suppress(StoreError):
                await self._facts.set(
                    _FAILING_SINCE, str(self._failure[0]) if self._failure else ""
                )


async def make(database: Path, target: Path) -> None:
    """Copy the database to a new file. A kill on the way leaves nothing under that name."""
    draft = Path(f"{target}{DRAFT}")
    with reported(f"Cannot back up {database} to {target}: ", target, database):
        await asyncio.to_thread(_make_way, draft, target)
        try:
            await copy(database, draft)
            await asyncio.to_thread(_check_and_rename, draft, target)
        finally:
            with suppress(OSError):
                await asyncio.to_thread(draft.unlink)


async def daily(database: Path, folder: Path, kept: int, today: date) -> Path | None:
    """Make today's backup, unless it is there. Older ones are dropped only once it is."""
    target = folder / f"{database.stem}-daily-{today}.db"
    if due := not await asyncio.to_thread(os.path.isfile, target):
        await make(database, target)
    with reported(f"Cannot delete the old backups in {folder}: ", target):
        await asyncio.to_thread(_prune, database, target, kept)
    return target if due else None


def unused_name(database: Path, folder: Path, now: datetime, ending: str = ".db") -> Path:
    """For a copy made by hand, which is never pruned."""
    stem = f"{database.stem}-{now:%Y-%m-%d-%H%M%S}"
    target, number = folder / f"{stem}{ending}", 1
    while os.path.lexists(target):
        number += 1
        target = folder / f"{stem}-{number}{ending}"
    return target


def _make_way(draft: Path, target: Path) -> None:
    if os.path.lexists(target):
        raise StoreError("that file exists, and a backup never overwrites one")
    for leftover in (draft, Path(f"{draft}-journal")):
        leftover.unlink(missing_ok=True)


def _check_and_rename(draft: Path, target: Path) -> None:
    if damage := damage_in(draft):
        raise StoreError(f"the copy failed SQLite's checks ({damage}); run `jaipur-bot check`")
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(target)


def _prune(database: Path, newest: Path, kept: int) -> None:
    """Any that a wrong clock has dated after `newest` go first, or they would stay for years."""
    ours = re.compile(
        rf"{re.escape(database.stem)}-daily-\d{{4}}-\d\d-\d\d\.db({DRAFT}(-journal)?)?"
    )
    others = [path for path in newest.parent.iterdir() if ours.fullmatch(path.name)]
    whole = [path for path in others if path.suffix == ".db" and path != newest]
    whole.sort(key=lambda path: (path < newest, path), reverse=True)
    for path in set(others) - {newest, *whole[: kept - 1]}:
        path.unlink()
