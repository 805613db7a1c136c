"""How a race names its drivers: beside their suit's colour and sign, or in words alone."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.jodhpur.cards import SUITS, Suit
from render.language import tr
from render.text import escaped, shortened

# Outlines take the colour of the text, where the black suits' emoji vanish on a dark theme.
_SIGNS = {Suit.HEARTS: "🔴♡", Suit.SPADES: "🟣♤", Suit.DIAMONDS: "🟠♢", Suit.CLUBS: "🟢♧"}


def sign(seat: int) -> str:
    return _SIGNS[SUITS[seat]]


class Driver(NamedTuple):
    """Neither name is escaped yet."""

    name: str
    player: str
    """Their own name, which differs if they have named their driver."""
    status: str = ""
    """That the computer has the seat, or soon may."""


@dataclass(frozen=True, slots=True)
class Cast:
    drivers: tuple[Driver, ...]
    spelled: bool = False
    """In words alone, which a screen reader can say."""
    you: int | None = None

    def driver(self, seat: int) -> str:
        return self._marked(seat, self.drivers[seat].name)

    def player(self, seat: int) -> str:
        """Under their own name, cut so that two can share a line of small print."""
        return self._marked(seat, shortened(self.drivers[seat].player, 9))

    def entrant(self, seat: int) -> str:
        name, player, _ = self.drivers[seat]
        return self.driver(seat) + (f" ({escaped(player)})" if player != name else "")

    def _marked(self, seat: int, name: str) -> str:
        if not self.spelled:
            return f"{sign(seat)} {escaped(name)}"
        return tr("{name} (you)", name=escaped(name)) if seat == self.you else escaped(name)
