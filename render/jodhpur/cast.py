"""How the race's story names its drivers and cards: by signs, or spelled out for a text board."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.jodhpur.cards import SUITS, Lane, PlayingCard, Suit
from render.jodhpur.names import rank_mark
from render.language import tr, worded

# Outlines take the colour of the text, where the black suits' emoji vanish on a dark theme.
_PIPS = {Suit.HEARTS: "♡", Suit.SPADES: "♤", Suit.DIAMONDS: "♢", Suit.CLUBS: "♧"}
_PAINTS = {Suit.HEARTS: "🔴", Suit.SPADES: "🟣", Suit.DIAMONDS: "🟠", Suit.CLUBS: "🟢"}
"""The colour of each suit's rickshaw."""
_ARROWS = {Lane.LEFT: "⬅️", Lane.RIGHT: "➡️"}


@dataclass(frozen=True, slots=True)
class Cast:
    names: Sequence[str]
    """By seat, already safe to show."""
    spelled: bool = False
    """In words alone, which a screen reader can say."""
    you: int | None = None

    def driver(self, seat: int) -> str:
        name = self.names[seat]
        if not self.spelled:
            return f"{_PAINTS[SUITS[seat]]}{_PIPS[SUITS[seat]]} {name}"
        return tr("{name} (you)", name=name) if seat == self.you else name

    def card_name(self, card: PlayingCard) -> str:
        if self.spelled or card.suit is None:
            return f"**{worded(card)}**"
        return f"**{rank_mark(card)}{_PIPS[card.suit]}**"

    def guess(self, lane: Lane) -> str:
        """Never a bare "right", which would read as "correctly"."""
        if not self.spelled:
            return _ARROWS[lane]
        return tr("the left-hand card") if lane is Lane.LEFT else tr("the right-hand card")
