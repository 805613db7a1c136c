"""Seeded races between computer drivers: none may stick. Reports length and wins by seat.

Run with `python -m benchmarks.races`.
"""

import argparse
import platform
from dataclasses import dataclass
from hashlib import sha256
from itertools import product
from random import Random
from statistics import mean, quantiles
from time import process_time

from engine.jodhpur.moves import Drive
from engine.jodhpur.race import JODHPUR, Race

MOST_MOVES = 1000  # above what 100 flips among four drivers can take


@dataclass(frozen=True, slots=True)
class Run:
    race: Race
    choices: int
    """Drives that a person would have been asked about."""


def run(number: int, seats: int, specials: bool) -> Run:
    seed = sha256(f"race {number} {seats} {specials}".encode()).digest()
    rng = Random(seed)
    race = Race.start(seed, seats, {"specials": specials})
    choices = 0
    for _ in range(MOST_MOVES):
        if race.outcome:
            return Run(race, choices)
        seat = rng.choice(race.waiting_for)
        move = JODHPUR.choose(race.view(seat), "normal", rng, 0)
        choices += isinstance(move, Drive) and race.routine_move(seat) is None
        race = race.play(seat, move)
    raise RuntimeError(f"race {number} with {seats} drivers, specials={specials}, is stuck")


def row(seats: int, specials: bool, runs: list[Run]) -> str:
    flips = [each.race.flips for each in runs]
    low, *_, high = quantiles(flips, n=20)
    winners = [each.race.road.order[0] for each in runs]
    cells = (
        seats,
        "on" if specials else "off",
        f"{mean(flips):.1f}",
        f"{low:.0f}–{high:.0f}",
        max(flips),
        f"{mean(each.race.deals == 1 for each in runs):.0%}",
        f"{1 + sum(each.choices for each in runs) / (seats * sum(flips)):.2f}",
        " / ".join(f"{100 * winners.count(seat) / len(runs):.0f}" for seat in range(seats)),
    )
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=10_000, help="in all (default: %(default)s)")
    tables = list(product((False, True), JODHPUR.seats))
    each = max(2, parser.parse_args().races // len(tables))
    print(
        "| Drivers | Specials | Mean flips | Middle 90% | Longest | One shuffle "
        "| Taps a flip | Wins by seat, % |"
    )
    print("|---" * 8 + "|")
    for specials, seats in tables:
        print(row(seats, specials, [run(number, seats, specials) for number in range(each)]))
    print(
        f"\n{each * len(tables):,} races, none stuck, in {process_time():.0f} s of CPU "
        f"(Python {platform.python_version()}, {platform.machine()})."
    )


if __name__ == "__main__":
    main()
