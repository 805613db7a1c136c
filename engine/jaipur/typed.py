"""Moves as people type them. A typed move does exactly what it says, or is refused."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from engine.errors import AmbiguousMove, IllegalMove, MoveError, UnreadableMove
from engine.jaipur.cards import Card, Cards, Pile, tidy
from engine.jaipur.lots import MOST_CARDS, Lot, cards_starting, priced_count, read_lots
from engine.jaipur.moves import Exchange, Move, Sell, Take, TakeCamels
from engine.jaipur.views import RoundView
from engine.words import ENGLISH_ONLY, LETTER, LONGEST_TEXT, Vocabulary, normalised

_LAST_WORD = re.compile(rf"(.*?)({LETTER}*)")


def parse_move(text: str) -> Move:
    """Read a whole move in English, as loosely as `parse_cards` reads cards."""
    verb, _, rest = normalised(text).strip(" .!?`\"'“”").partition(" ")
    first, swap, second = rest.partition(" for ")
    if verb in ("camel", "camels") and not rest:
        return TakeCamels()
    if verb in ("take", "sell"):
        card, number = _one_lot(read_lots(rest, ENGLISH_ONLY), None)
        return _take(card, number) if verb == "take" else Sell(card, number or 1)
    if verb in ("exchange", "give") and swap:
        take, give = (first, second) if verb == "exchange" else (second, first)
        return Exchange(parse_cards(take), parse_cards(give))
    raise UnreadableMove(
        "That is not a move. Write `take gold`, `camels`, `sell 3 spice` "
        "or `exchange gold,gold for camel,leather`."
    )


def typed_take(text: str, view: RoundView, vocabulary: Vocabulary) -> Move:
    """One good, or the camels if the text means all that are there."""
    card, number = _one_lot(read_lots(text, vocabulary, "take"), view.market)
    there = view.market.count(card)
    if card is Card.CAMEL and there and number not in (None, there):
        raise IllegalMove(
            "Camels are taken all together, and the market has {camels}. "
            "Take them all, or make another move.",
            camels=Pile((card,) * there),
        )
    return _take(card, number)


def typed_sale(good: str, count: int | None, view: RoundView, vocabulary: Vocabulary) -> Sell:
    """A sale of all that the viewer holds of a good, unless the text or `count` says how many."""
    owned = _owned(view)
    card, number = _one_lot(read_lots(good, vocabulary, "sell"), owned)
    if None not in (number, count) and number != count:
        raise AmbiguousMove(
            "`good` says {named} and `count` says {count}. Give just one.",
            named=number,
            count=count,
        )
    said = (count, number, priced_count(good), owned.count(card))
    return Sell(card, next(each for each in said if each is not None))


def typed_exchange(take: str, give: str, view: RoundView, vocabulary: Vocabulary) -> Exchange:
    return Exchange(
        _cards(read_lots(take, vocabulary, "take"), view.market),
        _cards(read_lots(give, vocabulary, "give"), _owned(view)),
    )


def reachable(text: str, offered: Iterable[Cards], vocabulary: Vocabulary) -> list[Cards]:
    """The lists of cards at which typing on from this text could arrive: for suggestions."""
    found = _LAST_WORD.fullmatch(normalised(text[: LONGEST_TEXT // 2]))
    begun, word = found.groups() if found else ("", "")
    attempts = [begun + word, *(f"{begun} {card}" for card in cards_starting(word, vocabulary))]
    attempts += [f"{begun}{word} {card}" for card in Card]  # a count awaits its card
    readings = []
    for attempt in attempts:
        with suppress(MoveError):
            readings.append(read_lots(attempt, vocabulary))
    return [cards for cards in offered if any(_within(lots, cards) for lots in readings)]


def parse_cards(text: str, vocabulary: Vocabulary = ENGLISH_ONLY) -> Cards:
    return _cards(read_lots(text, vocabulary), None)


def _within(lots: list[Lot], cards: Cards) -> bool:
    with suppress(MoveError):
        return Counter(_cards(lots, cards)) <= Counter(cards)
    return False


def _owned(view: RoundView) -> Cards:
    if view.seat is None:
        return ()
    trader = view.traders[view.seat]
    return (trader.hand or ()) + (Card.CAMEL,) * (trader.herd or 0)


def _take(card: Card, number: int | None) -> Take | TakeCamels:
    if card is Card.CAMEL:
        return TakeCamels()
    if number not in (None, 1):
        raise UnreadableMove("A take is one card. To take two or more, make an exchange.")
    return Take(card)


def _one_lot(lots: list[Lot], among: Cards | None) -> tuple[Card, int | None]:
    """One kind of card, and how many if the text says."""
    cards = _cards(lots, among)
    if len(set(cards)) > 1:
        raise UnreadableMove("That is more than one kind of card. Name just one, like `spice`.")
    return cards[0], None if lots == [Lot(cards[0], None)] else len(cards)


def _cards(lots: list[Lot], among: Cards | None) -> Cards:
    """`all` counts those `among` which the cards are chosen."""
    cards: list[Card] = []
    for card, number in lots:
        if number == "all":
            if among is None:
                raise AmbiguousMove("Say how many in place of “all”, like `3 spice`.")
            number = among.count(card)
        # All of none is still one, which the rules then refuse by name.
        cards += [card] * (number or 1)
    if len(cards) > MOST_CARDS:
        raise UnreadableMove("That is more cards than any move uses. Name fewer.")
    return tidy(cards)
