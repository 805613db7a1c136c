"""What a move's pictures cost, in CPU time and bytes: `python -m benchmarks.pictures`."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from engine.jaipur.game import JAIPUR
from engine.jaipur.match import MatchState
from engine.jaipur.moves import Exchange
from render.canvas import hurrying
from render.charts import draw_ratings
from render.jaipur.chart import draw_chances
from render.jaipur.hand import draw_hand
from render.jaipur.sheet import draw_sheet
from render.jaipur.table import draw_table

MATCHES = 4


def positions(rng: Random) -> Iterator[MatchState]:
    match = JAIPUR.start(rng.randbytes(32), 2, JAIPUR.with_defaults({}))
    yield match
    while match.winner is None:
        (seat,) = match.waiting_for
        # Exchanges outnumber the other moves, and would stall the round.
        moves = [move for move in match.legal_moves(seat) if not isinstance(move, Exchange)]
        match = match.play(seat, rng.choice(moves or match.legal_moves(seat)))
        yield match


def whole_move(match: MatchState) -> list[bytes]:
    """Only the mover's hand changes."""
    return [draw_table(match.view(None)), hand(match)]


def hand(match: MatchState) -> bytes:
    return draw_hand(match.view(0).round.traders[0], 0)


def report(name: str, jobs: Sequence[Callable[[], bytes | list[bytes]]]) -> None:
    times, sizes = [], []
    for job in jobs:
        start = time.process_time()
        files = job()
        times.append(1000 * (time.process_time() - start))
        sizes.append(len(files) if isinstance(files, bytes) else sum(map(len, files)))
    slow = sorted(times)[int(0.95 * len(times))]
    kilobytes = statistics.mean(sizes) / 1000
    print(f"{name:22}{statistics.median(times):10.1f}{slow:10.1f}{kilobytes:12.1f}")


def main() -> None:
    rng = Random(0)
    played = [match for _ in range(MATCHES) for match in positions(rng)]
    results = [result for match in played if match.outcome for result in match.reveal().results]
    chances = [[rng.random() for _ in range(60)] for _ in range(3)]
    ratings = [rng.gauss(1500, 40) for _ in range(200)]

    print(f"{'':22}{'median ms':>10}{'p95 ms':>10}{'mean kB':>12}")
    report("first move (cold)", [partial(whole_move, played[0])])
    for hurry, kind in ((False, "WebP"), (True, "JPEG")):
        with hurrying(hurry):
            report(f"table, {kind}", [partial(draw_table, each.view(None)) for each in played])
            report(f"hand, {kind}", [partial(hand, match) for match in played])
    report("score sheet", [partial(draw_sheet, result, 1, (1, 0)) for result in results * 4])
    report("chances chart", [partial(draw_chances, chances, ())] * 21)
    report("ratings chart", [partial(draw_ratings, ratings)] * 21)


if __name__ == "__main__":
    main()
