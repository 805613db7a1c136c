"""The one way to read or change a match: one change at a time, saved before anyone hears of it."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from data import matches as store
from data import results
from data.database import Database, Reader, Transaction
from data.models import Status
from engine.game import AnyGame
from host import booking, names, schedule, turns
from host.errors import MatchUnavailable
from host.match import Match

log = logging.getLogger(__name__)

CACHED_MATCHES = 1200

Change = Callable[[Match], Match]


class UnreadableMatch(Exception):
    """A stored match that this release cannot replay."""


async def load(db: Reader, games: Mapping[str, AnyGame], id_: int) -> Match | None:
    try:
        if (saved := await store.load(db, id_)) is None:
            return None
        game = games[saved.game_name]
        if saved.rules != game.rules_version:
            raise ValueError(f"it follows version {saved.rules} of the rules")
        match = Match(**vars(saved), game=game)
        if match.status not in (Status.RUNNING, Status.FINISHED):
            return match
        position = match.opening.replay(entry for entry, _ in await store.log(db, id_))
        if position.over == match.running:
            raise ValueError(f"it is stored as {match.status}, but its log says otherwise")
    except (ValueError, LookupError, TypeError) as error:
        raise UnreadableMatch(f"match {id_} cannot be replayed: {error}") from error
    aftermath = await results.aftermath(db, match) if match.finish else {}
    return replace(match, progress=position, aftermath=aftermath)


class Matches:
    def __init__(self, db: Database, games: Mapping[str, AnyGame], now: Callable[[], float]):
        self._db = db
        self._games = games
        self._now = now
        self._cache: LRUCache[int, Match] = LRUCache(CACHED_MATCHES)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.rng = Random()
        self.listeners: list[Callable[[Match], None]] = []
        """Told of each change once it is committed."""

    async def get(self, id_: int) -> Match:
        if match := self._cache.get(id_):
            return match
        async with self._lock(id_):
            return await self._current(id_)

    async def named(self, name: str) -> Match | None:
        id_ = await store.named(self._db, names.as_name(name))
        return await self.get(id_) if id_ else None

    async def open_for(self, user_id: int) -> list[Match]:
        return await self.readable(await store.open_for(self._db, user_id))

    async def playing(self, user_id: int) -> list[Match]:
        """The open matches that a user has not left."""
        return [m for m in await self.open_for(user_id) if m.seat_of(user_id) in m.present]

    async def inviting(self, user_id: int) -> list[Match]:
        return await self.readable(await store.inviting(self._db, user_id))

    async def finished(
        self, user_id: int | None, guild_id: int | None, game_name: str | None, limit: int
    ) -> list[Match]:
        return await self.readable(
            await store.finished(
                self._db, user_id=user_id, guild_id=guild_id, game_name=game_name, limit=limit
            )
        )

    async def readable(self, ids: Iterable[int]) -> list[Match]:
        found = []
        for id_ in ids:
            with suppress(MatchUnavailable):
                found.append(await self.get(id_))
        return found

    async def create(self, match: Match, change: Change) -> Match:
        """Store a new lobby, together with its first change."""
        match = replace(match, due_at=schedule.due_at(match))
        return await self._commit(match, change(match), new=True)

    async def change(self, id_: int, change: Change) -> Match:
        """Apply a pure function to the latest match. If it raises, nothing has changed."""
        # The lock covers the store alone, never a call to Discord.
        async with self._lock(id_):
            before = await self._current(id_)
            after = change(before)
            return before if after == before else await self._commit(before, after)

    async def amend(self, id_: int, **changes: Any) -> Match:
        return await self.change(id_, lambda match: replace(match, **changes))

    def forget(self) -> None:
        """Drop what is cached, after the store was changed around it."""
        self._cache.clear()

    async def _commit(self, before: Match, after: Match, *, new: bool = False) -> Match:
        now = self._now()
        after = schedule.restart_clock(before, turns.run_on(after, self.rng), now)
        after = replace(after, revision=before.revision + 1)
        try:
            async with self._db.transaction() as tx:
                if new:
                    await store.insert(tx, before)
                after = await _save(tx, before, after, now)
        except BaseException:
            self._cache.pop(before.id, None)  # an interrupted commit may yet have landed
            raise
        self._cache[after.id] = after
        for listener in self.listeners:
            listener(after)
        return after

    async def _current(self, id_: int) -> Match:
        try:
            match = self._cache.get(id_) or await load(self._db, self._games, id_)
        except UnreadableMatch as error:
            log.error("%s", error)
            raise MatchUnavailable(
                "That match's record cannot be read. Ask the bot's host to run "
                "`jaipur-bot check`; your other matches are fine."
            ) from error
        if match is None:
            raise MatchUnavailable("That match no longer exists. `/matches` lists yours.")
        self._cache[id_] = match
        return match

    def _lock(self, id_: int) -> asyncio.Lock:
        return self._locks.setdefault(id_, asyncio.Lock())


async def _save(tx: Transaction, before: Match, after: Match, now: float) -> Match:
    if after.status is Status.FINISHED and not after.finish:
        after = replace(after, finish=await store.next_finish(tx))
    await store.update(tx, before, after)
    await store.append(tx, after.id, len(before.log), after.log[len(before.log) :], now)
    await booking.book(tx, before, after, now)
    if after.voided and not before.voided:
        await booking.void(tx, after)
    if (after.finish, after.voided) != (before.finish, before.voided):
        after = replace(after, aftermath=await results.aftermath(tx, after))
    return after
