"""The ways in which the stand-in can be told to go wrong."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random

from tests.standin.model import Refusal


class Fault(Enum):
    SERVER_ERROR = auto()  # 500, which discord.py retries
    UNAVAILABLE = auto()  # 503, which it does not
    RATE_LIMIT = auto()  # a 429 that no header foretold
    LOST_REQUEST = auto()  # the connection drops and nothing is done
    LOST_REPLY = auto()  # the request is carried out, and then the connection drops


class Keeping(Enum):
    """What comes of an edit that keeps a picture. Only the real Discord can say which is true."""

    WORKS = auto()
    REFUSED = auto()
    LOST = auto()  # the edit succeeds, and the picture is gone


@dataclass
class Faults:
    keeping: Keeping = Keeping.WORKS
    refusing_uploads: bool = False
    refusing: dict[str, Refusal] = field(default_factory=dict)
    """The answer to every request on a route, as `Routes.table` spells it."""
    chances: dict[Fault, float] = field(default_factory=dict)
    """How likely each fault is, for any request that writes."""
    scripted: dict[str, list[Fault]] = field(default_factory=dict)
    """What the next requests on a route meet, in turn."""
    banned_for: int = 0
    """Unless 0, Cloudflare refuses every request, and asks for so many seconds."""
    stuck: set[int] = field(default_factory=set)
    """Channels whose requests get no answer until they leave this set."""
    out_of_edits: set[int] = field(default_factory=set)
    """Messages that have used up the quota for edits to old messages."""
    struck: Counter[Fault] = field(default_factory=Counter)
    rng: Random = field(default_factory=lambda: Random(1))

    def roll(self, route: str) -> Fault | None:
        if self.scripted.get(route):
            return self.scripted[route].pop(0)
        for fault, chance in self.chances.items():
            if self.rng.random() < chance:
                self.struck[fault] += 1
                return fault
        return None

    async def hold(self, channel_id: int) -> None:
        while channel_id in self.stuck:  # noqa: ASYNC110 (a plain set keeps the tests plain)
            await asyncio.sleep(0.05)
