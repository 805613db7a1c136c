"""Waking for whatever falls due. The times live in the store; only the next one is a timer."""

import logging
import math
from collections.abc import Callable
from functools import partial
from random import Random

from cachetools import TTLCache

from data import matches as store
from data.database import Database, StoreError
from engine.log import Entry, Mover
from host import schedule
from host.errors import MatchUnavailable
from host.match import Match
from host.matches import Matches
from host.tasks import Tasks
from host.thinker import Thinker

log = logging.getLogger(__name__)

RETRY_SECONDS = 10
BLIP_SECONDS = 10  # Discord asks for a quick reconnection every so often
BACKLOG_BATCH = 5  # a reminder that brings an old hand forward costs several calls
BACKLOG_PAUSE = 6
_SLACK = 0.01  # a timer may fire a hair before the clock that set it reads its time


class Clock:
    def __init__(
        self,
        db: Database,
        matches: Matches,
        thinker: Thinker,
        tasks: Tasks,
        now: Callable[[], float],
    ) -> None:
        self._db = db
        self._matches = matches
        self._thinker = thinker
        self._tasks = tasks
        self._now = now
        self._back_at = self._swept_to = now()
        self._away_since: dict[int, float] = {}
        self._excused: TTLCache[int, float] = TTLCache(50_000, schedule.HOUR, now)
        self._alarm = math.inf
        self._tending: set[int] = set()
        self._seen: TTLCache[tuple[int, int, int], float] = TTLCache(
            50_000, 5 * schedule.MINUTE, now
        )
        matches.listeners.append(self.expect)

    def start(self) -> None:
        self._back_at = self._swept_to = self._now()
        self._tasks.start(self._sweep)
        self._tasks.start(partial(self._catch_up, (self._back_at, math.inf)))

    def disconnected(self, shard: int) -> None:
        self._away_since.setdefault(shard, self._now())

    def reconnected(self, shard: int) -> None:
        now = self._now()
        if now - self._away_since.pop(shard, now) > BLIP_SECONDS:
            self._back_at = now

    def excuse(self, match_id: int, seconds: float) -> None:
        """Discord is keeping a match from its players, and will for at least this long."""
        self._excused[match_id] = self._now() + seconds

    def back_at(self, match: Match) -> float:
        """When this match could last be played again, after a start or an outage."""
        now = self._now()
        away = any(now - since > BLIP_SECONDS for since in self._away_since.values())
        return max(now if away else self._back_at, self._excused.get(match.id, 0))

    def expect(self, match: Match) -> None:
        now = self._now()
        self._swept_to = min(self._swept_to, now)  # the system clock may have been set back
        if match.due_at is None:
            return
        if match.due_at <= now:
            self._tasks.start(partial(self._tend, match.id))
        else:
            self._set_alarm(match.due_at)

    def see(self, match: Match, seat: int) -> None:
        """Note that a player is at the table, and so needs no nudge."""
        if match.running:
            self._seen[match.id, match.turn, seat] = self._now()
        self.expect(match)

    def _set_alarm(self, time: float) -> None:
        # Set afresh every time: timers and the clock drift apart, as after a suspend.
        self._alarm = min(self._alarm, time)
        self._tasks.later("alarm", self._alarm - self._now() + _SLACK, self._sweep)

    async def _sweep(self) -> None:
        since, now = self._swept_to, self._now()
        self._alarm, self._swept_to = math.inf, now
        try:
            for id_ in await store.due_between(self._db, since, now):
                self._tasks.start(partial(self._tend, id_))
            if due := await store.next_due(self._db, now):
                self._set_alarm(due)
        except Exception:
            self._swept_to = min(self._swept_to, since)
            self._set_alarm(now + RETRY_SECONDS)
            raise

    async def _catch_up(self, mark: tuple[float, float]) -> None:
        """What fell due while the bot was away is met a little at a time, to spare Discord."""
        try:
            batch = await store.due_before(self._db, mark, BACKLOG_BATCH)
        except StoreError:
            self._tasks.later("backlog", RETRY_SECONDS, partial(self._catch_up, mark))
            raise
        for _, id_ in batch:
            self._tasks.start(partial(self._tend, id_))
        if len(batch) == BACKLOG_BATCH:
            self._tasks.later("backlog", BACKLOG_PAUSE, partial(self._catch_up, batch[-1]))

    async def _tend(self, id_: int) -> None:
        if id_ in self._tending:
            return
        self._tending.add(id_)
        try:
            match = await self._matches.change(id_, self._ring)
            while (seat := match.computer_to_move) is not None:
                match = await self._think(match, seat)
        except MatchUnavailable:
            return
        except Exception:
            log.exception("The clock could not attend to match %s; it will try again", id_)
            self._tasks.later(("tend", id_), RETRY_SECONDS, partial(self._tend, id_))
            return
        finally:
            self._tending.discard(id_)
        self.expect(await self._matches.get(id_))

    def _ring(self, match: Match) -> Match:
        def last_seen(seat: int) -> float:
            return self._seen.get((match.id, match.turn, seat), 0)

        return schedule.ring(match, self._now(), self.back_at(match), last_seen, self._matches.rng)

    async def _think(self, match: Match, seat: int) -> Match:
        rng = Random(self._matches.rng.getrandbits(64))
        thought = partial(match.game.choose, match.view(seat), match.level, rng)
        move = await self._thinker.think(thought, match.game.think_seconds)
        entry = Entry(seat, str(move), Mover.COMPUTER)
        return await self._matches.change(
            match.id, lambda latest: latest.after(entry) if latest.log == match.log else latest
        )
