"""A review's findings in words. `names` are the two players' names, already safe to show."""

from collections.abc import Sequence

from babel.numbers import format_percent

from engine.jaipur.moves import Move
from engine.jaipur.review import COSTLY, Judgement, Review
from render.jaipur import text
from render.language import conventions, phrase, tr
from render.text import lines

POINTS_READ_OUT = 9

# Each applies from its figure upwards.
_ACCURACY = (
    (0.90, phrase("Accuracy **{accuracy}**: hardly a slip")),
    (0.75, phrase("Accuracy **{accuracy}**: sound play")),
    (0.55, phrase("Accuracy **{accuracy}**: some slips")),
    (0.00, phrase("Accuracy **{accuracy}**: many slips")),
)
_LUCK = (
    (0.40, phrase("Luck **{luck}**: the cards were very kind")),
    (0.10, phrase("Luck **{luck}**: the cards were kind")),
    (-0.10, phrase("Luck **{luck}**: the cards were fair")),
    (-0.40, phrase("Luck **{luck}**: the cards were unkind")),
    (float("-inf"), phrase("Luck **{luck}**: the cards were very unkind")),
)


def percent(chance: float) -> str:
    """Never 0% or 100% for what is still in doubt."""
    shown = format_percent(min(max(chance, 0.01), 0.99), locale=conventions())
    if chance in (0, 1):
        return format_percent(chance, locale=conventions())
    return f"<{shown}" if chance < 0.005 else f">{shown}" if chance > 0.995 else shown


def _option(chance: float, label: str, move: Move) -> str:
    return f"- **{percent(chance)}** " + tr(label, move=text.order(move, emoji=False))


def where(move: Judgement) -> str:
    return tr("Round {round}, move {move}", round=move.round_number, move=move.turn + 1)


def played(move: Judgement) -> str:
    return _option(move.chance, phrase("Played: {move}"), move.played)


def best(move: Judgement) -> str:
    return _option(move.best_chance, phrase("Best: {move}"), move.best)


def tried(move: Judgement, instead: Move, chance: float) -> str:
    """Another move beside the best and the one that was played, with a word on how it compares."""
    if chance > move.best_chance - COSTLY:
        remark = "✅ " + tr("That is as good as anything here.")
    elif chance >= move.chance + COSTLY:
        remark = "👍 " + tr("That beats the move that was played, but there is a better one.")
    else:
        remark = "🤔 " + tr("That is no better than the move that was played.")
    own = _option(chance, phrase("Your try: {move}"), instead)
    return lines(f"### {remark}", own, best(move), played(move))


def form(review: Review, seat: int) -> str:
    """How well a player chose, and how the cards fell for them."""
    accuracy, luck = review.accuracy(seat), round(review.luck(seat), 2)
    points = f"{luck * 100:+.0f}".replace("-", "−") if luck else "0"
    skill = None
    if accuracy is not None:
        shown = format_percent(accuracy, locale=conventions())
        skill = "🎯 " + tr(_band(_ACCURACY, round(accuracy, 2)), accuracy=shown)
    # Nudged towards the middle, so that equal and opposite luck gets opposite words.
    return lines(skill, "🍀 " + tr(_band(_LUCK, luck * 0.999), luck=points))


def cause(review: Review, winner: int, names: Sequence[str]) -> str | None:
    """Whether the winner gained more from the cards, or from giving less away than the loser."""
    given = sum(move.cost * (-1 if move.seat == winner else 1) for move in review.judgements)
    play, luck = given / len(review.chances), review.luck(winner)
    if max(play, luck) <= 0:
        return None
    if luck > play:
        return tr("{winner} won more by the cards than by better play.", winner=names[winner])
    return tr("{winner} won more by better play than by the cards.", winner=names[winner])


def chart_alt(review: Review) -> str:
    rounds = (
        tr(
            "Round {number}: {chances}.",
            number=number,
            chances=", ".join(map(percent, _some(chances))),
        )
        for number, chances in enumerate(review.chances, 1)
    )
    return " ".join([tr("Sun's chance of winning each round, from the deal to its end."), *rounds])


def _some(chances: Sequence[float]) -> list[float]:
    last, steps = len(chances) - 1, POINTS_READ_OUT - 1
    return [chances[n] for n in sorted({step * last // steps for step in range(steps + 1)})]


def _band(bands: Sequence[tuple[float, str]], figure: float) -> str:
    return next(words for least, words in bands if figure >= least)
