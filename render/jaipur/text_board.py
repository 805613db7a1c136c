"""The table, a hand and a score sheet as lists, for screen readers and slow connections.

There are no emoji, since a screen reader would say each card twice.
"""

from collections.abc import Iterable

from engine.jaipur.cards import GOODS
from engine.jaipur.scoring import Result
from engine.jaipur.views import MatchView
from render.jaipur import text
from render.jaipur.text import Names
from render.language import tr, worded
from render.text import capitalised, lines


def table(view: MatchView, names: Names) -> str:
    """The market comes last, next to the hand that is played against it."""
    round_ = view.round
    stacks = (f"{capitalised(worded(good))}: {text.stack(round_, good)}" for good in GOODS)
    traders = (text.trader_line(view, seat, text.called(name)) for seat, name in enumerate(names))
    return lines(
        _section(tr("Traders"), traders),
        _section(tr("Tokens, top first"), [*stacks, *text.supply(round_)]),
        "### " + tr("Market: {cards}.", cards=text.cards(round_.market, emoji=False)),
    )


def hand(view: MatchView, seat: int, names: Names) -> str:
    cards, *rest = text.holdings(view.round.traders[seat], names[seat])
    return _section(cards, rest)


def sheet(result: Result, names: Names) -> str:
    return _bullets(map(text.score_line, result.scores, map(text.called, names)))


def _section(title: str, items: Iterable[str]) -> str:
    return lines(f"### {title}", _bullets(items))


def _bullets(items: Iterable[str]) -> str:
    return lines(*(f"- {item}" for item in items))
