"""A standard deck with two Jokers, and the two lanes that it is dealt into."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from engine.shuffle import shuffled


class Suit(StrEnum):
    HEARTS = "hearts"
    SPADES = "spades"
    DIAMONDS = "diamonds"
    CLUBS = "clubs"


SUITS = tuple(Suit)
"""Seat `n` drives for `SUITS[n]`."""


class Lane(StrEnum):
    LEFT = "left"
    RIGHT = "right"

    @property
    def other(self) -> "Lane":
        return Lane.RIGHT if self is Lane.LEFT else Lane.LEFT


class Booster(StrEnum):
    QUEEN = "queen"
    KING = "king"
    FAN = "fan"

    @property
    def label(self) -> str:
        return "Mega Fan" if self is Booster.FAN else self.capitalize()


@dataclass(frozen=True, slots=True)
class PlayingCard:
    rank: int
    suit: Suit | None


ACE = 1
JOKER = PlayingCard(11, None)  # ranks above every number card
DECK = (*(PlayingCard(rank, suit) for suit in SUITS for rank in range(ACE, 11)), JOKER, JOKER)


class Flip(NamedTuple):
    """One card from each lane."""

    left: PlayingCard
    right: PlayingCard

    @property
    def higher(self) -> Lane | None:
        if self.left.rank == self.right.rank:
            return None
        return Lane.LEFT if self.left.rank > self.right.rank else Lane.RIGHT

    def ranks_of(self, seat: int) -> tuple[int, ...]:
        """The ranks that show in a driver's suit."""
        return tuple(card.rank for card in self if card.suit is SUITS[seat])


@dataclass(frozen=True, slots=True)
class Columns:
    left: tuple[PlayingCard, ...]
    right: tuple[PlayingCard, ...]

    @classmethod
    def deal(cls, seed: bytes, number: int) -> Self:
        """A race's `number`th deal of the whole deck, counting from 1."""
        deck = shuffled(DECK, seed, f"deck {number}")
        half = len(deck) // 2
        return cls(deck[:half], deck[half:])

    @property
    def flips_left(self) -> int:
        return min(len(self.left), len(self.right))

    def flip(self) -> tuple[Flip, "Columns"]:
        return Flip(self.left[0], self.right[0]), Columns(self.left[1:], self.right[1:])

    def discard(self, lane: Lane, count: int) -> "Columns":
        """Drop up to `count` of a lane's next cards unseen."""
        if lane is Lane.LEFT:
            return Columns(self.left[count:], self.right)
        return Columns(self.left, self.right[count:])
