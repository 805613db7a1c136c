"""What is in the box."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Card(StrEnum):
    DIAMOND = "diamond"
    GOLD = "gold"
    SILVER = "silver"
    CLOTH = "cloth"
    SPICE = "spice"
    LEATHER = "leather"
    CAMEL = "camel"


Cards = tuple[Card, ...]
"""Cards whose order means nothing, kept in `Card`'s order so that equal sets compare equal."""

GOODS = tuple(card for card in Card if card is not Card.CAMEL)
PRECIOUS = (Card.DIAMOND, Card.GOLD, Card.SILVER)

COPIES = {
    Card.DIAMOND: 6,
    Card.GOLD: 6,
    Card.SILVER: 6,
    Card.CLOTH: 8,
    Card.SPICE: 8,
    Card.LEATHER: 10,
    Card.CAMEL: 11,
}
TOKENS = {
    Card.DIAMOND: (7, 7, 5, 5, 5),
    Card.GOLD: (6, 6, 5, 5, 5),
    Card.SILVER: (5, 5, 5, 5, 5),
    Card.CLOTH: (5, 3, 3, 2, 2, 1, 1),
    Card.SPICE: (5, 3, 3, 2, 2, 1, 1),
    Card.LEATHER: (4, 3, 2, 1, 1, 1, 1, 1, 1),
}
BONUSES = {3: (1, 1, 2, 2, 2, 3, 3), 4: (4, 4, 5, 5, 6, 6), 5: (8, 8, 9, 10, 10)}
CAMEL_TOKEN = 5

HAND_LIMIT = 7
HAND_DEALT = 5
MARKET_SIZE = 5
OPENING_CAMELS: Cards = (Card.CAMEL,) * 3

DECK: Cards = tuple((Counter(COPIES) - Counter(OPENING_CAMELS)).elements())
"""The 52 cards that are shuffled."""

EMOJI = {
    Card.DIAMOND: "💎",
    Card.GOLD: "🥇",
    Card.SILVER: "🥈",
    Card.CLOTH: "🧵",
    Card.SPICE: "🌶️",
    Card.LEATHER: "👜",
    Card.CAMEL: "🐪",
}

_ORDER = {card: place for place, card in enumerate(Card)}


@dataclass(frozen=True, slots=True)
class Pile:
    """Cards as a value in a message: "2 gold, 3 camels"."""

    cards: Cards

    def __str__(self) -> str:
        lots = (
            f"{count} {card}{'s' * (count > 1 and card in (Card.DIAMOND, Card.CAMEL))}"
            for card, count in Counter(self.cards).items()
        )
        return ", ".join(lots) or "no cards"


def tidy(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def without(cards: Cards, gone: Iterable[Card]) -> Cards:
    rest = list(cards)
    for card in gone:
        rest.remove(card)
    return tuple(rest)


def goods_in(cards: Iterable[Card]) -> Cards:
    return tuple(card for card in cards if card is not Card.CAMEL)
