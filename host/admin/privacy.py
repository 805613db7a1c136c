"""A person's own data: exporting it, and erasing it."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any

from data import erasures
from data import players as store
from data.database import Database, Transaction
from host.admin.voiding import RERATE_TIMER
from host.errors import Refusal
from host.match import turns
from host.match.clock import DAY
from host.match.values import Match
from host.play.lobbies import Lobbies
from host.play.matches import Matches
from host.play.players import Players
from host.runtime.play_time import PlayTime
from host.runtime.timers import SCRUB_TIMER, Timers

ERASE_TIMER, HANDS_TIMER = "erase", "hands"
HANDS_AWAITED = DAY
PAUSE = 10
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
        self._erasing = asyncio.Lock()
        self.backups_kept = 0
        """How many daily backups the operator keeps, and so for how many days they outlast this."""
        self.exports: dict[str, Callable[[int], Awaitable[list[dict[str, Any]]]]] = {}
        """Further parts of an export, by name. Each is given the user's id."""
        self.before_erasure: list[Callable[[int], Awaitable[None]]] = []
        """Each takes the user out of something that is still going on."""
        self.on_erasure: list[Callable[[Transaction, int, int], Awaitable[None]]] = []
        """Run in the erasure's transaction, with the user's id and the anonymous one."""
        timers.handlers[ERASE_TIMER] = self._finish
        timers.handlers[HANDS_TIMER] = self._forget_hands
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
            await erasures.begin(tx, user_id)
            await self._timers.soon(tx, ERASE_TIMER, user_id)
        await self._finish(user_id)

    async def finish_erasures(self) -> int:
        """Those that a stop cut short, without waiting for their timers. Gives their number."""
        user_ids = await erasures.under_way(self._db)
        for user_id in user_ids:
            await self._finish(user_id)
        return len(user_ids)

    async def _finish(self, user_id: int) -> None:
        async with self._erasing:
            if (anonymous_id := (await erasures.under_way(self._db)).get(user_id)) is None:
                return
            for leave in self.before_erasure:
                await leave(user_id)
            left = await self._leave_all(user_id, anonymous_id)
            past = [id_ for id_ in await erasures.matches_of(self._db, user_id) if id_ not in left]
            while len(past) > MATCHES_A_SLICE:
                async with self._db.transaction() as tx:
                    await erasures.anonymise(tx, user_id, anonymous_id, past[-MATCHES_A_SLICE:])
                self._matches.forget(past[-MATCHES_A_SLICE:])
                del past[-MATCHES_A_SLICE:]
            async with self._lobbies.admitting:
                await self._leave_all(user_id, anonymous_id)
                async with self._db.transaction() as tx:
                    left = await self._erase_rest(tx, user_id, anonymous_id)
                self._matches.forget()
                self._players.forget(user_id)
            for match_id in left:
                await self._matches.refresh(match_id)

    async def _erase_rest(self, tx: Transaction, user_id: int, anonymous_id: int) -> list[int]:
        left = await self._note_open(tx, user_id, anonymous_id)  # a tournament seats unasked
        for step in self.on_erasure:
            await step(tx, user_id, anonymous_id)
        await erasures.anonymise(tx, user_id, anonymous_id, await erasures.matches_of(tx, user_id))
        await erasures.finish(tx, user_id, anonymous_id)
        await self._timers.put(tx, ERASE_TIMER, user_id, None)
        await self._timers.soon(tx, RERATE_TIMER, 0)
        await self._timers.soon(tx, SCRUB_TIMER, 0)
        if left:
            await self._try_again(tx, HANDS_TIMER, anonymous_id)
        return left

    async def _slices(self, user_id: int) -> AsyncIterator[tuple[str, list[dict[str, Any]]]]:
        async for part in store.export(self._db, user_id):
            yield part
        for name, export in self.exports.items():
            yield name, await export(user_id)

    async def _note_open(self, tx: Transaction, user_id: int, anonymous_id: int) -> list[int]:
        await erasures.note_open(tx, user_id, anonymous_id, self._play_time.now() + HANDS_AWAITED)
        return await erasures.left(tx, anonymous_id)

    async def _leave_all(self, user_id: int, anonymous_id: int) -> list[int]:
        async with self._db.transaction() as tx:
            ids = await self._note_open(tx, user_id, anonymous_id)
        for it in await self._matches.readable(ids):
            with suppress(Refusal):  # it ended meanwhile, or they had already left it
                if isinstance(it, Match):
                    await self._matches.change(it.id, partial(turns.resign, user_id=user_id))
                else:
                    await self._lobbies.leave(it.id, user_id)
        return ids

    async def _forget_hands(self, anonymous_id: int) -> None:
        """The id of the person's DM channel is needed until their hands there are deleted."""
        async with self._db.transaction() as tx:
            await erasures.forget_hands(tx, anonymous_id, self._play_time.now())
            if await erasures.left(tx, anonymous_id):
                await self._try_again(tx, HANDS_TIMER, anonymous_id)
            else:
                await self._timers.soon(tx, SCRUB_TIMER, 0)

    async def _scrub(self, key: int) -> None:
        if not await self._db.scrub():
            async with self._db.transaction() as tx:
                await self._try_again(tx, SCRUB_TIMER, key)

    async def _try_again(self, tx: Transaction, event: str, key: int) -> None:
        await self._timers.put(tx, event, key, self._play_time.now() + PAUSE)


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
