"""Hints and reviews: the computer's opinion of a move, from what its player could know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from engine.jaipur.moves import Move
from engine.jaipur.views import RoundView
from engine.log import Position


@dataclass(frozen=True, slots=True)
class Decision:
    round_number: int
    view: RoundView
    played: Move


@dataclass(frozen=True, slots=True)
class Judgement:
    """Chances are the mover's, of winning the round."""

    round_number: int
    turn: int
    """Counted from 0 within the round."""
    seat: int
    played: Move
    chance: float
    best: Move
    best_chance: float

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance


def advise(view: RoundView, played: Move | None, budget: float) -> list[tuple[Move, float]]:
    """The best few moves and their chances, with `played` among them."""
    # Imported here so that only the process that thinks pays for NumPy and the weights.
    from engine.jaipur.computer import appraise

    return appraise(view, Random(len(view.history)), budget, played)


def decisions(opening: Position, final: Position) -> Iterator[Decision]:
    position = opening
    for entry in final.log:
        before, position = position, position.after(entry)
        if position.state.turn > before.state.turn:
            view = before.state.view(entry.seat)
            yield Decision(view.round_number, view.round, position.game.read(entry.move))


def judge(batch: Sequence[Decision], budget: float) -> list[Judgement]:
    judgements = []
    for decision in batch:
        view, played = decision.view, decision.played
        chances = advise(view, played, budget / len(batch))
        where = (decision.round_number, len(view.history), view.to_move)
        judgements.append(Judgement(*where, played, dict(chances)[played], *chances[0]))
    return judgements
