"""Choosing and appraising moves from one seat's view."""

from collections.abc import Sequence
from random import Random

import numpy as np

from engine.jaipur.cards import Card
from engine.jaipur.computer import policy
from engine.jaipur.computer.actions import action_of, legal_actions, move_of
from engine.jaipur.computer.budget import Budget
from engine.jaipur.computer.endgame import Solution, solve
from engine.jaipur.computer.network import shipped
from engine.jaipur.computer.policy import STYLES, Candidates
from engine.jaipur.computer.search import search
from engine.jaipur.computer.worlds import Worlds
from engine.jaipur.moves import Move
from engine.jaipur.views import RoundView

LEVELS = (*STYLES, "hard")

_NETWORK = shipped()  # on import, so that the first move keeps to its budget too
_REPEATABLE_SECONDS = 0.15
_MOVES_APPRAISED = 4
_DECK_SIZES, _WIDEST_GAPS = (8, 30), (0.16, 0.04)
"""A move that the network puts further behind is not worth searching. It errs most at the end."""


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
    if level in STYLES:
        return move_of(STYLES[level].choose(round_, policy.options(_NETWORK, round_), chance))
    options, solution = _first_opinion(worlds, allowance)
    if solution.wins.any():
        wins = options.only(solution.wins)
        return move_of(wins.actions[wins.values[:, 1].argmax()])
    options = options.only(np.isin(options.actions, policy.allowed(round_)[1]))
    behind = policy.shortfall(options.round, options.values[:, 0])
    options = options.only(behind <= np.interp(view.deck_size, _DECK_SIZES, _WIDEST_GAPS))
    if len(options.actions) > 1:
        pinned = np.zeros(len(options.actions), bool)
        options = solution.correct(search(worlds, options, pinned, 1, allowance))
    return move_of(options.actions[policy.ranks(options.values).argmin()])


def appraise(
    view: RoundView, rng: Random, budget: float, include: Move | None = None, *, timed: bool = True
) -> list[tuple[Move, float]]:
    """The best few moves, and `include`, best first, with the mover's chance of the round.

    The chances suppose that both sides play well from here on. Unless `timed`, a busy machine
    takes longer and gives the same answer.
    """
    allowance = Budget(budget, timed=timed)
    _, worlds = _begin(view, rng)
    if include is not None and include not in view.legal_moves():
        raise ValueError(f"`{include}` is not a legal move in this position.")
    asked = [] if include is None else [action_of(include, view.market.count(Card.CAMEL))]
    options, solution = _first_opinion(worlds, allowance)
    pinned = np.isin(options.actions, asked) | solution.wins
    options = search(worlds, options, pinned, _MOVES_APPRAISED, allowance)
    _, actions, values = solution.correct(options)
    wins = np.isin(actions, solution.actions[solution.wins])
    order = np.lexsort((-values[:, 1], -values[:, 0], ~wins))
    shown = (n for place, n in enumerate(order) if place < _MOVES_APPRAISED or actions[n] in asked)
    return [(move_of(actions[n]), float(values[n, 0])) for n in shown]


def compare(view: RoundView, moves: Sequence[Move], rng: Random, budget: float) -> list[float]:
    """The chances of these legal moves, with the whole budget spent on them and no clock."""
    allowance = Budget(budget, timed=False)
    _, worlds = _begin(view, rng)
    options, solution = _first_opinion(worlds, allowance)
    asked = [action_of(move, view.market.count(Card.CAMEL)) for move in moves]
    options = options.only(np.array([options.actions.tolist().index(each) for each in asked]))
    options = search(worlds, options, np.ones(len(moves), bool), 1, allowance)
    # A partial guarantee counts the rival's possible hands, while the search reads their moves.
    # Raising one move to its guarantee would put the two on different scales.
    settled = solution._replace(least=solution.least * (solution.exact | solution.wins))
    return [float(chance) for chance in settled.correct(options).values[:, 0]]


def _first_opinion(worlds: Worlds, allowance: Budget) -> tuple[Candidates, Solution]:
    """Every legal move as the network values it, and what can be proved of them."""
    round_ = worlds.sample(1)  # the network is told how many cards are hidden, though not which
    legal = legal_actions(round_["market"], round_["mover"]["held"])
    options = policy.judged(_NETWORK, round_, *legal, breadth=np.inf)
    solution = solve(worlds, options, allowance)
    return solution.correct(options), solution


def _begin(view: RoundView, rng: Random) -> tuple[np.random.Generator, Worlds]:
    if view.result is not None:
        raise ValueError("The round is over, so there is no move to make.")
    if view.seat != view.to_move:
        raise ValueError(f"This is not the view of seat {view.to_move}, whose turn it is.")
    chance = np.random.default_rng(rng.getrandbits(128))
    return chance, Worlds(view, chance)
