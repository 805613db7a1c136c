"""Keeping under Discord's global limit, which discord.py only reacts to."""

import asyncio
from bisect import bisect_left, insort
from collections import deque
from itertools import count

CALLS_A_SECOND = 47  # Discord allows 50; the rest is room for jitter
SHORT_QUEUE = 10
_SHORTEST_NAP = 0.005


class Throttle:
    def __init__(self) -> None:
        self._made: deque[float] = deque([-1.0] * CALLS_A_SECOND, maxlen=CALLS_A_SECOND)
        self._queue: list[tuple[bool, int]] = []
        self._arrivals = count()
        self._outside: list[int] = []
        """The tickets of those who wait for room in the queue."""

    def made_lately(self) -> int:
        """The calls of the last second, and those that wait to be made."""
        since = asyncio.get_running_loop().time() - 1
        return sum(at > since for at in self._made) + len(self._queue) + len(self._outside)

    async def wait_for_room(self) -> None:
        """Return when the queue is short, so that a call prepared then is still news when made."""
        self._outside.append(ticket := next(self._arrivals))
        try:
            # No lock: SimCord's time stands still while anyone waits for one whose holder sleeps.
            while True:
                ahead = len(self._queue) + bisect_left(self._outside, ticket)
                if ahead < SHORT_QUEUE:
                    break
                # Less than it should take, since the queue empties in bursts.
                await asyncio.sleep((ahead - SHORT_QUEUE + 1) / CALLS_A_SECOND / 4)
        finally:
            self._outside.remove(ticket)

    async def wait(self, *, urgent: bool) -> None:
        """Return when one more call may be made. Urgent calls overtake the others."""
        clock = asyncio.get_running_loop().time
        ticket = (not urgent, next(self._arrivals))
        insort(self._queue, ticket)
        try:
            # Each waiter sleeps until the slot that its place in the queue earns it comes free.
            while True:
                seconds, slot = divmod(bisect_left(self._queue, ticket), CALLS_A_SECOND)
                delay = max(self._made[slot] + 1 - clock(), 0) + seconds
                if not delay:
                    break
                await asyncio.sleep(max(delay, _SHORTEST_NAP))
        finally:
            self._queue.remove(ticket)
        self._made.append(clock())
