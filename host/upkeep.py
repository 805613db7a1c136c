"""What an operator does to the database: check it, back it up, rebuild its standings."""

import asyncio
import os
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from data import matches as store
from data import results
from data.database import Database, StoreError, Transaction
from data.database import copy as backup
from engine.game import AnyGame
from host import booking
from host.match import Match
from host.matches import UnreadableMatch, load

__all__ = ["Report", "StoreError", "backup", "check", "rebuild"]


@dataclass(frozen=True, slots=True)
class Report:
    matches: int
    problems: list[str]


async def check(path: Path, games: Mapping[str, AnyGame]) -> Report:
    """Replay every match. It reads a snapshot, so a running bot is safe; a missing file is made."""
    exists = await asyncio.to_thread(path.exists)
    if exists and not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        raise StoreError(f"DATABASE_PATH {path}: the file and its folder must be writable")
    with TemporaryDirectory() as folder:
        snapshot = Path(folder, path.name) if exists else path
        if exists:
            await _snapshot(path, snapshot)
        try:
            async with _opened(snapshot) as db:
                problems = await db.damage()
                ids = await store.every_id(db)
                for id_ in ids:
                    try:
                        await load(db, games, id_)
                    except UnreadableMatch as error:
                        problems.append(str(error))
        except StoreError as error:
            raise StoreError(str(error).replace(str(snapshot), str(path))) from error
    return Report(len(ids), problems)


async def rebuild(path: Path, games: Mapping[str, AnyGame]) -> int:
    """Work out all standings and ratings again from the logs, or change nothing."""
    async with _opened(path) as db, db.transaction() as tx:
        await results.clear(tx)
        ids = await store.every_id(tx)
        for id_ in ids:
            try:
                match = await load(tx, games, id_)
            except UnreadableMatch as error:
                raise StoreError(f"Nothing was rebuilt, because {error}") from error
            if match and match.progress:
                await _book_again(tx, match)
    return len(ids)


async def _snapshot(path: Path, target: Path) -> None:
    try:
        await backup(path, target)
    except StoreError as error:  # nobody asked for a backup, so give only the cause
        raise StoreError(f"DATABASE_PATH {path}: {error.__cause__}") from error


async def _book_again(tx: Transaction, match: Match) -> None:
    before = replace(match, progress=match.opening, finish=None)
    for entry, made_at in await store.log(tx, match.id):
        after = before.after(entry)
        if after.position.over:
            after = replace(after, finish=match.finish)
        await booking.book(tx, before, after, made_at)
        before = after


@asynccontextmanager
async def _opened(path: Path) -> AsyncIterator[Database]:
    db = await Database.open(path)
    try:
        yield db
    finally:
        await db.close()
