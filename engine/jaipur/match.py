"""A match: rounds dealt from one seed until someone holds enough seals."""

from dataclasses import dataclass, field, replace
from typing import Self

from engine.errors import IllegalMove
from engine.game import Options, Outcome
from engine.jaipur.cards import BONUSES, DECK
from engine.jaipur.moves import Move, Sell
from engine.jaipur.round import Round
from engine.jaipur.views import MatchView, RoundView
from engine.shuffle import shuffled

SEALS_TO_WIN = {"match": 2, "round": 1}
"""By the `length` option."""
TURNS_TO_COUNT = 10


@dataclass(frozen=True, slots=True)
class MatchState:
    seed: bytes = field(repr=False)
    rounds: tuple[Round, ...]
    conceded_by: int | None = None
    seals_to_win: int = SEALS_TO_WIN["match"]

    @classmethod
    def start(cls, seed: bytes, seats: int, options: Options) -> Self:
        starter = shuffled(range(seats), seed, "starter")[0]
        first = _deal(seed, 1, starter, open_herds=options["herds"] == "open")
        return cls(seed, (first,), seals_to_win=SEALS_TO_WIN[str(options["length"])])

    @property
    def turn(self) -> int:
        return sum(len(round_.history) for round_ in self.rounds)

    @property
    def waiting_for(self) -> tuple[int, ...]:
        return (self.rounds[-1].to_move,) if self.winner is None else ()

    @property
    def points(self) -> tuple[int, int]:
        """Each player's seals. Conceding hands over the seal of the round in play."""
        winners = [round_.result.winner for round_ in self.rounds if round_.result]
        if self.conceded_by is not None and self.under_way:
            winners.append(1 - self.conceded_by)
        return winners.count(0), winners.count(1)

    @property
    def under_way(self) -> bool:
        return self.turn >= TURNS_TO_COUNT

    @property
    def winner(self) -> int | None:
        if self.conceded_by is not None:
            return 1 - self.conceded_by
        return self.points.index(self.seals_to_win) if self.seals_to_win in self.points else None

    @property
    def outcome(self) -> Outcome | None:
        if self.winner is None:
            return None
        return Outcome(
            places=(1, 2) if self.winner == 0 else (2, 1),
            feats=(self._feats(0), self._feats(1)),
            totals=(self._rupees(0), self._rupees(1)),
        )

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        return self.rounds[-1].legal_moves() if seat in self.waiting_for else ()

    def routine_move(self, seat: int) -> None:
        return None

    def play(self, seat: int, move: Move) -> Self:
        if self.winner is not None:
            raise IllegalMove("The match is over.")
        if seat not in self.waiting_for:
            raise IllegalMove("It is not your turn. Wait for your opponent's move.")
        round_ = self.rounds[-1].play(move)
        played = replace(self, rounds=(*self.rounds[:-1], round_))
        if round_.result is None or played.winner is not None:
            return played
        winner = round_.result.winner
        starter = 1 - (round_.starter if winner is None else winner)
        dealt = _deal(self.seed, len(self.rounds) + 1, starter, open_herds=round_.open_herds)
        return replace(played, rounds=(*played.rounds, dealt))

    def leave(self, seat: int) -> Self:
        return replace(self, conceded_by=seat)

    def view(self, seat: int | None) -> MatchView:
        return self._view([round_.view(seat) for round_ in self.rounds])

    def reveal(self) -> MatchView:
        return self._view([round_.reveal() for round_ in self.rounds])

    def _view(self, rounds: list[RoundView]) -> MatchView:
        *earlier, latest = rounds
        return MatchView(latest, tuple(earlier), self.points, self.winner, self.seals_to_win)

    def _rupees(self, seat: int) -> int:
        """A round that was given up counts as far as it went, so resigning hides no deficit."""
        return sum(round_.reveal().traders[seat].known_rupees for round_ in self.rounds)

    def _feats(self, seat: int) -> dict[str, int]:
        rounds = [round_.result.rupees[seat] for round_ in self.rounds if round_.result]
        sales = [
            turn.rupees
            for round_ in self.rounds
            for turn in round_.history
            if turn.seat == seat and isinstance(turn.move, Sell)
        ]
        return {name: max(all_) for name, all_ in (("round", rounds), ("sale", sales)) if all_}


def _deal(seed: bytes, number: int, starter: int, *, open_herds: bool) -> Round:
    return Round.deal(
        shuffled(DECK, seed, f"round {number} deck"),
        {size: shuffled(BONUSES[size], seed, f"round {number} bonus {size}") for size in BONUSES},
        starter=starter,
        open_herds=open_herds,
    )
