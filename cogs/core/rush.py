"""Telling a rush from ordinary use, so that work can be done the cheap way while it lasts."""

import math
import time
from collections import deque


class Rush:
    def __init__(self, a_second: int) -> None:
        self._times = deque([-math.inf], maxlen=a_second)

    def count(self) -> bool:
        """Note one more event. True if the last second has had its fill of them."""
        self._times.append(now := time.monotonic())
        return abs(now - self._times[0]) < 1
