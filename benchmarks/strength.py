"""How strong the Jaipur computer is: `python -m benchmarks.strength [ROW ...]`.

Single rounds, each deal played from both seats. The engine deals them from seeds of its own,
which training never uses. Set OPENBLAS_NUM_THREADS=1, as the bot does for its worker.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from random import Random
from statistics import fmean, quantiles
from time import process_time

from benchmarks.rows import Rows, rate, run
from engine.jaipur.computer import appraise
from engine.jaipur.moves import Move
from engine.jaipur.views import RoundView
from tests.engine.jaipur.brute_force import immediate_wins
from tests.engine.jaipur.players import deal, greedy, level, own_view, positions

Player = Callable[[RoundView, Random], Move]

QUICK = 0.02
PROGRESS_ROUNDS = 100


@dataclass(slots=True)
class Timed:
    player: Player
    seconds: list[float] = field(default_factory=list)

    def __call__(self, view: RoundView, rng: Random) -> Move:
        start = process_time()
        move = self.player(view, rng)
        self.seconds.append(process_time() - start)
        return move

    def __str__(self) -> str:
        mean, slow = fmean(self.seconds), quantiles(self.seconds, n=100)[-1]
        return f"{mean * 1000:.1f} ms of CPU a move, 99% within {slow * 1000:.1f} ms"


def duel(player: Player, opponent: Player, rounds: int) -> Iterator[str]:
    timed, wins, margins = (Timed(player), Timed(opponent)), 0, []
    for number in range(rounds):
        deal_number, seat = divmod(number, 2)
        players = timed[::-1] if seat else timed
        *_, end = positions(deal(f"duel {deal_number}"), players, Random(number))
        wins += end.result.winner == seat
        margins.append(end.result.rupees[seat] - end.result.rupees[1 - seat])
        if (played := number + 1) == rounds or played % PROGRESS_ROUNDS == 0:
            yield f"won {wins} of {played}, {rate(wins, played)}, by {fmean(margins):+.1f} rupees"
    yield f"{timed[0]}; the opponent {timed[1]}"


def certain_wins(rounds: int) -> Iterator[str]:
    """Against greedy, the turns on which a move would end the round and surely win it."""
    taken, hinted = [], []
    for number in range(rounds):
        start, rng = deal(f"wins {number}"), Random(number)
        *before, end = positions(start, (level("hard", 0.01), greedy), rng)
        for round_, turn in zip(before, end.history, strict=True):
            if turn.seat == 0 and (wins := immediate_wins(round_)):
                taken.append(turn.move in wins)
                hinted.append(appraise(own_view(round_), rng, QUICK)[0][0] in wins)
    yield (
        f"of {len(taken)}, {taken.count(False)} passed up, "
        f"and {hinted.count(False)} not first in a hint"
    )


ROWS: Rows = {
    "hard-greedy": (partial(duel, level("hard", QUICK), greedy), 200),
    "hard-normal": (partial(duel, level("hard", QUICK), level("normal")), 200),
    "normal-easy": (partial(duel, level("normal"), level("easy")), 400),
    "certain-wins": (certain_wins, 200),
}

if __name__ == "__main__":
    run("benchmarks.strength", __doc__, ROWS)
