"""Hints and reviews: the computer's opinion of a move, from what its player could know.

The computer is imported where it is used, so that only the process that thinks pays for NumPy
and the weights. Each function that thinks takes its budget, in seconds, last.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from engine.jaipur.match import MatchState
from engine.jaipur.moves import Move, read_move
from engine.jaipur.review import Judgement, Review
from engine.jaipur.round import Round
from engine.jaipur.views import RoundView
from engine.log import Position

_DECIMALS = 4  # enough for a chance, and it keeps a stored review small
_SECOND_LOOKS = (1.5, 4)
"""In times a move's first budget. The longer is for a cost that the shorter leaves `_UNSETTLED`."""
_UNSETTLED = (0.015, 0.08)


@dataclass(frozen=True, slots=True)
class Decision:
    before: MatchState
    """Secrets and all."""
    played: Move

    @property
    def round(self) -> Round:
        return self.before.rounds[-1]

    @property
    def view(self) -> RoundView:
        return self.round.view(self.round.to_move)


def advise(view: RoundView, played: Move | None, budget: float) -> list[tuple[Move, float]]:
    """The best few moves and their chances, with `played` among them.

    The clock never cuts the search short, since a review is kept and later compared with.
    """
    from engine.jaipur.computer import appraise

    return appraise(view, Random(len(view.history)), budget, played, timed=False)


def decisions(opening: Position, final: Position) -> list[Decision]:
    """Every move of a match, in the order of a review's judgements."""
    made, position = [], opening
    for entry in final.log:
        before, position = position.state, position.after(entry)
        assert isinstance(before, MatchState)
        if position.state.turn > before.turn:
            made.append(Decision(before, read_move(entry.move)))
    return made


def judge(batch: Sequence[Decision], budget: float) -> list[Judgement]:
    """A first look at these moves. `budget` is for each."""
    return [_judge(decision, budget) for decision in batch]


def confirm(made: Sequence[Decision], review: Review, seat: int, budget: float) -> Review:
    """The review once each of a seat's listed mistakes has stood up to a harder look.

    The costliest of many rough estimates are often just the roughest. `budget` is a move's first.
    """
    judged, confirmed = list(review.judgements), []
    while suspect := next((m for m in review.mistakes(seat) if m not in confirmed), None):
        number = judged.index(suspect)
        judged[number] = _look_again(made[number].view, suspect, budget)
        confirmed.append(judged[number])
        review = Review(tuple(judged))
    return review


def chance_instead(view: RoundView, move: Judgement, tried: Move, budget: float) -> float:
    """Another move's chance, on the review's scale, so that the figures can be compared."""
    from engine.jaipur.computer.endgame import DOUBT

    if tried in (move.best, move.played):
        return move.best_chance if tried == move.best else move.chance
    chances = dict(advise(view, tried, budget))
    behind = max(chances.get(move.best, max(chances.values())) - chances[tried], 0)
    return 1 if chances[tried] == 1 else min(max(move.best_chance - behind, DOUBT), 1 - DOUBT)


def _look_again(view: RoundView, move: Judgement, budget: float) -> Judgement:
    from engine.jaipur.computer.player import compare

    rng = Random(f"again {move.turn}")
    for times in _SECOND_LOOKS:
        chances = compare(view, (move.best, move.played), rng, times * budget)
        best, played = (round(chance, _DECIMALS) for chance in chances)
        if not _UNSETTLED[0] < best - played < _UNSETTLED[1]:
            break
    if played >= best:
        return replace(move, chance=played, best=move.played, best_chance=played)
    return replace(move, chance=played, best_chance=best)


def _judge(decision: Decision, budget: float) -> Judgement:
    from engine.jaipur.computer.luck import luck_of

    view, played = decision.view, decision.played
    chances = {move: round(chance, _DECIMALS) for move, chance in advise(view, played, budget)}
    best = next(iter(chances))
    luck = round(luck_of(decision.round, played), _DECIMALS)
    ended = decision.round.play(played).result
    result = {view.to_move: 1, None: 0.5}.get(ended.winner, 0) if ended else None
    where = (len(decision.before.rounds), len(view.history), view.to_move)
    return Judgement(*where, played, chances[played], best, chances[best], luck, result)
