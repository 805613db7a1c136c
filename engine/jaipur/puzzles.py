"""Positions in which exactly one move is proved to win the round, easiest first.

`python -m training.puzzles` writes the file. A line holds a deal's number, the moves up to the
position and the moves of a win, each as its place among the legal moves: `7: 0 12 3 | 2 5 1`.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Self

from engine.jaipur.cards import BONUSES, goods_in, tidy, without
from engine.jaipur.match import MatchState
from engine.jaipur.moves import Exchange, Move
from engine.jaipur.round import Round, seated
from engine.jaipur.scoring import Bonus
from engine.jaipur.views import RoundView

FILE = Path(__file__).with_name("puzzles.txt")
_MOST_DEALS = 500
"""Every wrong move fails in about one deal in five or more, so a few are enough."""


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
    def at_once(self) -> bool:
        """Whether the win is due with this move, and not on the solver's next turn."""
        return self.view.ends_round(self.answer)

    @property
    def rival_bonuses(self) -> tuple[int, int]:
        """The least and the most that the rival's bonus tokens can be worth, given the solver's."""
        view, least, most = self.view, 0, 0
        for size, count in Counter(view.traders[1 - self.seat].bonus_sizes).items():
            unseen = view.unseen_bonuses(size)
            least, most = least + sum(unseen[:count]), most + sum(unseen[-count:])
        return least, most

    def refutation(self, tried: Move) -> Round:
        """One way in which a wrong move fails to win in time, as far as it goes.

        That is the move, the rival's reply, and then the solver's best way to end the round.
        """
        rng = Random(0)
        for _ in range(_MOST_DEALS):
            after = self._play(self._redealt(rng), tried)
            if after.result or self.at_once:
                return after
            rivals = after.view(after.to_move)
            plainest = sorted(
                after.legal_moves(), key=lambda m: (not rivals.ends_round(m), type(m) is Exchange)
            )
            for reply in plainest:
                end = self._finished(self._play(after, reply))
                if not end.result or end.result.winner != self.seat:
                    return end
        raise ValueError(f"`{tried}` wins this puzzle.")

    def _redealt(self, rng: Random) -> Round:
        """The position with the unseen cards shuffled, and the best unseen bonuses the rival's."""
        round_, view, seat = self.start.rounds[0], self.view, 1 - self.seat
        unseen = tuple(rng.sample(view.unseen(), len(view.unseen())))
        hidden = rng.sample(goods_in(unseen), len(unseen) - view.deck_size)
        stacks = {size: view.unseen_bonuses(size) for size in BONUSES}
        bonuses = tuple(Bonus(size, stacks[size].pop()) for size in view.traders[seat].bonus_sizes)
        hand = tidy([*view.known_goods(seat), *hidden])
        rival = replace(round_.traders[seat], hand=hand, bonuses=bonuses)
        return replace(
            round_,
            deck=without(unseen, hidden),
            traders=seated(seat, rival, round_.traders[self.seat]),
            bonus_stacks={size: tuple(stack) for size, stack in stacks.items()},
        )

    def _play(self, round_: Round, move: Move) -> Round:
        """The solver draws the lowest bonus that is left, and the rival the highest."""
        rivals = round_.to_move != self.seat
        stacks = {n: tuple(sorted(left, reverse=rivals)) for n, left in round_.bonus_stacks.items()}
        return replace(round_, bonus_stacks=stacks).play(move)

    def _finished(self, round_: Round) -> Round:
        """After the solver's best move that ends the round, if there is one."""

        def merit(end: Round) -> tuple[bool, int]:
            assert end.result
            rupees = end.result.rupees
            return end.result.winner == self.seat, rupees[self.seat] - rupees[1 - self.seat]

        endings = filter(round_.view(self.seat).ends_round, round_.legal_moves())
        return max((self._play(round_, move) for move in endings), key=merit, default=round_)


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
