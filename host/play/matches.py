"""The one way to read or change a match: one change at a time, saved before anyone hears of it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from data import matches as store
from data import results
from data.database import Outdated, Transaction
from data.models import Status
from engine.errors import phrase
from host.errors import Advice, Refusal, StaleControl, Unavailable
from host.match import schedule, turns, verdicts
from host.match.schedule import Look
from host.match.values import Lobby, Match
from host.play import booking, storage
from host.runtime.part import Part

log = logging.getLogger(__name__)

CACHED_MATCHES = 1200
RECHECK_SECONDS = 1
MATCH_TIMER, COMPUTER_TIMER = "match", "computer"

R = TypeVar("R")
T = TypeVar("T", bound=Lobby | Match)
Hook = Callable[[Transaction, T], Awaitable[None]]
"""More to be written in the transaction that saves a change."""


class _Overtaken(StaleControl):
    """The store refused a change, because a player was erased after the match was read."""


@dataclass(eq=False)
class Matches(Part):
    games: storage.Games

    def __post_init__(self) -> None:
        self._cache: LRUCache[int, Lobby | Match] = LRUCache(CACHED_MATCHES)
        self._looks: LRUCache[int, dict[int, Look]] = LRUCache(20 * CACHED_MATCHES)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._forgettings = 0
        self.rng = Random()
        self.on_finish: list[Hook[Match]] = []
        """Run in the transaction that gives a match its result, or voids that."""
        self.on_wake: list[Hook[Match]] = []
        """Run in the transaction that starts a restored clock."""
        self.before_timeout: list[Callable[[Match], Awaitable[None]]] = []
        """Run before a missed deadline has any effect. Each may hold the match's clock."""
        self.listeners: list[Callable[[Lobby | Match], None]] = []
        """Told of each change once it is committed."""
        self._timers.handlers[MATCH_TIMER] = self._fall_due

    async def find(self, id_: int) -> Lobby | Match:
        if found := self._cache.get(id_):
            return found
        async with self.locked(id_) as found:
            return found

    async def get(self, id_: int) -> Match:
        return started(await self.find(id_))

    async def readable(self, ids: Iterable[int]) -> list[Lobby | Match]:
        found = []
        for id_ in ids:
            with suppress(Unavailable):
                found.append(await self.find(id_))
        return found

    async def change(
        self, id_: int, change: Callable[[Match], Match], also: Hook[Match] | None = None
    ) -> Match:
        """Apply a pure function to the latest match. If it raises, nothing has changed."""

        async def apply(found: Lobby | Match) -> Match:
            before = started(found)
            after = change(before)
            return before if after == before else await self.commit(before, after, also)

        return await self._on_latest(id_, apply)

    async def refresh(self, id_: int) -> None:
        """Read a match afresh and revise it, after the store was changed around it."""
        self.forget([id_])
        with suppress(Unavailable):
            await self._on_latest(id_, lambda found: self.commit(found, found))

    def forget(self, ids: Iterable[int] | None = None) -> None:
        """Drop these, or all, from the cache."""
        self._forgettings += 1
        for id_ in list(self._cache) if ids is None else ids:
            self._cache.pop(id_, None)

    def note_look(self, match: Match, seat: int) -> None:
        """A player is at the table, and so needs no alert."""
        self._looks.setdefault(match.id, {})[seat] = Look(match.turn, self._play_time.now())

    @asynccontextmanager
    async def locked(self, id_: int) -> AsyncIterator[Lobby | Match]:
        """The latest lobby or match, for `commit`. Never hold this across a call to Discord."""
        async with self._locks.setdefault(id_, asyncio.Lock()):
            yield self._cache.get(id_) or await self._load(id_)

    async def commit(
        self, before: Lobby | Match | None, after: T, also: Hook[T] | None = None
    ) -> T:
        """Save a new lobby or match, or one that is locked, with all that follows from it."""
        saved: Lobby | Match = replace(after, revision=before.revision + 1 if before else 1)
        if isinstance(saved, Match):
            saved = turns.run_on(saved, self.rng)
            if isinstance(before, Match):
                looks = self._looks.get(saved.id, {})
                saved = schedule.after_change(before, saved, self._play_time.now(), looks)
        forgettings = self._forgettings
        try:
            async with self._db.transaction() as tx:
                saved = await self._save(tx, before, saved)
                assert isinstance(saved, type(after))
                if also:
                    await also(tx, saved)
        except BaseException as error:
            self._cache.pop(after.id, None)  # an interrupted commit may yet have landed
            if isinstance(error, Outdated):
                raise _Overtaken from error
            raise
        self._keep(saved, forgettings)
        _log_change(before, saved)
        for listener in self.listeners:
            listener(saved)
        return saved

    async def _on_latest(self, id_: int, work: Callable[[Lobby | Match], Awaitable[R]]) -> R:
        """Work on a locked match, and again from the start if an erasure overtakes it."""
        while True:
            with suppress(_Overtaken):
                async with self.locked(id_) as found:
                    return await work(found)

    async def _save(
        self, tx: Transaction, before: Lobby | Match | None, after: Lobby | Match
    ) -> Lobby | Match:
        now = self._now()
        if isinstance(after, Match) and not (after.running or after.result):
            after = replace(after, result=await verdicts.at_finish(tx, after, now), ruled_out=None)
        if before:
            await store.update(tx, storage.row_of(before), storage.row_of(after))
        else:
            await store.insert(tx, storage.row_of(after))
        await self._set_timers(tx, after)
        if isinstance(after, Lobby):
            return after
        if not isinstance(before, Match):
            before = replace(after, position=after.opening, result=None)
        await store.append(tx, after.id, len(before.log), after.log[len(before.log) :], now)
        await booking.book(tx, before, after, now)
        if before.clock.restored and not after.clock.restored:
            for step in self.on_wake:
                await step(tx, after)
        if after.result != before.result:
            for step in self.on_finish:
                await step(tx, after)
            after = replace(after, aftermath=await results.aftermath(tx, after.id))
        return after

    async def _set_timers(self, tx: Transaction, it: Lobby | Match) -> None:
        due_at = schedule.due_at(it, self._play_time.now(), self._looks.get(it.id, {}))
        await self._timers.put(tx, MATCH_TIMER, it.id, due_at)
        if isinstance(it, Match) and it.computer_to_move is not None:
            await self._timers.soon(tx, COMPUTER_TIMER, it.id)
        await self._play_time.write(tx)

    async def _fall_due(self, id_: int) -> None:
        """A deadline counts only once the bot is known to have heard and answered up to it."""
        with suppress(Unavailable):
            found, now = await self.find(id_), self._play_time.now()
            if isinstance(found, Match) and schedule.times_out(found, now):
                if not schedule.times_out(found, self._play_time.confirmed):
                    await self._timers.set(MATCH_TIMER, id_, now + RECHECK_SECONDS)
                    return
                for check in self.before_timeout:
                    await check(found)
            await self._on_latest(id_, partial(self._keep_time, checked_to=now))

    async def _keep_time(self, before: Lobby | Match, checked_to: float) -> None:
        now, after = min(checked_to, self._play_time.now()), before
        if isinstance(before, Match):
            after = schedule.fall_due(before, now, self._looks.get(before.id, {}), self.rng)
        elif before.status.open and now >= before.expires_at:
            after = replace(before, status=Status.EXPIRED)
        if after != before:
            await self.commit(before, after)
            return
        async with self._db.transaction() as tx:
            await self._set_timers(tx, before)

    async def _load(self, id_: int) -> Lobby | Match:
        forgettings = self._forgettings
        try:
            found = await storage.load(self._db, self.games, id_)
        except storage.UnreadableMatch as error:
            log.error("%s", error)
            why = phrase("That match's record cannot be read. Your other matches are fine.")
            raise Unavailable(why, Advice.ASK_THE_HOST) from error
        if found is None:
            raise Unavailable(phrase("That match no longer exists."), Advice.OWN_MATCHES)
        self._keep(found, forgettings)
        return found

    def _keep(self, it: Lobby | Match, forgettings: int) -> None:
        """Cache it, unless the store was changed around it while it was being read or saved."""
        if forgettings == self._forgettings:
            self._cache[it.id] = it
        else:
            self._cache.pop(it.id, None)


def started(it: Lobby | Match) -> Match:
    if isinstance(it, Lobby):
        raise Refusal("That match has not started.")
    return it


def _log_change(before: Lobby | Match | None, after: Lobby | Match) -> None:
    if isinstance(after, Match) and not isinstance(before, Match):
        terms = (after.game.name, after.source, after.terms.pace)
        log.info("Match %s began (%s, %s, %s)", after.name, *terms)
    if isinstance(after, Match) and after.result and (before is None or before.status.open):
        counts = f"does not count: {after.uncounted}" if after.uncounted else "counts"
        log.info("Match %s ended after %s turns, and %s", after.name, after.turn, counts)
