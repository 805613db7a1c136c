"""Why one move is worse than another, in terms that a learner can check on the table.

A reason is a fault that the worse move has and the better one has not, found from the mover's
view alone. The computer says which move is better; these only explain it.
"""

from collections import Counter
from collections.abc import Iterator
from enum import Enum
from itertools import chain
from typing import NamedTuple

from engine.errors import phrase
from engine.jaipur.cards import GOODS, HAND_LIMIT, PRECIOUS, Card, Cards, goods_in
from engine.jaipur.moves import Move, Sell, Take, cards_moved
from engine.jaipur.scoring import smallest_sale
from engine.jaipur.views import RoundView

_LATE_DECK = 12
"""From here on, there is little time to wait for a card or to win back the larger herd."""


class Fault(Enum):
    """As a player is told it. None names the better move, which a review leaves to be found."""

    MISSES_WIN = phrase("Another move wins the round for certain.")
    ENDS_UNSAFELY = phrase("It ends the round without a safe lead.")
    PLAYS_ON = phrase("It plays on, when ending the round would probably win it.")
    LOSES_TOP_TOKENS = phrase("It lets the rival, who holds {cards}, sell first.")
    SELLS_SHORT_OF_BONUS = phrase("It sells {cards}, one card short of the next bonus.")
    SELLS_ONE_CARD = phrase("It spends a whole turn on selling one card.")
    LEAVES_GOODS = phrase("It leaves {cards} in the market for the rival.")
    GIVES_GOODS = phrase("It puts {cards} within the rival's reach.")
    PASSES_UP_SET = phrase("It passes up {cards}, which would add to a set in the hand.")
    TAKES_ODD_CARD = phrase("It takes {cards}, which matches nothing in the hand.")
    TAKES_ONLY_ONE = phrase("It takes one card, when camels could fetch several.")
    FILLS_HAND = phrase("It fills the hand, leaving no room to take a good.")
    TURNS_UP_CARDS = phrase("Taking {cards} turns up as many new cards for the rival.")
    STAYS_SHORT_OF_CAMELS = phrase("It passes up {cards}, with fewer than two in the herd.")
    SPENDS_HERD = phrase("It leaves no camel for a later exchange.")
    CONCEDES_HERD = phrase("It passes up the larger herd, worth 5 rupees at the end.")


class Reason(NamedTuple):
    fault: Fault
    cards: Cards = ()
    """Those that it is about."""


def reason(view: RoundView, better: tuple[Move, float], worse: tuple[Move, float]) -> Reason | None:
    """The most telling difference, if there is one. Each move comes with its chance."""
    (good_move, high), (bad_move, low) = better, worse
    if low >= high:
        return None
    if view.ends_round(bad_move) and (high == 1 or not view.ends_round(good_move)):
        return Reason(Fault.ENDS_UNSAFELY)
    if high == 1:
        return Reason(Fault.MISSES_WIN)
    if view.ends_round(good_move):
        return Reason(Fault.PLAYS_ON) if high > 0.5 and not view.ends_round(bad_move) else None
    pair = _Comparison(view, _After(view, good_move), _After(view, bad_move))
    most_telling_first = chain(
        pair.larger_set(),
        pair.left(PRECIOUS, at_least=1),
        pair.race(),
        pair.camels(),
        pair.left(GOODS, at_least=3),
        pair.hasty_sale(),
        pair.hand(),
        pair.sets(),
    )
    return next(most_telling_first, None)


class _After:
    """The mover's cards and the market after a move, before any refill."""

    def __init__(self, view: RoundView, move: Move) -> None:
        me = view.traders[view.to_move]
        self.move = move
        self.taken, left = cards_moved(move, view.market.count(Card.CAMEL))
        self.sold = left if isinstance(move, Sell) else ()
        self.given = () if self.sold else left
        self.held = Counter((*(me.hand or ()), *(Card.CAMEL,) * (me.herd or 0), *self.taken))
        self.held -= Counter(left)
        self.hand_size = len(goods_in(self.held.elements()))
        self.market = Counter(view.market + self.given) - Counter(self.taken)
        self.odd = [c for c in goods_in(self.taken) if c not in PRECIOUS and self.held[c] == 1]
        """The cheap goods taken that match nothing in the hand."""
        self.misses_bonus = isinstance(move, Sell) and _misses_bonus(view, move)


