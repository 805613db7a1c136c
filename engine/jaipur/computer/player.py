"""Choosing and appraising moves from one seat's view."""

from random import Random

import numpy as np

from engine.jaipur.cards import Card
from engine.jaipur.computer import policy
from engine.jaipur.computer.actions import action_of, move_of
from engine.jaipur.computer.budget import Budget
from engine.jaipur.computer.network import shipped
from engine.jaipur.computer.search import search
from engine.jaipur.computer.styles import STYLES
from engine.jaipur.computer.worlds import Worlds
from engine.jaipur.moves import Move
from engine.jaipur.views import RoundView

LEVELS = (*STYLES, "hard")

_NETWORK = shipped()  # on import, so that the first move keeps to its budget too
_REPEATABLE_SECONDS = 0.2
_MOVES_APPRAISED = 4
_WIDEST_GAP = 0.06
"""A move whose chance the network puts further behind than this is not worth searching."""


def choose_move(view: RoundView, level: str, rng: Random, budget: float = 1.0) -> Move:
    """The move that a player of this level makes, within `budget` seconds."""
    if level not in LEVELS:
        raise ValueError(f"There is no level {level!r}. The levels are {', '.join(LEVELS)}.")
    return _choose(view, level, rng, Budget(budget))


def repeatable_move(view: RoundView, seed: bytes) -> Move:
    """A move of `hard`'s that follows from the view and seed alone, however busy the machine."""
    rng = Random(b"%b turn %d" % (seed, len(view.history)))
    return _choose(view, "hard", rng, Budget(_REPEATABLE_SECONDS, timed=False))


def _choose(view: RoundView, level: str, rng: Random, allowance: Budget) -> Move:
    chance, worlds = _begin(view, rng)
    round_ = worlds.sample(1)
    options = policy.options(_NETWORK, round_)
    if level in STYLES:
        return move_of(STYLES[level].choose(round_, options, chance))
    scores = policy.utility(options.values)
    top = np.argsort(-scores)[: allowance.effort.candidates]
    top = top[scores[top] >= scores[top[0]] - _WIDEST_GAP]
    _, actions, values = search(_NETWORK, worlds, options.only(top), allowance, race=True)
    return move_of(actions[policy.utility(values).argmax()])


def appraise(
    view: RoundView, rng: Random, budget: float, include: Move | None = None
) -> list[tuple[Move, float]]:
    """The best few moves, and `include`, best first, with the mover's chance of the round.

    The chances suppose that both sides play well from here on.
    """
    allowance = Budget(budget)
    _, worlds = _begin(view, rng)
    if include is not None and include not in view.legal_moves():
        raise ValueError(f"`{include}` is not a legal move in this position.")
    round_ = worlds.sample(1)
    round_["exchanges"] = 0  # the computer's rule against stalling does not bind a person
    options = policy.options(_NETWORK, round_)
    top = np.argsort(-policy.utility(options.values))[:_MOVES_APPRAISED]
    if include is not None:
        asked = np.flatnonzero(options.actions == action_of(include, view.market.count(Card.CAMEL)))
        top = np.union1d(top, asked)
    _, actions, values = search(_NETWORK, worlds, options.only(top), allowance, race=False)
    order = np.lexsort((-values[:, 1], -values[:, 0]))
    return [(move_of(actions[n]), float(values[n, 0])) for n in order]


def _begin(view: RoundView, rng: Random) -> tuple[np.random.Generator, Worlds]:
    if view.result is not None:
        raise ValueError("The round is over, so there is no move to make.")
    if view.seat != view.to_move:
        raise ValueError(f"This is not the view of seat {view.to_move}, whose turn it is.")
    chance = np.random.default_rng(rng.getrandbits(128))
    return chance, Worlds(view, chance)
