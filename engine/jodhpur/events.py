"""What happened, in enough detail to tell it. All of it is public."""

from dataclasses import dataclass

from engine.jodhpur.cards import Booster, Flip, Lane
from engine.jodhpur.moves import Step

POINTS_FOR_THE_CRY = 3


@dataclass(frozen=True, slots=True)
class Earning:
    """One driver's points from one flip, and the reasons."""

    guess: Lane
    called: bool
    """The guess was right, or the ranks were equal."""
    suit_cards: int
    broke_down: bool

    @property
    def points(self) -> int:
        return 0 if self.broke_down else self.called + self.suit_cards

    @property
    def cries(self) -> bool:
        return self.points == POINTS_FOR_THE_CRY


@dataclass(frozen=True, slots=True)
class Flipped:
    number: int
    flip: Flip
    earnings: tuple[Earning, ...]


@dataclass(frozen=True, slots=True)
class JokerActed:
    """A `Moved` follows for each driver whom it carried."""

    lane: Lane


@dataclass(frozen=True, slots=True)
class Moved:
    seat: int
    steps: tuple[Step, ...]
    booster: Booster | None = None


Event = Flipped | JokerActed | Moved
