"""What the computer's benchmarks share: a command line of named rows, and intervals."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from statistics import fmean, stdev
from time import process_time

from engine.jaipur.computer import budget

Rows = dict[str, tuple[Callable[[int], Iterator[str]], int]]
"""By name: what measures so many rounds, and their usual number."""

Z_95 = 1.96


def rate(wins: float, count: int) -> str:
    """A percentage, with Wilson's 95% interval."""
    centre = (wins + Z_95**2 / 2) / (count + Z_95**2)
    spread = Z_95 * sqrt(wins * (count - wins) / count + Z_95**2 / 4) / (count + Z_95**2)
    return f"{wins / count:.1%} ({centre - spread:.1%} to {centre + spread:.1%})"


def mean(shares: Sequence[float]) -> str:
    """A mean percentage, with its 95% interval."""
    centre, spread = fmean(shares), Z_95 * stdev(shares) / sqrt(len(shares))
    return f"{centre:.1%} ({centre - spread:.1%} to {centre + spread:.1%})"


def run(module: str, description: str | None, rows: Rows) -> None:
    parser = argparse.ArgumentParser(prog=f"python -m {module}", description=description)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(rows)}")
    parser.add_argument("--rounds", type=int, help="in place of each row's own number")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.rows if name not in rows]:
        parser.error(f"there is no row {unknown[0]!r}; the rows are {', '.join(rows)}")
    if arguments.rounds is not None and arguments.rounds < 2:
        parser.error("--rounds must be at least 2")
    budget.perf_counter = process_time  # so that waiting for a busy machine weakens nobody
    for name in arguments.rows or rows:
        measure, rounds = rows[name]
        for line in measure(arguments.rounds or rounds):
            print(f"{name}: {line}", flush=True)
