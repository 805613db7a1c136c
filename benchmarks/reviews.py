"""Whether a Jaipur review tells the truth: `python -m benchmarks.reviews [ROW ...]`.

Set OPENBLAS_NUM_THREADS=1, as the bot does for its worker.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from random import Random
from statistics import correlation, fmean
from time import process_time

from benchmarks.rows import Rows, mean, rate, run
from cogs.jaipur.review import MOVE_SECONDS
from engine.jaipur import coach, puzzles
from engine.jaipur.computer import LEVELS, appraise, player
from engine.jaipur.computer.budget import Budget
from engine.jaipur.computer.luck import luck_of
from engine.jaipur.match import MatchState
from engine.jaipur.reasons import reason
from engine.jaipur.review import Review
from tests.engine.jaipur.players import deal, level, positions
from tests.render.jaipur import hint_checks
from training.puzzles import only_win

APPRAISALS_PER_ROUND = 3
POINT = 0.01

# None of these heeds the clock, so a slow machine gives the same figures.
PLAYERS = {
    "hints": lambda view, rng: appraise(view, rng, 0.3, timed=False)[0][0],
    "hard": lambda view, rng: player._choose(view, "hard", rng, Budget(0.02, timed=False)),
    "normal": level("normal"),
    "easy": level("easy"),
}


def played(name: str, players: list) -> tuple[list[coach.Decision], float]:
    """A round's decisions, and its result for seat 0."""
    *before, end = positions(deal(name), players, Random(name))
    decisions = [
        coach.Decision(MatchState(b"", (r,)), turn.move)
        for r, turn in zip(before, end.history, strict=True)
    ]
    return decisions, {0: 1, None: 0.5}.get(end.result.winner, 0)


def accuracy(rounds: int) -> Iterator[str]:
    """Each level against each other, by a review's first look."""
    pairs, marks, ranked = list(combinations(LEVELS, 2)), defaultdict(list), defaultdict(list)
    for number in range(rounds):
        weaker, stronger = pair = pairs[number % len(pairs)]
        levels = pair[::-1] if number % 2 else pair
        decisions, _ = played(f"accuracy {number}", [level(each, 0.02) for each in levels])
        review = Review(tuple(coach.judge(decisions, MOVE_SECONDS)))
        for seat, name in enumerate(levels):
            marks[name].append(review.accuracy(seat))
        ranked[pair].append(marks[stronger][-1] > marks[weaker][-1])
    for name, shares in marks.items():
        yield f"{name}: {mean(shares)} in {len(shares)} rounds"
    for (weaker, stronger), right in ranked.items():
        yield f"{stronger} above {weaker} in {sum(right)} of {len(right)} rounds"


@cache
def reviewed(pair: tuple[str, str], number: int) -> tuple[dict[str, list], float, float]:
    """Each player's listed mistakes with their views, and the CPU seconds of the two looks."""
    names = pair[::-1] if number % 2 else pair
    made, _ = played(f"mistakes {number}", [PLAYERS[name] for name in names])
    began = process_time()
    review = Review(tuple(coach.judge(made, MOVE_SECONDS)))
    judged = process_time()
    for seat in (0, 1):
        review = coach.confirm(made, review, seat, MOVE_SECONDS)
    listed = {
        name: [(made[move.turn].view, move) for move in review.mistakes(seat)]
        for seat, name in enumerate(names)
    }
    return listed, judged - began, process_time() - judged


def mistakes(rounds: int) -> Iterator[str]:
    """Who is blamed, and whether a look with ten times the work, and other chance, agrees."""
    for pair, checked in ((("hints", "hard"), "hard"), (("normal", "easy"), "normal")):
        listed, first, second = zip(*(reviewed(pair, n) for n in range(rounds)), strict=True)
        for name in pair:
            yield f"{name}: blamed in {sum(bool(each[name]) for each in listed)} of {rounds} rounds"
        costs = [cost_on_a_long_look(*each) for found in listed for each in found[checked]]
        real = sum(cost >= POINT for cost in costs)
        yield f"{checked}: {real} of {len(costs)} listed moves still cost a point"
        yield f"{' against '.join(pair)}: second looks add {sum(second) / sum(first):.0%} of CPU"


