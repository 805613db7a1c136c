"""Judging every move by the position it leaves, with no look further ahead.

The weaker levels play by this judgement alone, clouded by the habits of human players.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.jaipur.cards import BONUSES
from engine.jaipur.computer import actions as act
from engine.jaipur.computer import simulator
from engine.jaipur.computer.actions import Flags, Floats, Ints
from engine.jaipur.computer.facts import Afterstates, afterstates
from engine.jaipur.computer.network import Network
from engine.jaipur.computer.simulator import LUCK, Rounds

MOST_EXCHANGES = 10
"""After this many turns of nothing but exchanges, the computer moves the round on."""

CHANCE_PER_RUPEE = 0.002

_WORTH = np.array([1, CHANCE_PER_RUPEE], np.float32)
_WORTH_IN_EARNEST = np.array([1, CHANCE_PER_RUPEE / 4])
_MOVES_WEIGHED = 4


class Candidates(NamedTuple):
    """Moves in several rounds, with each round's moves side by side."""

    round: Ints
    actions: Ints
    values: Floats
    """The mover's chance of winning, and their final margin."""

    def only(self, places: Ints | Flags) -> "Candidates":
        return Candidates(self.round[places], self.actions[places], self.values[places])

    def best(self, scores: Floats) -> Ints:
        """For each round, the place of its option with the highest score."""
        tops = np.flatnonzero(shortfall(self.round, scores) == 0)
        return tops[_starts(self.round[tops])]


def shortfall(index: Ints, scores: Floats) -> Floats:
    """How far each score is below the highest of its round."""
    return np.maximum.reduceat(scores, _starts(index))[index] - scores


def _starts(index: Ints) -> Ints:
    return np.searchsorted(index, np.arange(index[-1] + 1))


def utility(values: Floats) -> Floats:
    """Winning comes first, but the margin keeps play sensible in a round that is decided."""
    return values @ _WORTH


def ranks(values: Floats) -> Ints:
    """The place of each of one turn's moves, from 0 for the best.

    These are moves that may really be made, so less of the chance is traded for rupees.
    """
    return np.argsort(-(values @ _WORTH_IN_EARNEST), kind="stable").argsort()


def options(network: Network, rounds: Rounds, breadth: float | Floats = np.inf) -> Candidates:
    return judged(network, rounds, *allowed(rounds), breadth)


def allowed(rounds: Rounds) -> tuple[Ints, Ints]:
    """The moves that the computer may make, as two columns: the round's index, and the action."""
    index, actions = act.legal_actions(rounds["market"], rounds["mover"]["held"])
    if (stalled := rounds["exchanges"] >= MOST_EXCHANGES).any():
        kept = ~(stalled[index] & act.IS_EXCHANGE[actions])
        return index[kept], actions[kept]
    return index, actions


def judged(
    network: Network, rounds: Rounds, index: Ints, actions: Ints, breadth: float | Floats
) -> Candidates:
    """The moves worth judging: those whose promise is within `breadth` of their round's best."""
    positions = afterstates(rounds, index, actions)
    ends = simulator.ends_round(rounds, index, actions)
    behind = shortfall(index, network.promise(positions))
    kept = np.flatnonzero(ends | (behind <= np.broadcast_to(breadth, len(rounds))[index]))
    index, actions, ends = index[kept], actions[kept], ends[kept]
    values = network.values(Afterstates(positions.facts[:, kept], positions.lead[kept]))
    if ends.any():
        values[ends] = _final_values(simulator.select(rounds, index[ends]), actions[ends])
    return Candidates(index, actions, values)


def _luck_odds() -> Floats:
    """By number of face-down bonus tokens, the odds of each total that their luck can reach."""
    luck = np.concatenate([np.subtract(stack, np.mean(stack)) for stack in BONUSES.values()])
    odds = [(LUCK == 0).astype(float)]
    for _ in luck:
        odds.append(np.convolve(odds[-1], [np.mean(luck == n) for n in (-1, 0, 1)], "same"))
    return np.array(odds)


_LUCK_ODDS = _luck_odds()


def _final_values(rounds: Rounds, actions: Ints) -> Floats:
    """A move that ends the round is scored by the rules, over the bonus tokens still unseen."""
    after = simulator.play(rounds, actions)
    mover, rival = rounds["mover"], rounds["rival"]
    face_down = rival["bonuses"] + after["rival"]["bonuses"] - mover["bonuses"]
    after["rival"]["luck"], after["mover"]["luck"] = mover["luck"], 0
    margin = simulator.final_margin(after)
    signs = np.sign((2 * margin + simulator.tie_break(after))[:, None] + 2 * LUCK)
    return np.column_stack([(1 + (signs * _LUCK_ODDS[face_down]).sum(axis=1)) / 2, margin])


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


STYLES = {
    "easy": Style(impatience=0.6, vagueness=2.0, largest_exchange=2, overlooks_exchanges=0.5),
    "normal": Style(impatience=0.25, vagueness=1.3, largest_exchange=5, overlooks_exchanges=0.1),
}
