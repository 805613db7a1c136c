"""Keeping under Discord's global limit, which discord.py only reacts to."""

import asyncio
import logging
import math
from bisect import bisect_left, insort
from collections import deque
from contextvars import ContextVar
from itertools import count
from types import SimpleNamespace

import aiohttp

log = logging.getLogger(__name__)

CALLS_A_SECOND = 47  # Discord allows 50; the rest is room for jitter
SHORT_QUEUE = 10
MOST_REFUSALS, BAN_WINDOW = 5000, 10 * 60  # Discord bans an address at twice as many
USUAL_BAN = 60 * 60
_SHORTEST_NAP = 0.005

URGENT = ContextVar("urgent", default=True)
"""Whether someone is waiting for the calls that this task makes."""


class Throttle:
    """It sits in the HTTP session, where it meets every attempt, discord.py's retries included."""

    def __init__(self) -> None:
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._before_attempt)
        self.trace.on_request_end.append(self._after_attempt)
        self._made = [-math.inf] * CALLS_A_SECOND
        """When the latest calls reached Discord, at the latest. In order."""
        self._round_trip = 0.0
        """How long a quick call takes. It changes in steps so small that a stall hardly counts."""
        self._queue: list[tuple[bool, int]] = []
        self._arrivals = count()
        self._outside: list[int] = []
        """The tickets of those who wait for room in the queue."""
        self._refusals = deque([-math.inf] * MOST_REFUSALS, maxlen=MOST_REFUSALS)
        self._silent_until = -math.inf

    @property
    def silent_for(self) -> float:
        """The seconds for which every call fails unsent, because of a ban or to avoid one."""
        return max(0, self._silent_until - _now())

    def made_lately(self) -> int:
        """The calls of the last second, and those that wait to be made."""
        return sum(at > _now() - 1 for at in self._made) + len(self._queue) + len(self._outside)

    async def wait_for_room(self) -> None:
        """Return when the queue is short, so that a call prepared then is still news when made."""
        self._outside.append(ticket := next(self._arrivals))
        try:
            while True:
                ahead = len(self._queue) + bisect_left(self._outside, ticket)
                # A quarter of what it should take, since the queue empties in bursts.
                delay = max((ahead - SHORT_QUEUE + 1) / CALLS_A_SECOND / 4, self._made[-1] - _now())
                if delay <= 0:
                    return
                await asyncio.sleep(delay)
        finally:
            self._outside.remove(ticket)

    async def wait(self) -> float:
        """Return, with the time, when one more call may be made. Urgent calls overtake others."""
        insort(self._queue, ticket := (not URGENT.get(), next(self._arrivals)))
        try:
            # Each waiter sleeps until the slot that its place in the queue earns it comes free.
            while True:
                seconds, slot = divmod(bisect_left(self._queue, ticket), CALLS_A_SECOND)
                if not (delay := max(self._made[slot] + 1 - _now(), 0) + seconds):
                    break
                await asyncio.sleep(max(delay, _SHORTEST_NAP))
        finally:
            self._queue.remove(ticket)
        del self._made[0]
        insort(self._made, now := _now())
        return now

    def note_answer(self, made_at: float) -> None:
        """A slow call may have arrived late, as after a stall, so its slot comes free late."""
        took = _now() - made_at
        self._round_trip += 0.0002 if took > self._round_trip else -0.0006
        if took > self._round_trip:
            insort(self._made, _now() - self._round_trip)
            self._made.remove(made_at if made_at in self._made else self._made[0])

    def pause(self, seconds: float) -> None:
        """Make no call for this long, and then begin again evenly, not all at once."""
        first = _now() + seconds - 1
        self._made = [max(at, first + n / CALLS_A_SECOND) for n, at in enumerate(self._made)]

    async def _before_attempt(
        self, _: object, attempt: SimpleNamespace, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        # Calls through an interaction's token carry no bot token, and are outside the limit.
        attempt.made_at = await self.wait() if "Authorization" in sent.headers else None
        if self.silent_for:
            raise aiohttp.ClientConnectionError("waiting out too many refusals")

    async def _after_attempt(
        self, _: object, attempt: SimpleNamespace, got: aiohttp.TraceRequestEndParams
    ) -> None:
        if attempt.made_at is not None:
            self.note_answer(attempt.made_at)
        if (response := got.response).status not in (401, 403, 429):
            return
        self._refusals.append(_now())
        if response.status == 429 and "Via" not in response.headers:  # so it is Cloudflare's
            stated = response.headers.get("Retry-After", "")
            seconds = int(stated) + 1 if stated.isdecimal() else USUAL_BAN
            self._fall_silent("Discord has banned this address for a while", seconds)
        elif _now() - self._refusals[0] < BAN_WINDOW:
            self._fall_silent("Discord is refusing enough calls to bring on a ban", BAN_WINDOW)
        elif response.status == 429 and (body := await response.json()).get("global"):
            self.pause(body["retry_after"])

    def _fall_silent(self, why: str, seconds: float) -> None:
        if not self.silent_for:
            log.warning("%s, so nothing is sent for %.0f s", why, seconds)
            self._silent_until = _now() + seconds


def _now() -> float:
    return asyncio.get_running_loop().time()
