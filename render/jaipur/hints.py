"""A hint in words: the best few moves, each with what can be said of that move."""

from collections.abc import Sequence

from engine.jaipur.moves import Move, Sell
from engine.jaipur.reasons import Fault, reason
from engine.jaipur.views import RoundView
from render.jaipur import text
from render.jaipur.findings import percent, sentence
from render.language import tr
from render.text import capitalised, lines

DECIDED = 0.02
"""A round in which one side has less than this chance is all but over."""
ALIKE = 0.01

Rated = tuple[Move, float]


def advice(view: RoundView, best: Sequence[Rated], *, emoji: bool) -> str:
    remarks = [_merit(view, best), *(_fault(view, best[0], other) for other in best[1:])]
    listed = [comment([chance for _, chance in best])]
    for number, ((move, chance), remark) in enumerate(zip(best, remarks, strict=True), 1):
        order = capitalised(text.order(move, emoji=emoji))
        listed += [f"{number}. **{percent(chance)}** {order}", remark and f"-# {remark}"]
    note = tr("Your chance of winning this round, judged only on what you can see.")
    return lines(*listed, f"\n-# {note}")


def comment(chances: Sequence[float]) -> str | None:
    """What to make of figures that do not tell the moves apart."""
    if max(chances) < DECIDED:
        return tr("This round is all but lost, whatever you play.")
    if min(chances) == 1:
        return tr("Each of these wins the round for certain.")
    if min(chances) > 1 - DECIDED:
        return tr("This round is all but won.")
    if len(chances) > 1 and max(chances) - min(chances) < ALIKE:
        return tr("There is little to choose between these.")
    return None


def _merit(view: RoundView, best: Sequence[Rated]) -> str | None:
    """What is true of the first move, and of no other that is listed."""
    (first, chance), *others = best
    if chance == 1 and all(other < 1 for _, other in others):
        return tr("It wins the round for certain.")
    quotes = [view.quote(move) for move, _ in others if isinstance(move, Sell)]
    if isinstance(first, Sell) and view.quote(first) not in [*quotes, (0, None)]:
        return tr("It pays {payout}.", payout=text.payout(view, first))
    return None


def _fault(view: RoundView, first: Rated, other: Rated) -> str | None:
    why = reason(view, first, other) if first[1] - other[1] >= ALIKE else None
    return sentence(why) if why and why.fault is not Fault.MISSES_WIN else None
