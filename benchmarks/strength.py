"""How strong the Jaipur computer is: `python -m benchmarks.strength [ROW ...]`.

Single rounds, each deal played from both seats. The engine deals them from seeds of its own,
which training never uses. Set OPENBLAS_NUM_THREADS=1, as the bot does for its worker.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, quantiles
from time import perf_counter

from benchmarks.yardsticks import greedy, tree_search
from engine.jaipur import Round
from engine.jaipur.computer import appraise, choose_move
from engine.jaipur.match import JAIPUR
from engine.jaipur.moves import Move
from engine.jaipur.views import RoundView

Player = Callable[[RoundView, Random], Move]

Z_95 = 1.96
REVIEW_BUDGET = 0.1
APPRAISALS_PER_ROUND = 2


def level(name: str, budget: float = 0.1) -> Player:
    return lambda view, rng: choose_move(view, name, rng, budget)


@dataclass(slots=True)
class Timed:
    player: Player
    seconds: list[float] = field(default_factory=list)

    def __call__(self, view: RoundView, rng: Random) -> Move:
        start = perf_counter()
        move = self.player(view, rng)
        self.seconds.append(perf_counter() - start)
        return move


def deal(name: str) -> Round:
    return JAIPUR.start(f"strength {name}".encode(), 2, JAIPUR.with_defaults({})).rounds[0]


def positions(round_: Round, players: tuple[Player, Player], rng: Random) -> Iterator[Round]:
    """The round before each move, and as it ends."""
    yield round_
    while not round_.result:
        round_ = round_.play(players[round_.to_move](round_.view(round_.to_move), rng))
        yield round_


def rate(wins: float, count: int) -> str:
    """A percentage, with Wilson's 95% interval."""
    centre = (wins + Z_95**2 / 2) / (count + Z_95**2)
    spread = Z_95 * sqrt(wins * (count - wins) / count + Z_95**2 / 4) / (count + Z_95**2)
    return f"{wins / count:.1%} ({centre - spread:.1%} to {centre + spread:.1%})"


def duel(player: Player, opponent: Player, rounds: int) -> Iterator[str]:
    timed, wins, margins = Timed(player), 0, []
    for number in range(rounds):
        deal_number, seat = divmod(number, 2)
        players = (opponent, timed) if seat else (timed, opponent)
        *_, end = positions(deal(f"duel {deal_number}"), players, Random(number))
        assert end.result is not None
        wins += end.result.winner == seat
        margins.append(end.result.rupees[seat] - end.result.rupees[1 - seat])
    yield f"won {wins} of {rounds}, {rate(wins, rounds)}, by {fmean(margins):+.1f} rupees"
    mean, slow = fmean(timed.seconds), quantiles(timed.seconds, n=100)[-1]
    yield f"{mean * 1000:.1f} ms a move; 99% within {slow * 1000:.1f} ms"


def calibration(rounds: int) -> Iterator[str]:
    """The chances that a review shows for moves made, beside how often those movers won."""
    tenths: list[list[tuple[float, float]]] = [[] for _ in range(10)]
    player = level("hard", 0)  # the network alone, which plays thousands of rounds quickly
    for number in range(rounds):
        rng = Random(number)
        *before, end = positions(deal(f"calibration {number}"), (player, player), rng)
        assert end.result is not None
        for round_ in rng.sample(before, APPRAISALS_PER_ROUND):
            seat, move = round_.to_move, end.history[len(round_.history)].move
            chance = dict(appraise(round_.view(seat), rng, REVIEW_BUDGET, move))[move]
            won = {seat: 1, None: 0.5}.get(end.result.winner, 0)
            tenths[min(int(chance * 10), 9)].append((chance, won))
    for tenth in filter(None, tenths):
        shown, wins = zip(*tenth, strict=True)
        yield f"shown {fmean(shown):.1%}, won {rate(sum(wins), len(wins))} of {len(wins)}"


ROWS: dict[str, tuple[Callable[[int], Iterator[str]], int]] = {
    "hard-greedy": (partial(duel, level("hard"), greedy), 400),
    "hard-10ms-greedy": (partial(duel, level("hard", 0.01), greedy), 1000),
    "hard-ismcts": (partial(duel, level("hard"), partial(tree_search, budget=0.1)), 200),
    "hard-normal": (partial(duel, level("hard"), level("normal")), 200),
    "normal-easy": (partial(duel, level("normal"), level("easy")), 400),
    "calibration": (calibration, 6000),  # fewer leave each tenth uncertain by 5 points
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}")
    parser.add_argument("--rounds", type=int, help="in place of each row's own number")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.rows if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]!r}; the rows are {', '.join(ROWS)}")
    if arguments.rounds is not None and arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    for name in arguments.rows or ROWS:
        measure, rounds = ROWS[name]
        for line in measure(arguments.rounds or rounds):
            print(f"{name}: {line}", flush=True)


if __name__ == "__main__":
    main()
