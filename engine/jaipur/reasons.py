"""Why one move is better than another, in terms that a learner can check on the table.

A reason is a fault that the worse move has and the better one has not, found from the mover's
view alone. The computer says which move is better; these only explain it.
"""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from engine.jaipur.cards import (
    GOODS,
    HAND_LIMIT,
    PRECIOUS,
    Card,
    Cards,
    goods_in,
    smallest_sale,
)
from engine.jaipur.moves import Move, Sell, Take, cards_moved
from engine.jaipur.views import RoundView

_LATE_DECK = 12
"""From here on, there is little time to wait for a card or to win back the larger herd."""


class Fault(Enum):
    MISSES_WIN = auto()
    ENDS_UNSAFELY = auto()
    PLAYS_ON = auto()
    LOSES_TOP_TOKENS = auto()
    SELLS_SHORT_OF_BONUS = auto()
    SELLS_ONE_CARD = auto()
    LEAVES_GOODS = auto()
    TAKES_ONLY_ONE = auto()
    FILLS_HAND = auto()
    TURNS_UP_CARDS = auto()
    STAYS_SHORT_OF_CAMELS = auto()
    CONCEDES_HERD = auto()


class Reason(NamedTuple):
    fault: Fault
    cards: Cards = ()
    """Those that it is about."""


def reason(view: RoundView, better: tuple[Move, float], worse: tuple[Move, float]) -> Reason | None:
    """The most telling difference, if there is one. Each move comes with its chance."""
    (good_move, high), (bad_move, low) = better, worse
    if low >= high:
        return None
    if high == 1:
        return Reason(Fault.MISSES_WIN)
    if view.ends_round(bad_move):
        return None if view.ends_round(good_move) else Reason(Fault.ENDS_UNSAFELY)
    if view.ends_round(good_move):
        return Reason(Fault.PLAYS_ON) if high > 0.5 else None
    pair = _Pair(view, _After(view, good_move), _After(view, bad_move))
    most_telling_first = chain(
        pair.larger_set(),
        pair.left(PRECIOUS, at_least=1),
        pair.race(),
        pair.camels(),
        pair.left(GOODS, at_least=3),
        pair.hasty_sale(),
        pair.hand(),
    )
    return next(most_telling_first, None)


class _After:
    """The mover's cards and the market after a move, before any refill."""

    def __init__(self, view: RoundView, move: Move) -> None:
        me = view.traders[view.to_move]
        came, left = cards_moved(move, view.market.count(Card.CAMEL))
        self.move = move
        self.sold = left if isinstance(move, Sell) else ()
        self.camels_taken = came.count(Card.CAMEL)
        self.held = Counter((*(me.hand or ()), *(Card.CAMEL,) * (me.herd or 0), *came))
        self.held -= Counter(left)
        self.hand_size = len(goods_in(self.held.elements()))
        self.market = Counter(view.market + (() if self.sold else left)) - Counter(came)


class _Pair:
    def __init__(self, view: RoundView, better: _After, worse: _After) -> None:
        self._view, self._better, self._worse = view, better, worse
        self._rival = 1 - view.to_move
        self._rival_has_room = view.traders[self._rival].hand_size < HAND_LIMIT

    def larger_set(self) -> Iterator[Reason]:
        sold, gathered = self._worse.sold, self._better.held + Counter(self._better.sold)
        if self._is_short_of_bonus(sold) and gathered[sold[0]] > len(sold):
            yield Reason(Fault.SELLS_SHORT_OF_BONUS, sold)

    def left(self, goods: Cards, at_least: int) -> Iterator[Reason]:
        def worth(good: Card) -> int:
            return sum(self._view.stack(good)[: self._worse.market[good]])

        for good in sorted(goods, key=worth, reverse=True):
            count = self._worse.market[good]
            spared = count >= at_least and not self._better.market[good]
            if spared and worth(good) and self._rival_has_room:
                yield Reason(Fault.LEAVES_GOODS, (good,) * count)

    def race(self) -> Iterator[Reason]:
        if (sold := self._better.sold) and sold[0] not in self._worse.sold:
            good = sold[0]
            stack, known = self._view.stack(good), self._view.known_goods(self._rival).count(good)
            lost = sum(stack[: len(sold)]) - sum(stack[known:][: len(sold)])
            if known >= smallest_sale(good) and lost > 1:
                yield Reason(Fault.LOSES_TOP_TOKENS, (good,) * known)

    def camels(self) -> Iterator[Reason]:
        view, better, worse = self._view, self._better, self._worse
        if worse.camels_taken > 1 and self._rival_has_room:
            yield Reason(Fault.TURNS_UP_CARDS, (Card.CAMEL,) * worse.camels_taken)
        if better.camels_taken > 1 and view.counted_herd(view.to_move) < 2:
            yield Reason(Fault.STAYS_SHORT_OF_CAMELS, (Card.CAMEL,) * better.camels_taken)
        late, rivals = view.deck_size <= _LATE_DECK, view.counted_herd(self._rival)
        if late and worse.held[Card.CAMEL] <= rivals < better.held[Card.CAMEL]:
            yield Reason(Fault.CONCEDES_HERD)

    def hasty_sale(self) -> Iterator[Reason]:
        sold, view = self._worse.sold, self._view
        if not sold or self._better.held[sold[0]] < len(sold):
            return
        to_come = sold[0] in view.unseen() and view.deck_size > _LATE_DECK
        if self._is_short_of_bonus(sold) and (to_come or sold[0] in view.market):
            yield Reason(Fault.SELLS_SHORT_OF_BONUS, sold)
        if len(sold) == 1 and len(self._better.sold) != 1:
            yield Reason(Fault.SELLS_ONE_CARD, sold)

    def hand(self) -> Iterator[Reason]:
        better, worse = self._better, self._worse
        if isinstance(worse.move, Take) and better.hand_size > worse.hand_size:
            yield Reason(Fault.TAKES_ONLY_ONE)
        before = self._view.traders[self._view.to_move].hand_size
        if max(before, better.hand_size) < worse.hand_size == HAND_LIMIT:
            yield Reason(Fault.FILLS_HAND)

    def _is_short_of_bonus(self, sold: Cards) -> bool:
        """Whether one more card would draw from a higher bonus stack."""
        if not sold:
            return False
        now, then = (self._view.quote(Sell(sold[0], len(sold) + n))[1] or 0 for n in (0, 1))
        return then > now
