"""Turning seconds into an amount of search.

Work is paid for at fixed prices, not by the clock, so the same view and seed give the same move.
The clock only cuts it short on a slow or busy machine.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf
from time import perf_counter
from typing import NamedTuple

_PLANNED_SHARE = 0.6
_SAFE_SHARE = 0.95
_WORST_CASE = 1.5  # times its price that a piece of work may take


class Effort(NamedTuple):
    least_seconds: float
    field: tuple[int, ...]
    """How many moves are still compared in each leg of a search. A leg is a turn for each side."""
    past_positions: int
    """How many may be replayed to read the rival's hand."""


_EFFORTS = (
    Effort(0.5, field=(12, 8, 6, 4, 3, 3), past_positions=3000),
    Effort(0.15, field=(10, 6, 4, 3, 2), past_positions=1000),
    Effort(0.05, field=(8, 5, 3, 2), past_positions=300),
    Effort(0.015, field=(8, 4, 3), past_positions=80),
    Effort(0, field=(6, 3), past_positions=0),
)


class _Spent(Exception):
    pass


class Budget:
    """The time allowed for one decision, counted from now. Unless `timed`, only the plan counts."""

    def __init__(self, seconds: float, *, timed: bool = True) -> None:
        if not 0 <= seconds < inf:
            raise ValueError(f"The budget is a number of seconds, and cannot be {seconds}.")
        self.effort = next(effort for effort in _EFFORTS if seconds >= effort.least_seconds)
        self.left = seconds * _PLANNED_SHARE
        self._reserved = 0.0
        self._last_spent = perf_counter()
        self._deadline = self._last_spent + seconds * _SAFE_SHARE if timed else inf

    @contextmanager
    def up_to(self, share: float) -> Iterator[None]:
        """A block that is left as soon as it would spend more than this share of what remains."""
        self._reserved = self.left * (1 - share)
        with suppress(_Spent):
            yield

    def spend(self, price: float) -> None:
        """Pay for work about to be done, priced in seconds on an ordinary core, inside `up_to`."""
        before, self._last_spent = self._last_spent, perf_counter()
        longest = max(price * _WORST_CASE, self._last_spent - before)
        if self.left - price < self._reserved or self._last_spent + longest > self._deadline:
            raise _Spent
        self.left -= price
