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
        self._outside = asyncio.Lock()

    async def wait_for_room(self) -> None:
        """Return when the queue is short, so that a call prepared then is still news when made."""
        if self._outside.locked() or len(self._queue) >= SHORT_QUEUE:
            async with self._outside:
                await asyncio.sleep(_SHORTEST_NAP)  # for the one before to join the queue
                while len(self._queue) >= SHORT_QUEUE:  # noqa: ASYNC110 (one waiter at a time)
                    await asyncio.sleep(1 / CALLS_A_SECOND)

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
