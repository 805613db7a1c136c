"""The face-down cards: one column for each lane."""

from dataclasses import dataclass
from typing import Self

from engine.jodhpur.cards import DECK, Flip, Lane, PlayingCard
from engine.shuffle import shuffled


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
