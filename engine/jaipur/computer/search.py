"""Looking ahead: each candidate move is played out a few turns in the same sampled worlds.

In those turns each side picks what the network likes best on what that side could know, so
neither plays as if it saw the world's hidden cards.
"""

from dataclasses import dataclass
from time import perf_counter
from typing import Self

import numpy as np

from engine.jaipur.computer import policy, simulator
from engine.jaipur.computer.actions import Flags, Floats, Ints
from engine.jaipur.computer.network import Network
from engine.jaipur.computer.policy import Options
from engine.jaipur.computer.simulator import Rounds
from engine.jaipur.computer.worlds import Worlds

_BREADTH = 2.0
_ENDGAME_DECK = 5
_FEWEST_WORLDS = 16
_MOST_WORLDS = 256
_STANDARD_ERRORS = 2.5
_FIRST_OPINION_WORLDS = 24
"""The network's own opinion of a move counts for as much as this many playouts."""

# What the work costs on an ordinary core. Search is planned in these terms, not by the clock,
# so that the same view and seed give the same move.
_SECONDS_PER_TURN = 400e-6
_SECONDS_PER_PLAYED_TURN = 16e-6
_PLANNED_SHARE = 0.65
_SAFE_SHARE = 0.88


@dataclass(slots=True)
class Budget:
    seconds: float
    work_left: float
    deadline: float
    """Stops the search early only on a slow or busy machine."""

    @classmethod
    def starting_now(cls, seconds: float) -> Self:
        return cls(seconds, seconds * _PLANNED_SHARE, perf_counter() + seconds * _SAFE_SHARE)


def search(
    network: Network, worlds: Worlds, candidates: Options, budget: Budget, *, race: bool
) -> Options:
    """The candidates with better values. A race drops those that fall clearly behind."""
    turns = _turns(worlds.deck_size, budget.seconds)
    totals = candidates.values * np.float64(_FIRST_OPINION_WORLDS)
    scores = np.empty((len(totals), 0))
    while len(totals) > 1 or not race:
        if not (count := _batch_size(budget, len(totals), turns)):
            break
        values = play_out(network, worlds.sample(count), candidates.actions, turns, budget)
        if values is None:
            break
        totals += values.sum(axis=1)
        scores = np.hstack([scores, policy.utility(values)])
        if race:
            alive = _contenders(scores, leader=int(policy.utility(totals).argmax()))
            candidates, totals, scores = candidates.only(alive), totals[alive], scores[alive]
    return candidates._replace(values=totals / (_FIRST_OPINION_WORLDS + scores.shape[1]))


def _turns(deck_size: int, seconds: float) -> int:
    """How far to look. An even number, as only the searcher's values reflect their own hand."""
    turns = 2 if seconds < 0.05 else 4 if seconds < 0.4 else 6
    return 2 * turns if deck_size <= _ENDGAME_DECK else turns


def _batch_size(budget: Budget, candidates: int, turns: int) -> int:
    """A fraction of the budget at a time, so that the race can thin out; 0 once it is spent."""
    work = min(budget.work_left, max(budget.seconds / 5, 0.012)) - turns * _SECONDS_PER_TURN
    count = int(work / (candidates * turns * _SECONDS_PER_PLAYED_TURN))
    return min(count, _MOST_WORLDS) if count >= _FEWEST_WORLDS else 0


def _contenders(scores: Floats, leader: int) -> Flags:
    gaps = scores[leader] - scores
    error = gaps.std(axis=1) / np.sqrt(gaps.shape[1])
    alive: Flags = gaps.mean(axis=1) <= _STANDARD_ERRORS * error
    return alive


def play_out(
    network: Network, worlds: Rounds, actions: Ints, turns: int, budget: Budget
) -> Floats | None:
    """The mover's value for each action in each world, or None if the clock ran out."""
    rounds = simulator.select(worlds, np.tile(np.arange(len(worlds)), len(actions)))
    values = np.empty((len(rounds), 2), np.float32)
    live, chosen = np.arange(len(rounds)), np.repeat(actions, len(worlds))
    last = perf_counter()
    for turn in range(turns):
        now = perf_counter()
        if 2 * now - last > budget.deadline:  # another turn like the last would overrun
            return None
        last = now
        rounds = simulator.play(rounds, chosen)
        if (over := rounds["over"]).any():
            ended = simulator.outcome(simulator.select(rounds, np.flatnonzero(over)))
            values[live[over]] = simulator.opposite(ended) if turn % 2 else ended
            rounds, live = simulator.select(rounds, np.flatnonzero(~over)), live[~over]
        budget.work_left -= _SECONDS_PER_TURN + len(live) * _SECONDS_PER_PLAYED_TURN
        if not len(live):
            break
        options = policy.options(network, rounds, _BREADTH)
        best = options.best(policy.utility(options.values))
        chosen, values[live] = options.actions[best], options.values[best]
    return values.reshape(len(actions), len(worlds), 2)
