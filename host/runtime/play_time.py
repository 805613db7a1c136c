"""Play time: a clock that runs only while the bot can take moves.

Deadlines are set in it, so downtime costs nobody anything and no match is touched to give it back.
It counts with the monotonic clock, so a step of the system clock moves no deadline either.
A silent gateway or a paused process gives no notice, so the running bot keeps confirming that it
hears Discord. When a confirmation is overdue, the clock goes back to the last one.
"""

import logging
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from math import inf
from typing import NamedTuple

from data import timers as store
from data.database import Database, StoreError, Transaction
from host.runtime.tasks import Tasks

log = logging.getLogger(__name__)

PROBE_SECONDS = 6
LONG_OUTAGE = 12 * 60 * 60
_SLIP = 2  # less drift than this is not worth redrawing a deadline for
_START, _STORE = "start", "store"


class SystemTime(NamedTuple):
    calendar: Callable[[], float]
    """Unix time, which can step."""
    steady: Callable[[], float]
    """Monotonic time."""


class PlayTime:
    def __init__(
        self, db: Database, tasks: Tasks, system_time: SystemTime, saved: tuple[float, float]
    ) -> None:
        self._db = db
        self._tasks = tasks
        self._calendar, self._steady = system_time
        self._saved, self._behind = saved
        self._reading = self._saved
        self._read_at = self._steady()
        self._confirm_within = inf
        self._stops: set[Hashable] = {_START}
        self._unsaved_outages: list[tuple[float, float]] = []
        self.on_resume: list[Callable[[], None]] = []
        self.on_shift: list[Callable[[float], object]] = []
        """Told by how many seconds every deadline has moved on the calendar."""
        db.on_refusal = self._store_changed

    @property
    def running(self) -> bool:
        return not self._stops and self._steady() - self._read_at <= self._confirm_within

    @property
    def confirmed(self) -> float:
        """The latest reading that will not be taken back."""
        return self.now() if self._confirm_within == inf else self._reading

    def now(self) -> float:
        return self._reading + (self._steady() - self._read_at) * self.running

    def on_calendar(self, reading: float) -> float:
        """The Unix time at which the clock will read this, unless it stops first."""
        return reading + self._behind

    def start(self) -> None:
        self.resume(_START)

    def confirm(self, *, next_within: float) -> None:
        """The bot hears Discord at this moment, and will say so again within these seconds."""
        was_running = self.running
        self._reading, self._read_at = self.now(), self._steady()
        self._confirm_within = next_within
        if self.running and not was_running:
            self._go_on()

    def stop(self, reason: Hashable) -> None:
        self._reading = self.confirmed
        self._stops.add(reason)

    def resume(self, reason: Hashable) -> None:
        if reason in self._stops:
            self._stops.remove(reason)
            if not self._stops:
                self._go_on()

    async def write(self, tx: Transaction) -> None:
        """Save the reading. A crash, or a refused write, puts the clock back to the last saved."""
        if self.running:
            self._align()
        await store.save_play_time(tx, reading := self.confirmed, self._behind)
        tx.on_commit.append(partial(setattr, self, "_saved", reading))
        for outage in list(self._unsaved_outages):
            await store.save_outage(tx, *outage)
            tx.on_commit.append(partial(self._unsaved_outages.remove, outage))

    async def long_outages(self) -> list[tuple[float, float]]:
        """When each began and ended, in Unix time."""
        return self._unsaved_outages + await store.outages(self._db)

    async def save(self) -> bool:
        with suppress(StoreError):
            async with self._db.transaction() as tx:
                await self.write(tx)
            return True
        return False

    async def close(self) -> None:
        """Save the last reading, unless there is any doubt about it."""
        if not self._db.refusal and (not self.running or abs(self._drift()) <= _SLIP):
            await self.save()

    def _go_on(self) -> None:
        self._read_at = self._steady()
        self._align()
        for listener in self.on_resume:
            listener()

    def _drift(self) -> float:
        return self._calendar() - self.now() - self._behind

    def _align(self) -> None:
        if abs(shift := self._drift()) > _SLIP:
            self._behind += shift
            if shift > LONG_OUTAGE:
                self._unsaved_outages.append((self._calendar() - shift, self._calendar()))
            for listener in self.on_shift:
                listener(abs(shift))

    def _store_changed(self, refusal: str | None) -> None:
        if refusal:
            log.warning("The database refuses writes, so every clock is stopped: %s", refusal)
            self.stop(_STORE)
            self._reading = self._saved  # nobody knows when it began
            self._tasks.later("probe", PROBE_SECONDS, self._probe)
        else:
            log.info("The database takes writes again")
            self._tasks.cancel("probe")
            self.resume(_STORE)

    async def _probe(self) -> None:
        if not await self.save():
            self._tasks.later("probe", PROBE_SECONDS, self._probe)
