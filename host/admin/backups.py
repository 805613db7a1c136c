"""Backups that can be trusted: whole and checked before they get their name."""

import asyncio
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from pathlib import Path

from data.database import StoreError, is_sound
from host.admin import upkeep

_DRAFT = ".partial"


async def make(database: Path, target: Path) -> None:
    """Copy the database to a new file. A kill on the way leaves nothing under that name."""
    draft = Path(f"{target}{_DRAFT}")
    with _reported(database, target):
        await asyncio.to_thread(_make_way, draft, target)
        try:
            await upkeep.backup(database, draft)
            await asyncio.to_thread(_check_and_rename, draft, target)
        finally:
            with suppress(OSError):
                await asyncio.to_thread(draft.unlink)


async def daily(database: Path, folder: Path, kept: int, today: date) -> Path | None:
    """Make today's backup, unless it is there. Older ones are dropped only once it is."""
    target = folder / f"{database.stem}-daily-{today}.db"
    if due := not await asyncio.to_thread(os.path.isfile, target):
        await make(database, target)
    with _reported(database, target):
        await asyncio.to_thread(_prune, database, target, kept)
    return target if due else None


def unused_name(database: Path, folder: Path, now: datetime) -> Path:
    """For a backup made by hand, which is never pruned."""
    stem = f"{database.stem}-{now:%Y-%m-%d-%H%M%S}"
    target, number = folder / f"{stem}.db", 1
    while os.path.lexists(target):
        number += 1
        target = folder / f"{stem}-{number}.db"
    return target


def _make_way(draft: Path, target: Path) -> None:
    if os.path.lexists(target):
        raise StoreError("that file exists, and a backup never overwrites one")
    for leftover in (draft, Path(f"{draft}-journal")):
        leftover.unlink(missing_ok=True)


def _check_and_rename(draft: Path, target: Path) -> None:
    if not is_sound(draft):
        raise StoreError("the copy failed SQLite's checks, so check the database for damage")
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(target)


def _prune(database: Path, newest: Path, kept: int) -> None:
    """Any that a wrong clock has dated after `newest` go first, or they would stay for years."""
    ours = re.compile(
        rf"{re.escape(database.stem)}-daily-\d{{4}}-\d\d-\d\d\.db({_DRAFT}(-journal)?)?"
    )
    others = [path for path in newest.parent.iterdir() if ours.fullmatch(path.name)]
    whole = [path for path in others if path.suffix == ".db" and path != newest]
    whole.sort(key=lambda path: (path < newest, path), reverse=True)
    for path in set(others) - {newest, *whole[: kept - 1]}:
        path.unlink()


@contextmanager
def _reported(database: Path, target: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, StoreError) as error:
        cause = error.__cause__ or error  # the store's own message names the draft
        reason = getattr(cause, "strerror", None) or cause
        raise StoreError(f"Cannot back up {database} to {target}: {reason}") from error
