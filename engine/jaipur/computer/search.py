"""Looking ahead: each candidate move is played out in the same sampled worlds.

In a playout each side picks what the network likes best on what that side could know, so neither
plays as if it saw the world's hidden cards. All playouts advance together, a leg of two turns at
a time, and the worst moves drop out after each leg.
"""

import numpy as np

from engine.jaipur.computer import policy, simulator
from engine.jaipur.computer.actions import Flags, Floats, Ints
from engine.jaipur.computer.budget import Budget
from engine.jaipur.computer.facts import knowledge_keys
from engine.jaipur.computer.network import shipped
from engine.jaipur.computer.policy import Candidates
from engine.jaipur.computer.simulator import Rounds
from engine.jaipur.computer.worlds import Worlds

_BREADTH = 2.0
_FIRST_OPINION_WORLDS = 10
"""The network's own opinion of a move counts for as much as this many playouts."""
_LEG_WEIGHT = 0.5
"""Of the newest leg in a move's value. A later leg is less biased, and an earlier one steadier."""
_LATE_DECK = 12
_LATE_LEGS = 3
"""Late in a round the search goes on for this many more legs, which mostly reach the end."""

_TURN_PRICE = 300e-6
_PLAYOUT_PRICE = 0.5e-6
_MOVE_PRICE = 0.33e-6
_USUAL_MOVES = 34
_FEWEST_WORLDS, _MOST_WORLDS = 8, 2000


def search(
    worlds: Worlds, candidates: Candidates, pinned: Flags, fewest: int, budget: Budget
) -> Candidates:
    """The candidates that last, with better values: the best `fewest` or more, and those pinned."""
    with budget.up_to(1):
        worlds.read_rival(budget)
        field = [max(size, fewest) for size in budget.effort.field]
        count = _affordable_worlds(worlds, np.clip(field, pinned.sum(), len(pinned)), budget)
        if count < _FEWEST_WORLDS:
            return candidates
        field += field[-1:] * _LATE_LEGS * (worlds.deck_size <= _LATE_DECK)
        kept = pinned | (policy.ranks(candidates.values) < field[0])
        candidates, pinned = candidates.only(kept), pinned[kept]
        playouts = _Playouts(worlds.sample(count), candidates.actions, budget)
        first = seen = candidates.values
        trust = count / (count + _FIRST_OPINION_WORLDS)
        for leg, size in enumerate(field):
            kept = pinned | (policy.ranks(candidates.values) < size)
            playouts.keep(kept)
            candidates, pinned = candidates.only(kept), pinned[kept]
            first, seen = first[kept], seen[kept]
            seen = seen + (_LEG_WEIGHT if leg else 1) * (playouts.play_leg() - seen)
            candidates = candidates._replace(values=first + trust * (seen - first))
    return candidates


def _affordable_worlds(worlds: Worlds, field: Ints, budget: Budget) -> int:
    # The fewer cards are unseen, the more playouts reach the same position and share its price.
    distinct = np.interp(worlds.deck_size, (_LATE_DECK, 30), (0.42, 0.8))
    price = 2 * field.sum() * (_PLAYOUT_PRICE + distinct * _USUAL_MOVES * _MOVE_PRICE)
    return min(int((budget.left - 2 * len(field) * _TURN_PRICE) / price), _MOST_WORLDS)


class _Playouts:
    """One for each candidate in each world."""

    def __init__(self, worlds: Rounds, actions: Ints, budget: Budget) -> None:
        self._budget = budget
        self._values = np.zeros((len(actions), len(worlds), 2))
        self._kept = np.arange(len(actions))
        # Those still in play: the candidate and world of each, its round and its next action.
        self._candidate, self._world = np.indices(self._values.shape[:2]).reshape(2, -1)
        self._rounds = simulator.select(worlds, self._world)
        self._next = actions[self._candidate]

    def keep(self, candidates: Flags) -> None:
        self._kept = self._kept[candidates]
        self._narrow(np.isin(self._candidate, self._kept))

    def play_leg(self) -> Floats:
        """Each candidate's mean value two turns on, when it again reflects the searcher's hand."""
        for searcher_moves in (True, False):
            if not len(self._rounds):
                break
            self._budget.spend(_TURN_PRICE + len(self._rounds) * _PLAYOUT_PRICE)
            self._rounds = simulator.play(self._rounds, self._next)
            if (over := self._rounds["over"]).any():
                ended = simulator.outcome(simulator.select(self._rounds, np.flatnonzero(over)))
                places = self._candidate[over], self._world[over]
                self._values[places] = ended if searcher_moves else simulator.opposite(ended)
                self._narrow(~over)
            if len(self._rounds):
                self._next, self._values[self._candidate, self._world] = self._choices()
        means: Floats = self._values[self._kept].mean(axis=1)
        return means

    def _choices(self) -> tuple[Ints, Floats]:
        """Each mover's action and its value. Positions that look alike to them are judged once."""
        keys = knowledge_keys(self._rounds)
        _, firsts, alike = np.unique(keys, return_index=True, return_inverse=True)
        chosen = []
        for part in simulator.batches(len(firsts)):
            rounds = simulator.select(self._rounds, firsts[part])
            index, actions = policy.allowed(rounds)
            self._budget.spend(len(actions) * _MOVE_PRICE)
            options = policy.judged(shipped(), rounds, index, actions, _BREADTH)
            chosen.append(options.only(options.best(policy.utility(options.values))))
        _, actions, values = map(np.concatenate, zip(*chosen, strict=True))
        return actions[alike], values[alike]

    def _narrow(self, wanted: Flags) -> None:
        places = np.flatnonzero(wanted)
        self._rounds, self._next = simulator.select(self._rounds, places), self._next[places]
        self._candidate, self._world = self._candidate[places], self._world[places]
