"""The table, a hand and a score sheet in words, for screen readers and slow connections.

There are no emoji, since a screen reader would say each card twice.
"""

from collections.abc import Sequence

from engine.jaipur.scoring import Result
from engine.jaipur.views import MatchView
from render.jaipur import text
from render.jaipur.text import Name, Names
from render.text import lines


def table(view: MatchView, names: Names, hands: Sequence[int]) -> str:
    """In the picture's order. Whoever's hand is shown needs no other line."""
    market, *supply = text.stalls(view.round, space="\N{NO-BREAK SPACE}")
    others = (f"-# {text.trader_line(view, n, names[n])}" for n in (0, 1) if n not in hands)
    shown = (_hand(view, seat, names[seat]) for seat in hands)
    return lines(f"**{market}**", f"-# {' '.join(supply)}", *others, *shown)


def sheet(result: Result, names: Names) -> str:
    scores = map(text.score_line, result.scores, map(text.called, names))
    return lines(*(f"- {score}" for score in scores))


def _hand(view: MatchView, seat: int, name: Name) -> str:
    unmarked = name and text.called(name).replace("**", "")
    cards, *rest = text.holdings(view.round.traders[seat], unmarked)
    seals = [text.seals(view.seals[seat]) + "."] if view.seals[seat] else []
    return lines(f"**{cards}**", "-# " + " ".join([*rest, *seals]))
