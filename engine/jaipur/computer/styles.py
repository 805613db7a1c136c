"""The weaker levels: the network's judgement, clouded by the habits of human players."""

from dataclasses import dataclass

import numpy as np

from engine.jaipur.computer import actions as act
from engine.jaipur.computer import simulator
from engine.jaipur.computer.policy import Candidates
from engine.jaipur.computer.simulator import Rounds


@dataclass(frozen=True, slots=True, kw_only=True)
class Style:
    """A player who counts rupees rather than chances, and does not look ahead."""

    impatience: float
    """The extra weight on a rupee earned now, which sells goods before a set is complete."""
    vagueness: float
    """The typical error, in rupees, in judging a move."""
    largest_exchange: int
    overlooks_exchanges: float
    """The share of turns on which no exchange comes to mind."""

    def choose(self, round_: Rounds, options: Candidates, rng: np.random.Generator) -> int:
        actions, margins = options.actions, options.values[:, 1]
        rupees, _, _ = simulator.proceeds(round_, options.round, actions)
        appeal = margins + self.impatience * rupees
        largest = 0 if rng.random() < self.overlooks_exchanges else self.largest_exchange
        noticed = np.flatnonzero(act.GIVEN[actions].sum(axis=1) <= largest)
        # Only a few moves are weighed, or sheer numbers would let an absurd exchange through.
        weighed = noticed[np.argsort(-appeal[noticed])[:_MOVES_WEIGHED]]
        errors = rng.normal(0, self.vagueness, len(weighed))
        return int(actions[weighed[np.argmax(appeal[weighed] + errors)]])


_MOVES_WEIGHED = 4

STYLES = {
    "easy": Style(impatience=0.6, vagueness=2.0, largest_exchange=2, overlooks_exchanges=0.5),
    "normal": Style(impatience=0.25, vagueness=1.3, largest_exchange=5, overlooks_exchanges=0.1),
}
