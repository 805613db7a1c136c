"""Telling a rush from ordinary use, so that work can be done the cheap way while it lasts."""

import math
import time
from collections import deque

SECONDS = 2


class Rush:
    def __init__(self, a_second: int) -> None:
        self._times = deque([-math.inf], maxlen=a_second * SECONDS)

    def count(self) -> bool:
        """Note one more event. True if they have lately come faster than the rate."""
        self._times.append(now := time.monotonic())
        return abs(now - self._times[0]) < SECONDS
