"""Looking ahead: each candidate move is played out a few turns in the same sampled worlds.

In those turns each side picks what the network likes best on what that side could know, so
neither plays as if it saw the world's hidden cards.
"""

import numpy as np

from engine.jaipur.computer import policy, simulator
from engine.jaipur.computer.actions import Flags, Floats, Ints
from engine.jaipur.computer.budget import Budget
from engine.jaipur.computer.network import Network
from engine.jaipur.computer.policy import Options
from engine.jaipur.computer.simulator import Rounds
from engine.jaipur.computer.worlds import Worlds

_BREADTH = 2.0
_ENDGAME_DECK = 10
_STANDARD_ERRORS = 3
_FIRST_OPINION_WORLDS = 12
"""The network's own opinion of a move counts for as much as this many playouts."""


def search(
    network: Network, worlds: Worlds, candidates: Options, budget: Budget, *, race: bool
) -> Options:
    """The candidates with better values. A race drops those that fall clearly behind."""
    if race and len(candidates.actions) == 1:
        return candidates
    effort = budget.effort
    worlds.read_rival(network, effort.past_positions)
    turns = effort.endgame_turns if worlds.deck_size <= _ENDGAME_DECK else effort.turns
    totals = candidates.values * np.float64(_FIRST_OPINION_WORLDS)
    scores = np.empty((len(totals), 0))
    while count := budget.next_batch(len(totals), turns):
        values = _play_out(network, worlds.sample(count), candidates.actions, turns, budget)
        if values is None:
            break
        totals += values.sum(axis=1)
        scores = np.hstack([scores, policy.utility(values)])
        if race:
            alive = _contenders(scores, leader=int(policy.utility(totals).argmax()))
            candidates, totals, scores = candidates.only(alive), totals[alive], scores[alive]
            if len(totals) == 1:
                break
    return candidates._replace(values=totals / (_FIRST_OPINION_WORLDS + scores.shape[1]))


def _contenders(scores: Floats, leader: int) -> Flags:
    gaps = scores[leader] - scores
    error = gaps.std(axis=1) / np.sqrt(gaps.shape[1])
    alive: Flags = gaps.mean(axis=1) <= _STANDARD_ERRORS * error
    return alive


def _play_out(
    network: Network, worlds: Rounds, actions: Ints, turns: int, budget: Budget
) -> Floats | None:
    """The mover's value for each action in each world, or None if the clock ran out."""
    rounds = simulator.select(worlds, np.tile(np.arange(len(worlds)), len(actions)))
    values = np.empty((len(rounds), 2), np.float32)
    live, chosen = np.arange(len(rounds)), np.repeat(actions, len(worlds))
    for turn in range(turns):
        rounds = simulator.play(rounds, chosen)
        if (over := rounds["over"]).any():
            ended = simulator.outcome(simulator.select(rounds, np.flatnonzero(over)))
            values[live[over]] = simulator.opposite(ended) if turn % 2 else ended
            rounds, live = simulator.select(rounds, np.flatnonzero(~over)), live[~over]
        index, replies = policy.allowed(rounds)
        if not budget.spend(len(replies)):  # even for none, or a search of last moves is free
            return None
        if not len(live):
            break
        options = policy.judged(network, rounds, index, replies, _BREADTH)
        best = options.best(policy.utility(options.values))
        chosen, values[live] = options.actions[best], options.values[best]
    return values.reshape(len(actions), len(worlds), 2)
