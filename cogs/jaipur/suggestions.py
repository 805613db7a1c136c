"""Autocomplete: what a player may legally do, narrowed by what they have typed so far."""

from collections.abc import Iterable
from contextlib import suppress

from discord.app_commands import Choice

from cogs.core.finding import MOST_CHOICES
from cogs.jaipur.hand import cheapest_first, warned
from engine.errors import MoveError
from engine.jaipur.cards import Card, Cards
from engine.jaipur.lots import read_lots
from engine.jaipur.moves import Exchange, Sell, Take, TakeCamels
from engine.jaipur.typed import parse_cards, reachable
from engine.jaipur.views import RoundView
from render.jaipur import text
from render.jaipur.vocabulary import vocabulary
from render.language import tr


def goods_to_take(view: RoundView, typed: str) -> list[Choice[str]]:
    camels = (Card.CAMEL,) * view.market.count(Card.CAMEL)
    takes = {
        (move.good,) if isinstance(move, Take) else camels: move
        for move in view.legal_moves()
        if isinstance(move, Take | TakeCamels)
    }
    return [
        Choice(name=warned(text.cards(cards), view, takes[cards]), value=cards[0].value)
        for cards in _fitting(takes, typed)
    ]


def goods_to_sell(view: RoundView, typed: str) -> list[Choice[str]]:
    """All that is held of each good, unless a count has been typed."""
    sales: dict[Card, Sell] = {}
    count = _count_in(typed)
    for sale in _sales(view):
        if count in (None, sale.count):
            sales.setdefault(sale.good, sale)
    fitting = _fitting([(sale.good,) * sale.count for sale in sales.values()], typed)
    return [
        Choice(
            name=f"{text.named(good)} ({_price(view, sale)})",
            value=f"{count} {good.value}" if count else good.value,
        )
        for good, sale in sales.items()
        if (good,) * sale.count in fitting
    ]


def counts_to_sell(view: RoundView, typed: str, good: str) -> list[Choice[int]]:
    fitting = _fitting([(sale.good,) * sale.count for sale in _sales(view)], good)
    sales = [sale for sale in _sales(view) if any(sale.good in cards for cards in fitting)]
    one_good = len({sale.good for sale in sales}) == 1
    labels = {
        sale.count: warned(
            tr("{count}: {pay}", count=sale.count, pay=text.payout(view, sale)), view, sale
        )
        for sale in sales
    }
    return [
        Choice(name=label if one_good else str(count), value=count)
        for count, label in labels.items()
        if str(count).startswith(typed.strip())
    ]


def cards_to_take(view: RoundView, typed: str, give: str) -> list[Choice[str]]:
    chosen = _read(give)
    return _lists((move.take for move in _exchanges(view) if chosen in (None, move.give)), typed)


def cards_to_give(view: RoundView, typed: str, take: str) -> list[Choice[str]]:
    chosen = _read(take)
    gives = [move.give for move in _exchanges(view) if chosen in (None, move.take)]
    return _lists(sorted(gives, key=cheapest_first), typed)


def _price(view: RoundView, sale: Sell) -> str:
    price = tr("{count} for {pay}", count=sale.count, pay=text.payout(view, sale))
    return warned(price, view, sale)


def _sales(view: RoundView) -> list[Sell]:
    return [move for move in view.legal_moves() if isinstance(move, Sell)]


def _exchanges(view: RoundView) -> list[Exchange]:
    return [move for move in view.legal_moves() if isinstance(move, Exchange)]


def _lists(lists: Iterable[Cards], typed: str) -> list[Choice[str]]:
    fitting = sorted(_fitting(lists, typed), key=len)
    return [
        Choice(name=text.cards(cards), value=",".join(sorted(cards)))
        for cards in fitting[:MOST_CHOICES]
    ]


def _count_in(typed: str) -> int | None:
    with suppress(MoveError):
        lots = read_lots(typed, vocabulary())
        if len(lots) > 1 or isinstance(lots[0].number, int):
            return len(parse_cards(typed, vocabulary()))
    return None


def _read(typed: str) -> Cards | None:
    with suppress(MoveError):
        return parse_cards(typed, vocabulary())
    return None


def _fitting(lists: Iterable[Cards], typed: str) -> list[Cards]:
    return reachable(typed, dict.fromkeys(lists), vocabulary())