def _misses_bonus(view: RoundView, sale: Sell) -> bool:
    """Whether a sale of one more card would draw from a higher bonus stack."""
    now, then = (view.quote(Sell(sale.good, sale.count + more))[1] or 0 for more in (0, 1))
    return then > now


class _Comparison:
    """Each method yields the faults of one kind that the worse move has and the better has not."""

    def __init__(self, view: RoundView, better: _After, worse: _After) -> None:
        self._view, self._better, self._worse = view, better, worse
        self._me, self._rival = view.traders[view.to_move], view.traders[1 - view.to_move]

    def larger_set(self) -> Iterator[Reason]:
        sold, gathered = self._worse.sold, self._better.held + Counter(self._better.sold)
        if self._worse.misses_bonus and gathered[sold[0]] > len(sold):
            yield Reason(Fault.SELLS_SHORT_OF_BONUS, sold)

    def left(self, goods: Cards, at_least: int) -> Iterator[Reason]:
        def worth(good: Card) -> int:
            return sum(self._view.stack(good)[: self._worse.market[good]])

        for good in sorted(goods, key=worth, reverse=True):
            count, given = self._worse.market[good], self._worse.given.count(good)
            spared = count >= at_least and not self._better.market[good]
            if spared and worth(good) and self._rival.hand_size < HAND_LIMIT:
                fault = Fault.GIVES_GOODS if given else Fault.LEAVES_GOODS
                yield Reason(fault, (good,) * (given or count))

    def race(self) -> Iterator[Reason]:
        if (sold := self._better.sold) and sold[0] not in self._worse.sold:
            good, stack = sold[0], self._view.stack(sold[0])
            known = self._view.known_goods(1 - self._view.to_move).count(good)
            lost = sum(stack[: len(sold)]) - sum(stack[known:][: len(sold)])
            if known >= smallest_sale(good) and lost > 1:
                yield Reason(Fault.LOSES_TOP_TOKENS, (good,) * known)

    def camels(self) -> Iterator[Reason]:
        better, worse, rivals = self._better, self._worse, self._rival.herd
        if worse.taken.count(Card.CAMEL) > 1 and self._rival.hand_size < HAND_LIMIT:
            yield Reason(Fault.TURNS_UP_CARDS, worse.taken)
        if better.taken.count(Card.CAMEL) > 1 and (self._me.herd or 0) < 2:
            yield Reason(Fault.STAYS_SHORT_OF_CAMELS, better.taken)
        late = self._view.deck_size <= _LATE_DECK  # a hidden herd is None, and in no range
        if late and rivals in range(worse.held[Card.CAMEL], better.held[Card.CAMEL]):
            yield Reason(Fault.CONCEDES_HERD)

    def hasty_sale(self) -> Iterator[Reason]:
        sold, view = self._worse.sold, self._view
        if len(sold) in (0, len(self._better.sold)) or self._better.held[sold[0]] < len(sold):
            return
        to_come = sold[0] in view.unseen() and view.deck_size > _LATE_DECK
        misses_bonus = self._worse.misses_bonus and not self._better.misses_bonus
        if misses_bonus and (to_come or sold[0] in view.market):
            yield Reason(Fault.SELLS_SHORT_OF_BONUS, sold)
        if len(sold) == 1:
            yield Reason(Fault.SELLS_ONE_CARD, sold)

    def hand(self) -> Iterator[Reason]:
        better, worse = self._better, self._worse
        if isinstance(worse.move, Take) and better.hand_size > worse.hand_size:
            yield Reason(Fault.TAKES_ONLY_ONE)
        if max(self._me.hand_size, better.hand_size) < worse.hand_size == HAND_LIMIT:
            yield Reason(Fault.FILLS_HAND)
        if Card.CAMEL in worse.given and not worse.held[Card.CAMEL] and better.held[Card.CAMEL]:
            yield Reason(Fault.SPENDS_HERD)

    def sets(self) -> Iterator[Reason]:
        better, worse = self._better, self._worse
        for good in filter(self._view.stack, GOODS):
            if good in worse.given and good not in better.given:
                yield Reason(Fault.GIVES_GOODS, (good,) * worse.given.count(good))
            collected = worse.held[good] and good not in worse.taken + worse.given
            if collected and good in better.taken and not better.market[good]:
                yield Reason(Fault.PASSES_UP_SET, (good,) * worse.market[good])
        if worse.odd and not better.odd and worse.odd[0] not in better.taken:
            yield Reason(Fault.TAKES_ODD_CARD, (worse.odd[0],))
