"""Durable timers. They live in the store, and only the earliest has an alarm in memory."""

import logging
import math
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial

from data import timers as store
from data.database import Database, StoreError, Transaction
from data.timers import Timer
from host.runtime.play_time import PlayTime, SystemTime
from host.runtime.tasks import Tasks

log = logging.getLogger(__name__)

SCRUB_TIMER = "scrub"
"""Set it, with the key 0, after deleting anything that must leave the files too."""

RETRY_SECONDS, LONGEST_RETRY = 10, 60 * 60
FAILURES_TO_WORRY = 3
BATCH = 50
BATCH_PAUSE = 1
_SLACK = 0.01  # an alarm may go a hair before the clock that set it reads its time

_Name = tuple[str, int]
"""A timer's event and key."""


class Timers:
    def __init__(
        self, db: Database, tasks: Tasks, play_time: PlayTime, system_time: SystemTime
    ) -> None:
        self._db = db
        self._tasks = tasks
        self._play_time = play_time
        self._calendar, self._steady = system_time
        self._alarm = math.inf
        self._started = False
        self._in_hand = set[_Name]()
        self._resting = set[_Name]()
        """Those in hand that have failed, and wait for their next try."""
        self._failures: Counter[_Name] = Counter()
        self.handlers: dict[str, Callable[[int], Awaitable[object]]] = {}
        """By event. Each gets the timer's key, at least once, and again if it raises."""
        play_time.on_resume.append(self.wake)

    @property
    def trouble(self) -> str | None:
        """A line for the operator, while a timer keeps failing."""
        for (event, _), failures in self._failures.most_common(1):
            if failures >= FAILURES_TO_WORRY:
                return f"The {event} timer has failed {failures} times in a row. See the log."
        return None

    async def put(
        self, tx: Transaction, event: str, key: int, due_at: float | None, *, calendar: bool = False
    ) -> None:
        """Set the one timer for this event and key, in play time or Unix time. None cancels it."""
        tx.on_commit.append(partial(self._start_afresh, (event, key)))
        if due_at is None:
            await store.cancel(tx, event, key)
        else:
            await store.put(tx, event, key, due_at, calendar=calendar)
            tx.on_commit.append(partial(self._expect, due_at, calendar=calendar))

    async def set(self, event: str, key: int, due_at: float, *, calendar: bool = False) -> None:
        """As `put`, in a transaction of its own."""
        async with self._db.transaction() as tx:
            await self.put(tx, event, key, due_at, calendar=calendar)

    async def soon(self, tx: Transaction, event: str, key: int) -> None:
        """Have work done straight after this transaction, or after a restart if need be."""
        await self.put(tx, event, key, 0)

    def wake(self) -> None:
        self._started = True
        self._set_alarm(0)

    def _expect(self, due_at: float, *, calendar: bool) -> None:
        wait = due_at - (self._calendar() if calendar else self._play_time.now())
        if wait <= 0 or calendar or self._play_time.running:
            self._set_alarm(wait + _SLACK if wait > 0 else 0)

    def _set_alarm(self, wait: float) -> None:
        if self._started and (at := self._steady() + wait) < self._alarm:
            self._alarm = at
            self._tasks.later("timers", wait, self._sweep)

    async def _sweep(self) -> None:
        self._alarm = math.inf
        play, calendar = self._play_time.now(), self._calendar()
        limit = len(self._in_hand) + BATCH
        try:
            due = await store.due(self._db, play, calendar, limit)
            for now, is_calendar in ((play, False), (calendar, True)):
                if due_at := await store.next_due(self._db, now, calendar=is_calendar):
                    self._expect(due_at, calendar=is_calendar)
        except StoreError:
            self._set_alarm(RETRY_SECONDS)
            raise
        for timer in due:
            if (timer.event, timer.key) not in self._in_hand:
                self._in_hand.add((timer.event, timer.key))
                self._tasks.start(partial(self._fire, timer))
        if len(due) == limit:
            self._set_alarm(BATCH_PAUSE)
        else:
            for name in self._failures.keys() - self._in_hand:  # it is no longer due
                del self._failures[name]

    async def _fire(self, timer: Timer) -> None:
        name = (timer.event, timer.key)
        try:
            await self.handlers[timer.event](timer.key)
            await store.spend(self._db, timer)
        except Exception as error:
            wait = RETRY_SECONDS
            # A store that refuses every write is no fault of this timer's, and is logged once.
            if not (isinstance(error, StoreError) and self._db.refusal):
                wait = min(wait * 2 ** self._failures[name], LONGEST_RETRY)
                self._failures[name] += 1
                log.exception("The %s timer failed; trying again in %s s", timer.event, wait)
            self._resting.add(name)
            self._tasks.call_later(("rest", name), wait, partial(self._release, name))
        else:
            del self._failures[name]
            self._release(name)

    def _start_afresh(self, name: _Name) -> None:
        """A timer that is moved or cancelled while it rests leaves its failures behind."""
        if name in self._resting:
            del self._failures[name]
            self._tasks.cancel(("rest", name))
            self._release(name)

    def _release(self, name: _Name) -> None:
        self._in_hand.discard(name)
        self._resting.discard(name)
        self._set_alarm(0)  # it may have been set again, and be due already
