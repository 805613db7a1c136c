"""What a review found: a judgement of every move, and what they say about each player."""

import json
from dataclasses import dataclass, fields
from itertools import groupby, pairwise
from math import exp
from typing import Any, Self

from engine.jaipur.moves import Move, read_move

COSTLY = 0.03
"""A smaller cost than this is within the computer's own error."""
MOST_LISTED = 3

_COST_SCALE = 0.05
_LEAST_WEIGHT = 0.01


@dataclass(frozen=True, slots=True)
class Judgement:
    """One move. Chances are the mover's, of winning the round, on what they could know."""

    round_number: int
    turn: int
    """Counted from 0 within the round."""
    seat: int
    played: Move
    chance: float
    best: Move
    best_chance: float
    luck: float
    """What the draw added to the chance. A round's first move also answers for the deal."""
    result: float | None
    """If the move ended the round: 1 for a win, 0 for a loss and a half for a tie."""

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance


@dataclass(frozen=True, slots=True)
class Review:
    judgements: tuple[Judgement, ...]
    """Every move of the match, in order. There are at least two."""

    @property
    def counted(self) -> tuple[Judgement, ...]:
        """Without a last round that was given up before both players had moved in it."""
        return self.judgements if self.judgements[-1].turn else self.judgements[:-1]

    @property
    def chances(self) -> tuple[tuple[float, ...], ...]:
        """For each round, seat 0's chance at the deal and after each move."""
        rounds = groupby(self.counted, lambda move: move.round_number)
        return tuple(_chances(list(moves)) for _, moves in rounds)

    def mistakes(self, seat: int) -> list[Judgement]:
        """A seat's few costliest moves, as they were played."""
        costly = [move for move in self.counted if move.seat == seat and move.cost >= COSTLY]
        worst: dict[tuple[int, int], Judgement] = {}
        for move in sorted(costly, key=lambda move: -move.cost):
            # A chance that is passed up on two turns running is one lesson.
            beside = ((move.round_number, move.turn + step) for step in (-2, 2))
            if len(worst) < MOST_LISTED and worst.keys().isdisjoint(beside):
                worst[move.round_number, move.turn] = move
        return [worst[place] for place in sorted(worst)]

    def accuracy(self, seat: int) -> float:
        """From 0 to 1, which is the best move every time.

        A move counts for as much as the round was in doubt, since no move of a decided one costs.
        """
        moves = [move for move in self.counted if move.seat == seat]
        middles = [(move.chance + move.best_chance) / 2 for move in moves]
        weights = [max(middle * (1 - middle), _LEAST_WEIGHT) for middle in middles]
        marks = [w * exp(-move.cost / _COST_SCALE) for w, move in zip(weights, moves, strict=True)]
        return sum(marks) / sum(weights)

    def luck(self, seat: int) -> float:
        """The winning chance that deals and draws gave a seat, and cost the other, per round."""
        total = sum(move.luck if move.seat == seat else -move.luck for move in self.counted)
        return total / len(self.chances)

    def to_json(self) -> str:
        rows = [[getattr(move, f.name) for f in fields(move)] for move in self.judgements]
        return json.dumps({"moves": rows}, default=str, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(tuple(_judgement(*row) for row in json.loads(text)["moves"]))


def _judgement(*row: Any) -> Judgement:
    number, turn, seat, played, chance, best, *figures = row
    return Judgement(number, turn, seat, read_move(played), chance, read_move(best), *figures)


def _chances(moves: list[Judgement]) -> tuple[float, ...]:
    """Each point is the mean of both players' views, or the line would jump between the two."""

    def for_seat_0(move: Judgement, chance: float) -> float:
        return 1 - chance if move.seat else chance

    first, last = moves[0], moves[-1]
    between = (
        (for_seat_0(move, move.chance) + for_seat_0(reply, reply.best_chance)) / 2
        for move, reply in pairwise(moves)
    )
    end = last.chance if last.result is None else last.result
    return (for_seat_0(first, first.best_chance), *between, for_seat_0(last, end))
