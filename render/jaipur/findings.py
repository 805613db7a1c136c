"""What the coach finds, in words: for a review, and for a hint. Names are already safe to show."""

from collections.abc import Sequence

from babel.numbers import format_percent

from engine.jaipur.cards import Pile
from engine.jaipur.moves import Move, Sell
from engine.jaipur.reasons import Fault, Reason, reason
from engine.jaipur.review import COSTLY, Judgement, Review
from engine.jaipur.views import RoundView
from render.jaipur import text
from render.language import conventions, phrase, tr
from render.text import capitalised, lines, signed

POINTS_READ_OUT = 9
CLEARLY_MORE_ACCURATE = 5
FAIR_LUCK = 10
DECIDED = 0.02
"""A round in which one side has less than this chance is all but over."""
ALIKE = 0.01

Rated = tuple[Move, float]

# Each applies from its figure upwards.
_ACCURACY = (
    (90, phrase("Accuracy **{accuracy}**: hardly a slip")),
    (75, phrase("Accuracy **{accuracy}**: sound play")),
    (55, phrase("Accuracy **{accuracy}**: some slips")),
    (0, phrase("Accuracy **{accuracy}**: many slips")),
)
_LUCK = (
    (41, phrase("Luck **{luck}**: the cards were very kind")),
    (FAIR_LUCK + 1, phrase("Luck **{luck}**: the cards were kind")),
    (-FAIR_LUCK, phrase("Luck **{luck}**: the cards were fair")),
    (-40, phrase("Luck **{luck}**: the cards were unkind")),
    (float("-inf"), phrase("Luck **{luck}**: the cards were very unkind")),
)
# By whether the winner played clearly better, and whether the cards were kind to them.
_CAUSES = {
    (True, False): phrase("{winner} won more by better play than by the cards."),
    (False, True): phrase("{winner} won more by the cards than by better play."),
    (True, True): phrase("{winner} had both the better play and the kinder cards."),
}


def percent(chance: float) -> str:
    """Never 0% or 100% for what is still in doubt."""
    shown = format_percent(min(max(chance, 0.01), 0.99), locale=conventions())
    if chance in (0, 1):
        return format_percent(chance, locale=conventions())
    return f"<{shown}" if chance < 0.005 else f">{shown}" if chance > 0.995 else shown


def _option(chance: float, label: str, move: Move) -> str:
    return f"-# **{percent(chance)}** " + tr(label, move=text.order(move, emoji=False))


def where(move: Judgement) -> str:
    return tr("Round {round}, move {move}", round=move.round_number, move=move.turn + 1)


def played(move: Judgement) -> str:
    return _option(move.chance, phrase("Played: {move}"), move.played)


def best(move: Judgement) -> str:
    return _option(move.best_chance, phrase("Best: {move}"), move.best)


def sentence(why: Reason) -> str:
    return tr(why.fault.value, cards=Pile(why.cards))


def fall(move: Judgement) -> str:
    return f"{percent(move.best_chance)} → {percent(move.chance)}"


def slip(move: Judgement, view: RoundView) -> str:
    """A mistake, with the chance before and after it and the reason, but not the better move."""
    why = reason(view, (move.best, move.best_chance), (move.played, move.chance))
    made = tr("Played: {move}", move=text.order(move.played, emoji=False))
    return lines(f"**{fall(move)}** {made}", why and f"-# {sentence(why)}")


def tried(move: Judgement, instead: Move, chance: float) -> str:
    """Another move beside the best and the one that was played, with a word on how it compares."""
    if instead == move.played:
        remark = tr("That is the move that was played.")
        return lines(f"**{remark}**", best(move), played(move))
    if chance > move.best_chance - COSTLY:
        remark = tr("That is as good as anything here.")
    elif chance >= move.chance + COSTLY:
        remark = tr("Better, but not yet the best.")
    else:
        remark = tr("That is no better.")
    own = _option(chance, phrase("Your try: {move}"), instead)
    return lines(f"**{remark}**", own, best(move), played(move))


def form(review: Review, seat: int) -> str:
    """How well a player chose, and how the cards fell for them."""
    accuracy, luck = _figures(review, seat)
    shown = format_percent(accuracy / 100, locale=conventions())
    return lines(
        "-# " + tr(_band(_ACCURACY, accuracy), accuracy=shown),
        "-# " + tr(_band(_LUCK, luck), luck=signed(luck)),
    )


def cause(review: Review, winner: int, names: Sequence[str]) -> str | None:
    """What won the match, going by the figures that `form` shows."""
    (accuracy, luck), (losers, _) = _figures(review, winner), _figures(review, 1 - winner)
    credit = _CAUSES.get((accuracy - losers >= CLEARLY_MORE_ACCURATE, luck > FAIR_LUCK))
    return credit and tr(credit, winner=names[winner])


def _figures(review: Review, seat: int) -> tuple[int, int]:
    return round(100 * review.accuracy(seat)), round(100 * review.luck(seat))


def chart_alt(review: Review, name: str) -> str:
    figures = enumerate((", ".join(map(percent, _some(each))) for each in review.chances), 1)
    rounds = (tr("Round {number}: {chances}.", number=n, chances=said) for n, said in figures)
    return " ".join([tr("{name}'s chance of winning, from each deal on.", name=name), *rounds])


def _some(chances: Sequence[float]) -> list[float]:
    last, steps = len(chances) - 1, POINTS_READ_OUT - 1
    return [chances[n] for n in sorted({step * last // steps for step in range(steps + 1)})]


def _band(bands: Sequence[tuple[float, str]], figure: float) -> str:
    return next(words for least, words in bands if figure >= least)


def advice(view: RoundView, best: Sequence[Rated], *, emoji: bool) -> str:
    """A hint: the best few moves, each with what can be said of that move."""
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
    if max(chances) == 1:
        return tr("Each of these wins the round for certain.") if min(chances) == 1 else None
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
