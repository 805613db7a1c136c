"""A person's own data: exporting it, and erasing it."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any

from data import erasures
from data import matches as match_store
from data import players as store
from data.database import Database, Transaction
from host.admin.voiding import RERATE_TIMER
from host.errors import Refusal
from host.match import turns
from host.match.clock import MINUTE
from host.match.values import Match
from host.play.lobbies import Lobbies
from host.play.matches import Matches
from host.play.players import Players
from host.runtime.play_time import PlayTime
from host.runtime.timers import Timers

ERASE_TIMER, SCRUB_TIMER = "erase", "scrub"
MATCHES_A_SLICE = 100
LARGEST_EXPORT = 20_000_000
"""Bytes in one document. Even bare digits compress to less than half of that."""

_JSON_COLUMNS = ("moves", "feats", "findings")


class Privacy:
    def __init__(
        self,
        db: Database,
        matches: Matches,
        lobbies: Lobbies,
        players: Players,
        play_time: PlayTime,
        timers: Timers,
    ) -> None:
        self._db = db
        self._matches = matches
        self._lobbies = lobbies
        self._players = players
        self._play_time = play_time
        self._timers = timers
        self.backups_kept = 0
        """How many daily backups the operator keeps, and so for how many days they outlast this."""
        self.exports: dict[str, Callable[[int], Awaitable[list[dict[str, Any]]]]] = {}
        """Further parts of an export, by name. Each is given the user's id."""
        self.before_erasure: list[Callable[[int], Awaitable[None]]] = []
        """Each takes the user out of something that is still going on."""
        self.on_erasure: list[Callable[[Transaction, int, int], Awaitable[None]]] = []
        """Run in the erasure's transaction, with the user's id and the anonymous one."""
        self.listeners: list[Callable[[Sequence[int]], None]] = []
        """Told of the finished matches whose messages to the user are no longer on file."""
        timers.handlers[ERASE_TIMER] = self.erase
        timers.handlers[SCRUB_TIMER] = self._scrub

    async def export(self, user_id: int) -> AsyncIterator[bytes]:
        """One JSON document, or several of the same shape if there is too much for one."""
        parts: dict[str, list[bytes]] = {}
        size = 0
        async for name, rows in self._slices(user_id):
            if size > LARGEST_EXPORT:
                yield await asyncio.to_thread(_document, user_id, parts)
                parts, size = {}, 0
            written = await asyncio.to_thread(_lines, rows)
            parts.setdefault(name, []).extend(written)
            size += sum(map(len, written))
        yield await asyncio.to_thread(_document, user_id, parts)

    async def erase(self, user_id: int) -> None:
        """Leave every open match, then take the person out of all that is stored.

        Once begun it is finished, by a timer if this call is cut short.
        """
        async with self._db.transaction() as tx:
            anonymous_id = await erasures.begin(tx, user_id, -1 - secrets.randbits(62))
            await self._timers.put(tx, ERASE_TIMER, user_id, self._play_time.now() + MINUTE)
        for leave in self.before_erasure:
            await leave(user_id)
        left = await self._leave_all(user_id)
        past = [id_ for id_ in await erasures.matches_of(self._db, user_id) if id_ not in left]
        while len(past) > MATCHES_A_SLICE:
            async with self._db.transaction() as tx:
                await self._anonymise(tx, user_id, anonymous_id, past[-MATCHES_A_SLICE:], left)
            del past[-MATCHES_A_SLICE:]
        async with self._lobbies.admitting:
            left += await self._leave_all(user_id)
            async with self._db.transaction() as tx:
                left += await match_store.open_for(tx, user_id)  # seated meanwhile
                for step in self.on_erasure:
                    await step(tx, user_id, anonymous_id)
                rest = await erasures.matches_of(tx, user_id)
                await self._anonymise(tx, user_id, anonymous_id, rest, left)
                await erasures.finish(tx, user_id, anonymous_id)
                await self._timers.put(tx, ERASE_TIMER, user_id, None)
                await self._timers.soon(tx, RERATE_TIMER, 0)
                await self._timers.soon(tx, SCRUB_TIMER, anonymous_id)
            self._matches.forget()
            self._players.forget(user_id)
        for match_id in dict.fromkeys(left):
            await self._matches.refresh(match_id)

    async def _anonymise(
        self, tx: Transaction, user_id: int, anonymous_id: int, ids: list[int], left: list[int]
    ) -> None:
        """The person's messages in matches just `left` stay on file until they are deleted."""
        past = [id_ for id_ in ids if id_ not in left]
        await erasures.drop_posts(tx, user_id, past)
        await erasures.anonymise(tx, user_id, anonymous_id, ids)
        tx.on_commit += [partial(hear, past) for hear in (self._matches.forget, *self.listeners)]

    async def _slices(self, user_id: int) -> AsyncIterator[tuple[str, list[dict[str, Any]]]]:
        async for part in store.export(self._db, user_id):
            yield part
        for name, export in self.exports.items():
            yield name, await export(user_id)

    async def _leave_all(self, user_id: int) -> list[int]:
        ids = await match_store.open_for(self._db, user_id)
        ids += await match_store.inviting(self._db, user_id)
        for it in await self._matches.readable(ids):
            with suppress(Refusal):  # it ended meanwhile, or they had already left it
                if isinstance(it, Match):
                    await self._matches.change(it.id, partial(turns.resign, user_id=user_id))
                else:
                    await self._lobbies.leave(it.id, user_id)
        return ids

    async def _scrub(self, anonymous_id: int) -> None:
        """Overwrite what was erased, and again once the last of their messages is deleted."""
        lingering = await erasures.has_posts(self._db, anonymous_id)
        if not await self._db.scrub() or lingering:
            async with self._db.transaction() as tx:
                await self._timers.put(
                    tx, SCRUB_TIMER, anonymous_id, self._play_time.now() + MINUTE
                )


def _lines(rows: list[dict[str, Any]]) -> list[bytes]:
    """A line for each row is compact, and still readable."""
    for row in rows:
        row |= {name: json.loads(row[name]) for name in _JSON_COLUMNS if name in row}
    return [json.dumps(row, ensure_ascii=False, separators=(",", ":")).encode() for row in rows]


def _document(user_id: int, parts: dict[str, list[bytes]]) -> bytes:
    """Written a row at a time, since one great join would hold up every other thread."""
    document = BytesIO()
    document.write(b'{\n"user_id": %d' % user_id)
    for name, rows in parts.items():
        document.write(b',\n"%s": [' % name.encode())
        for number, row in enumerate(rows):
            document.write((b",\n" if number else b"\n") + row)
        document.write(b"\n]")
    document.write(b"\n}\n")
    return document.getvalue()
