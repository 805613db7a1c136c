"""The table, a hand and a score sheet in words, for screen readers and slow connections.

There are no emoji, since a screen reader would say each card twice.
"""

from collections.abc import Sequence

from engine.jaipur.scoring import Result
from engine.jaipur.views import MatchView
from render.jaipur import text
from render.jaipur.text import Names
from render.language import tr
from render.text import lines


def table(view: MatchView, names: Names, hands: Sequence[int]) -> str:
    """In the picture's order. Whoever's hand is shown needs no other line."""
    round_ = view.round
    others = (seat for seat in (0, 1) if seat not in hands)
    market = tr("Market: {cards}.", cards=text.cards(round_.market, emoji=False))
    stacks = text.stacks(round_, space="\N{NO-BREAK SPACE}")
    paragraphs = [
        lines(f"**{market}**", f"-# {stacks}", "-# " + " ".join(text.supply(round_))),
        *(text.trader_line(view, seat, text.called(names[seat]), brief=True) for seat in others),
        *(_hand(view, seat, names[seat]) for seat in hands),
    ]
    return "\n\n".join(paragraphs)


def sheet(result: Result, names: Names) -> str:
    scores = map(text.score_line, result.scores, map(text.called, names))
    return lines(*(f"- {score}" for score in scores))


def _hand(view: MatchView, seat: int, name: str | None) -> str:
    cards, *rest = text.holdings(view.round.traders[seat], name and name.replace("**", ""))
    seals = [text.seals(view.seals[seat]) + "."] if view.seals[seat] else []
    return lines(f"**{cards}**", "-# " + " ".join([*rest, *seals]))
