"""What an attentive player can work out from their view and the moves made so far."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.jaipur.cards import BONUSES, COPIES, HAND_DEALT, Card
from engine.jaipur.computer.actions import CAMEL, KINDS, Ints, cards_moved, counted
from engine.jaipur.moves import Sell
from engine.jaipur.views import RoundView

_ALL_CARDS = np.array([COPIES[kind] for kind in KINDS])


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
    bonuses: dict[int, list[int]]
    """The player's own bonus tokens, by stack."""

    @classmethod
    def of(cls, view: RoundView) -> Self:
        me, rival = view.traders[view.to_move], view.traders[1 - view.to_move]
        assert me.hand is not None and me.herd is not None and me.bonus_values is not None
        held = counted(me.hand + (Card.CAMEL,) * me.herd)
        rival_shown = _shown(view, 1 - view.to_move)
        sales = [turn.move for turn in view.history if isinstance(turn.move, Sell)]
        sold = counted(sale.good for sale in sales for _ in range(sale.count))
        bonuses = list(zip(me.bonus_sizes, me.bonus_values, strict=True))
        return cls(
            held=held,
            shown=_shown(view, view.to_move),
            rival_shown=rival_shown,
            rival_hidden=rival.hand_size - int(rival_shown[:CAMEL].sum()),
            unseen=_ALL_CARDS - held - rival_shown - sold - counted(view.market),
            bonuses={size: [value for s, value in bonuses if s == size] for size in BONUSES},
        )

    def unseen_bonuses(self, size: int) -> list[int]:
        """The tokens of one stack that are still in it, or face down before the rival."""
        tokens = list(BONUSES[size])
        for value in self.bonuses[size]:
            tokens.remove(value)
        return tokens


def _shown(view: RoundView, seat: int) -> Ints:
    """The cards that everyone can tell a seat holds."""
    shown, cards = dict.fromkeys(KINDS, 0), HAND_DEALT
    for turn in view.history:
        if turn.seat == seat:
            came, left = cards_moved(turn.move, turn.camels)
            cards += len(came) - len(left)
            for card in came:
                shown[card] += 1
            for card in left:
                shown[card] = max(shown[card] - 1, 0)
    # Every card that is not in the hand is a camel, so even a hidden herd can be counted.
    shown[Card.CAMEL] = cards - view.traders[seat].hand_size
    return np.array(list(shown.values()))
