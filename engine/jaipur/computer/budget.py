"""Turning seconds into an amount of search.

The search is planned from fixed costs, not by the clock, so the same view and seed give the
same move. The clock only cuts it short on a slow or busy machine.
"""

from math import inf
from time import perf_counter
from typing import NamedTuple

# What the work costs on an ordinary core.
_SECONDS_PER_STEP = 600e-6
_SECONDS_PER_MOVE = 0.55e-6
_SECONDS_PER_POSITION = 29 * _SECONDS_PER_MOVE  # on average; a rich hand has ten times the moves
_WORST_CASE = 2  # when many moves are close, the scout passes more of them to the judge

_PLANNED_SHARE = 0.6
_SAFE_SHARE = 0.88
_BATCH_SHARE = 0.2
_SHORTEST_BATCH = 0.012
_FEWEST_WORLDS = 16
_MOST_WORLDS = 256


class Effort(NamedTuple):
    least_seconds: float
    candidates: int
    turns: int
    """How far to look. Even, because only the searcher's own values reflect their hand."""
    endgame_turns: int
    past_positions: int
    """How many may be replayed to read the rival's hand."""


_EFFORTS = (
    Effort(0.5, candidates=7, turns=10, endgame_turns=16, past_positions=3000),
    Effort(0.2, candidates=5, turns=8, endgame_turns=12, past_positions=1200),
    Effort(0.08, candidates=4, turns=6, endgame_turns=10, past_positions=500),
    Effort(0.04, candidates=3, turns=4, endgame_turns=6, past_positions=0),
    Effort(0, candidates=3, turns=2, endgame_turns=2, past_positions=0),
)


class Budget:
    """The time allowed for one decision, counted from now. Unless `timed`, only the plan counts."""

    def __init__(self, seconds: float, *, timed: bool = True) -> None:
        if not 0 <= seconds < inf:
            raise ValueError(f"The budget is a number of seconds, and cannot be {seconds}.")
        self.effort = next(effort for effort in _EFFORTS if seconds >= effort.least_seconds)
        self._batch = max(seconds * _BATCH_SHARE, _SHORTEST_BATCH)
        self._left = seconds * _PLANNED_SHARE
        self._last_step = perf_counter()
        self._deadline = self._last_step + seconds * _SAFE_SHARE if timed else inf

    def next_batch(self, moves: int, turns: int) -> int:
        """In how many worlds to play out these moves next; 0 once the budget is spent.

        A batch is only part of the work, so that a race can drop moves between batches.
        """
        affordable, usual = (
            int((seconds / turns - _SECONDS_PER_STEP) / (moves * _SECONDS_PER_POSITION))
            for seconds in (self._left, self._batch)
        )
        if affordable < _FEWEST_WORLDS:
            return 0
        return min(affordable, max(usual, _FEWEST_WORLDS), _MOST_WORLDS)

    def spend(self, moves: int) -> bool:
        """Pay for weighing this many moves. False if that, or a step like the last, overruns."""
        cost = _SECONDS_PER_STEP + moves * _SECONDS_PER_MOVE
        self._left -= cost
        before, self._last_step = self._last_step, perf_counter()
        longest = max(cost * _WORST_CASE, self._last_step - before)
        return self._last_step + longest <= self._deadline
