"""Keeping under Discord's global limit, which discord.py only reacts to."""

import asyncio
from collections import deque

CALLS_A_SECOND = 47  # Discord allows 50; the rest is room for jitter
_SHORTEST_NAP = 0.01


class Throttle:
    def __init__(self) -> None:
        self._made: deque[float] = deque(maxlen=CALLS_A_SECOND)
        self._queues = {True: asyncio.Lock(), False: asyncio.Lock()}

    async def wait(self, *, urgent: bool) -> None:
        """Return when one more call may be made. Urgent calls overtake the others."""
        clock = asyncio.get_running_loop().time
        async with self._queues[urgent]:
            while True:
                delay = self._made[0] + 1 - clock() if len(self._made) == CALLS_A_SECOND else 0
                if delay <= 0 and (urgent or not self._queues[True].locked()):
                    break
                await asyncio.sleep(max(delay, _SHORTEST_NAP))
            self._made.append(clock())
