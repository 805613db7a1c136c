"""What an attentive player can work out from their view and the moves made so far."""

from dataclasses import dataclass
from typing import Self

from engine.jaipur.cards import BONUSES, Card
from engine.jaipur.computer.actions import CAMEL, Ints, counted
from engine.jaipur.views import RoundView


@dataclass(frozen=True, slots=True)
class Memory:
    """The knowledge of the player to move. Cards are count vectors, camels included."""

    held: Ints
    shown: Ints
    """The part of `held` that the rival can name."""
    rival_shown: Ints
    rival_hidden: int
    """How many of the rival's goods were dealt to them and have not been seen since."""
    unseen: Ints
    """Those goods and the deck, together."""
    unseen_bonuses: dict[int, list[int]]
    """By stack, the tokens that are still in it, or face down before the rival."""

    @classmethod
    def of(cls, view: RoundView) -> Self:
        me, rival = view.traders[view.to_move], view.traders[1 - view.to_move]
        assert me.hand is not None and me.herd is not None
        held = counted(me.hand + (Card.CAMEL,) * me.herd)
        rival_shown = _shown(view, 1 - view.to_move)
        return cls(
            held=held,
            shown=_shown(view, view.to_move),
            rival_shown=rival_shown,
            rival_hidden=rival.hand_size - int(rival_shown[:CAMEL].sum()),
            unseen=counted(view.unseen()),
            unseen_bonuses={size: view.unseen_bonuses(size) for size in BONUSES},
        )


def _shown(view: RoundView, seat: int) -> Ints:
    """The cards that everyone can tell a seat holds."""
    return counted(view.known_goods(seat) + (Card.CAMEL,) * view.counted_herd(seat))
