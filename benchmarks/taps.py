"""How many taps a move takes on a real hand's controls: `python -m benchmarks.taps`.

A button is one tap, and a menu with one choice is two. The moves are those that the computer makes.
"""

import argparse
from collections import defaultdict
from itertools import pairwise
from random import Random
from statistics import mean

from engine.jaipur.moves import Exchange, Sell
from tests.engine.jaipur.players import deal, level, positions
from tests.taps import fewest_taps, seen_by

KINDS = {Exchange: "exchanges", Sell: "sales"}
TARGETS = {"exchanges": 4, "all moves": 2}


def taps_by_kind(name: str, rounds: int) -> dict[str, list[int]]:
    taps = defaultdict(list)
    for number in range(rounds):
        played = positions(deal(f"taps {number}"), [level(name)] * 2, Random(number))
        for before, after in pairwise(played):
            move = after.history[-1].move
            count = fewest_taps(seen_by(before.to_move, before))[move]
            taps[KINDS.get(type(move), "takes")].append(count)
            taps["all moves"].append(count)
    return taps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10, help="for each level")
    rounds = parser.parse_args().rounds
    print(f"{'':20}{'moves':>7}{'mean taps':>11}{'most':>6}{'target':>8}")
    for name in ("normal", "hard"):
        for kind, taps in sorted(taps_by_kind(name, rounds).items()):
            target = TARGETS.get(kind, "")
            print(f"{name:8}{kind:12}{len(taps):7}{mean(taps):11.2f}{max(taps):6}{target:>8}")


if __name__ == "__main__":
    main()
