"""Autocomplete: what a player may legally do, narrowed by what they have typed so far."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from discord.app_commands import Choice

from cogs.core.finding import MOST_CHOICES
from engine.errors import MoveError
from engine.jaipur.cards import EMOJI, Card, Cards
from engine.jaipur.moves import Exchange, Sell, Take
from engine.jaipur.typed import cards_starting, parse_cards
from engine.jaipur.views import RoundView
from render.jaipur import text

_LAST_WORD = re.compile(r"(.*?)([a-z]*)", re.DOTALL)


def goods_to_take(view: RoundView, typed: str) -> list[Choice[str]]:
    goods = [move.good for move in view.legal_moves() if isinstance(move, Take)]
    return [Choice(name=f"{EMOJI[g]} {g}", value=g.value) for g in goods if _fits((g,), typed)]


def goods_to_sell(view: RoundView, typed: str) -> list[Choice[str]]:
    whole: dict[Card, Sell] = {}
    for sale in _sales(view):
        whole.setdefault(sale.good, sale)
    return [
        Choice(
            name=f"{EMOJI[good]} {good} ({s.count} for {text.payout(view, s)})", value=good.value
        )
        for good, s in whole.items()
        if _fits((good,) * s.count, typed)
    ]


def counts_to_sell(view: RoundView, good: str, typed: str) -> list[Choice[int]]:
    sales = [sale for sale in _sales(view) if _fits((sale.good,), good)]
    one_good = len({sale.good for sale in sales}) == 1
    labels = {s.count: f"{s.count}: {text.payout(view, s)}" if one_good else s.count for s in sales}
    return [
        Choice(name=str(label), value=count)
        for count, label in labels.items()
        if str(count).startswith(typed.strip())
    ]


def cards_to_take(view: RoundView, typed: str, give: str) -> list[Choice[str]]:
    chosen = _read(give)
    return _lists((move.take for move in _exchanges(view) if chosen in (None, move.give)), typed)


def cards_to_give(view: RoundView, typed: str, take: str) -> list[Choice[str]]:
    chosen = _read(take)
    gives = [move.give for move in _exchanges(view) if chosen in (None, move.take)]
    return _lists(reversed(gives), typed)  # camels and cheap goods first


def _sales(view: RoundView) -> list[Sell]:
    return [move for move in view.legal_moves() if isinstance(move, Sell)]


def _exchanges(view: RoundView) -> list[Exchange]:
    return [move for move in view.legal_moves() if isinstance(move, Exchange)]


def _lists(lists: Iterable[Cards], typed: str) -> list[Choice[str]]:
    fitting = sorted((cards for cards in dict.fromkeys(lists) if _fits(cards, typed)), key=len)
    return [
        Choice(name=text.cards(cards), value=",".join(sorted(cards)))
        for cards in fitting[:MOST_CHOICES]
    ]


def _read(typed: str) -> Cards | None:
    with suppress(MoveError):
        return parse_cards(typed)
    return None


def _fits(cards: Cards, typed: str) -> bool:
    """Whether typing on could arrive at these cards."""
    found = _LAST_WORD.fullmatch(typed.casefold()[:100].strip())
    begun, word = found.groups() if found else ("", "")
    if word and cards_starting(word):
        attempts = [f"{begun} {card}" for card in cards_starting(word)]
    elif not (typed.strip() and _read(typed)):  # nothing yet, or a count that awaits its card
        attempts = [f"{typed} {card}" for card in Card]
    else:
        attempts = [typed]
    return any((read := _read(each)) and Counter(read) <= Counter(cards) for each in attempts)
