"""Jaipur as a host sees it: the rules, joined to the computer player."""

from random import Random

from engine.game import Game
from engine.jaipur import computer
from engine.jaipur.match import SEALS_TO_WIN, MatchState
from engine.jaipur.moves import Move, read_move
from engine.jaipur.views import MatchView


def _choose(view: MatchView, level: str, rng: Random, budget: float) -> Move:
    # The package loads on first use, so only the process that thinks pays for NumPy and weights.
    return computer.choose_move(view.round, level, rng, budget)


JAIPUR = Game(
    name="jaipur",
    rules_version=1,
    seats=range(2, 3),
    options={"herds": ("hidden", "open"), "length": tuple(SEALS_TO_WIN)},
    start=MatchState.start,
    read=read_move,
    choose=_choose,
    think_seconds=1.0,
    live_seconds=180,
)


def daily_move(view: MatchView, seed: bytes) -> Move:
    """The daily deal's opponent: always the same for this view and seed, in about 0.2 s."""
    return computer.repeatable_move(view.round, seed)


def margin(view: MatchView, seat: int) -> int:
    """By how many rupees a seat is ahead over the rounds that have been scored."""
    return sum(result.rupees[seat] - result.rupees[1 - seat] for result in view.results)