def cost_on_a_long_look(view, move) -> float:
    chances = dict(appraise(view, Random("long"), 10 * MOVE_SECONDS, move.played, timed=False))
    return max(chances.values()) - chances[move.played]


def reasons(rounds: int) -> Iterator[str]:
    """The share of listed mistakes that come with a reason."""
    for name in (pair := ("normal", "easy")):
        found = [
            reason(view, (move.best, move.best_chance), (move.played, move.chance))
            for number in range(rounds)
            for view, move in reviewed(pair, number)[0][name]
        ]
        faults = Counter(each.fault.name.lower() for each in found if each)
        yield f"{name}: {rate(faults.total(), len(found))} of {len(found)}; {dict(faults)}"


def hints(rounds: int) -> Iterator[str]:
    """A hint at every turn of some rounds, with each sentence checked against the table."""
    every = [each for number in range(rounds) for each in hint_checks.hinted(number, MOVE_SECONDS)]
    sentences = sum(bool(move.sentence) for listed in every for move in listed)
    untrue = [each for listed in every for each in hint_checks.untrue(listed)]
    clear = [hint_checks.is_explained(listed) for listed in every if hint_checks.is_clear(listed)]
    yield f"{len(untrue)} of {sentences} sentences in {len(every)} hints are untrue {untrue[:5]}"
    yield f"{rate(sum(clear), len(clear))} of {len(clear)} clear choices have a reason"


def proofs(most: int) -> Iterator[str]:
    """Every puzzle, proved again with other chance than that which found it."""
    every = [puzzles.Puzzle.read(line) for line in puzzles.shipped()[:most]]
    shown_won = (each for each in every if each.won.winner == each.seat)
    right = sum(only_win(each.view, Random("proof")) == each.answer for each in shown_won)
    later = sum(not each.view.ends_round(each.answer) for each in every)
    yield f"{right} of {len(every)} have their answer as the only win; {later} win on a later turn"
    tries = [(each, move) for each in every for move in each.view.legal_moves()]
    ends = [(each.seat, each.refutation(move)) for each, move in tries if move != each.answer]
    refuted = sum(not end.result or end.result.winner != seat for seat, end in ends)
    yield f"{refuted} of {len(ends)} wrong moves are shown to fail"


def luck(rounds: int) -> Iterator[str]:
    """Seat 0's luck, between equals and against a weaker player."""
    for levels in (("hard", "hard"), ("hard", "easy")):
        lucks, results = [], []
        for number in range(rounds):
            decisions, result = played(f"luck {number}", [level(each, 0) for each in levels])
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
        decisions, result = played(f"calibration {number}", [level("hard", 0)] * 2)
        for decision in Random(number).sample(decisions, APPRAISALS_PER_ROUND):
            view, move = decision.view, decision.played
            chance = dict(coach.advise(view, move, MOVE_SECONDS))[move]
            tenths[min(int(chance * 10), 9)].append((chance, abs(view.to_move - result)))
    for tenth in filter(None, tenths):
        shown, wins = zip(*tenth, strict=True)
        yield f"shown {fmean(shown):.1%}, won {rate(sum(wins), len(wins))} of {len(wins)}"


ROWS: Rows = {
    "accuracy": (accuracy, 60),
    "mistakes": (mistakes, 40),
    "reasons": (reasons, 40),
    "hints": (hints, 60),
    "puzzles": (proofs, 1000),
    "luck": (luck, 400),
    "calibration": (calibration, 3000),
}

if __name__ == "__main__":
    run("benchmarks.reviews", __doc__, ROWS)
