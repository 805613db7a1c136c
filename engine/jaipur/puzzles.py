"""Positions in which exactly one move is proved to win the round, easiest first.

`python -m training.puzzles` writes the file. A line holds a deal's number, the moves up to the
position and the moves of a win, each as its place among the legal moves: `7: 0 12 3 | 2 5 1`.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from engine.jaipur.match import MatchState
from engine.jaipur.moves import Move
from engine.jaipur.views import RoundView

FILE = Path(__file__).with_name("puzzles.txt")


@dataclass(frozen=True, slots=True)
class Puzzle:
    start: MatchState
    won: MatchState
    """After the answer and, unless that ends it, the rival's best reply and the last move."""

    @classmethod
    def read(cls, line: str) -> Self:
        number, _, moves = line.partition(":")
        before, win = (map(int, part.split()) for part in moves.split("|"))
        start = _after(deal(int(number)), before)
        return cls(start, _after(start, win))

    @property
    def seat(self) -> int:
        return self.start.waiting_for[0]

    @property
    def view(self) -> RoundView:
        return self.start.view(self.seat).round

    @property
    def answer(self) -> Move:
        return self.won.rounds[0].history[self.start.turn].move

    @property
    def rival_rupees(self) -> tuple[int, int]:
        """The least and the most that the rival can have, given the solver's own bonus tokens."""
        view = self.view
        rival = view.traders[1 - self.seat]
        least = most = rival.goods_rupees
        for size, count in Counter(rival.bonus_sizes).items():
            unseen = view.unseen_bonuses(size)
            least, most = least + sum(unseen[:count]), most + sum(unseen[-count:])
        return least, most


@cache
def shipped() -> list[str]:
    return FILE.read_text("ascii").splitlines()


def deal(number: int) -> MatchState:
    """With open herds, since a proof counts the rival's camels, as any player could."""
    return MatchState.start(b"puzzle %d" % number, 2, {"herds": "open", "length": "round"})


def _after(state: MatchState, places: Iterable[int]) -> MatchState:
    for place in places:
        (seat,) = state.waiting_for
        state = state.play(seat, state.legal_moves(seat)[place])
    return state
