"""Whether a Jaipur review tells the truth: `python -m benchmarks.reviews [ROW ...]`.

Set OPENBLAS_NUM_THREADS=1, as the bot does for its worker.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from random import Random
from statistics import correlation, fmean

from benchmarks.rows import Rows, mean, rate, run
from cogs.jaipur.review import MOVE_SECONDS
from engine.jaipur import coach
from engine.jaipur.computer import LEVELS
from engine.jaipur.computer.luck import luck_of
from engine.jaipur.review import Review
from tests.engine.jaipur.players import deal, level, positions

APPRAISALS_PER_ROUND = 3


def played(name: str, levels: tuple[str, ...], budget: float) -> tuple[list[coach.Decision], float]:
    """A round's decisions, and its result for seat 0."""
    *before, end = positions(deal(name), [level(each, budget) for each in levels], Random(name))
    decisions = [
        coach.Decision(1, r, turn.move) for r, turn in zip(before, end.history, strict=True)
    ]
    return decisions, {0: 1, None: 0.5}.get(end.result.winner, 0)


def accuracy(rounds: int) -> Iterator[str]:
    """Each level against each other, reviewed as the bot does."""
    pairs, marks, ranked = list(combinations(LEVELS, 2)), defaultdict(list), defaultdict(list)
    for number in range(rounds):
        weaker, stronger = pair = pairs[number % len(pairs)]
        levels = pair[::-1] if number % 2 else pair
        decisions, _ = played(f"accuracy {number}", levels, 0.02)
        review = Review(tuple(coach.judge(decisions, MOVE_SECONDS * len(decisions))))
        for seat, name in enumerate(levels):
            marks[name].append(review.accuracy(seat))
        ranked[pair].append(marks[stronger][-1] > marks[weaker][-1])
    for name, shares in marks.items():
        yield f"{name}: {mean(shares)} in {len(shares)} rounds"
    for (weaker, stronger), right in ranked.items():
        yield f"{stronger} above {weaker} in {sum(right)} of {len(right)} rounds"


def luck(rounds: int) -> Iterator[str]:
    """Seat 0's luck, between equals and against a weaker player."""
    for levels in (("hard", "hard"), ("hard", "easy")):
        lucks, results = [], []
        for number in range(rounds):
            decisions, result = played(f"luck {number}", levels, 0)
            lucks.append(
                sum((-1) ** d.round.to_move * luck_of(d.round, d.played) for d in decisions)
            )
            results.append(result)
        yield (
            f"{' against '.join(levels)}: {mean(lucks)} in {rounds} rounds, "
            f"correlation with winning {correlation(lucks, results):.2f}"
        )


def calibration(rounds: int) -> Iterator[str]:
    """The chances that a review shows for moves made, beside how often those movers won."""
    tenths: list[list[tuple[float, float]]] = [[] for _ in range(10)]
    for number in range(rounds):
        # The network alone, which plays thousands of rounds quickly.
        decisions, result = played(f"calibration {number}", ("hard", "hard"), 0)
        for decision in Random(number).sample(decisions, APPRAISALS_PER_ROUND):
            view, move = decision.view, decision.played
            chance = dict(coach.advise(view, move, MOVE_SECONDS))[move]
            tenths[min(int(chance * 10), 9)].append((chance, abs(view.to_move - result)))
    for tenth in filter(None, tenths):
        shown, wins = zip(*tenth, strict=True)
        yield f"shown {fmean(shown):.1%}, won {rate(sum(wins), len(wins))} of {len(wins)}"


ROWS: Rows = {
    "accuracy": (accuracy, 60),
    "luck": (luck, 400),
    "calibration": (calibration, 3000),
}

if __name__ == "__main__":
    run("benchmarks.reviews", __doc__, ROWS)
