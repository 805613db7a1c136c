"""Every move there is, numbered, so that thousands of positions can list theirs at once.

Cards are count vectors in the order of `Card`: six goods, then camels.
"""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.jaipur.cards import COPIES, GOODS, HAND_LIMIT, MARKET_SIZE, Card, Cards
from engine.jaipur.moves import Exchange, Move, Sell, Take, TakeCamels, cards_moved
from engine.jaipur.scoring import smallest_sale

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

KINDS = tuple(Card)
CAMEL = KINDS.index(Card.CAMEL)


def counted(cards: Iterable[Card]) -> Ints:
    listed = list(cards)
    return np.array([listed.count(kind) for kind in KINDS], np.int8)


def lots(kinds: Cards, size: int) -> Ints:
    """Every way to have this many cards of these kinds."""
    return np.array([counted(lot) for lot in combinations_with_replacement(kinds, size)])


def _every_action() -> Ints:
    nothing = counted(())
    takes = [(good,) for good in GOODS] + [(Card.CAMEL,) * n for n in range(1, MARKET_SIZE + 1)]
    sales = [(good,) * n for good in GOODS for n in range(smallest_sale(good), HAND_LIMIT + 1)]
    actions = [
        np.array([(counted(take), nothing, nothing) for take in takes]),
        np.array([(nothing, nothing, counted(sale)) for sale in sales]),
    ]
    for size in range(2, MARKET_SIZE + 1):
        take, give = lots(GOODS, size), lots(KINDS, size)
        taken, given = np.nonzero(take @ give.T == 0)  # no good moves both ways
        actions.append(np.stack([take[taken], give[given], np.zeros_like(take[taken])], axis=1))
    return np.concatenate(actions).swapaxes(0, 1).copy()


TAKEN, GIVEN, SOLD = _every_action()
GAINED = TAKEN - GIVEN - SOLD
HAND_GROWTH = GAINED[:, :CAMEL].sum(axis=1)
DRAWS = (TAKEN - GIVEN).sum(axis=1)
SALE_GOOD = SOLD.argmax(axis=1)
SALE_SIZE = SOLD.sum(axis=1)
IS_EXCHANGE = GIVEN.any(axis=1)


_ACTION_BY_GAIN = {gain.tobytes(): action for action, gain in enumerate(GAINED)}


def action_of(move: Move, camels: int) -> int:
    came, left = cards_moved(move, camels)
    return _ACTION_BY_GAIN[(counted(came) - counted(left)).tobytes()]


def move_of(action: int) -> Move:
    take, give, sold = (cards_of(cards[action]) for cards in (TAKEN, GIVEN, SOLD))
    if give:
        return Exchange(take, give)
    if sold:
        return Sell(sold[0], len(sold))
    return TakeCamels() if Card.CAMEL in take else Take(take[0])


def cards_of(counts: Ints) -> Cards:
    return tuple(kind for kind, n in zip(KINDS, counts.tolist(), strict=True) for _ in range(n))


# Eight counts share one 64-bit word, a byte each, so that one subtraction compares them all:
# a byte's top bit survives it only if that count is large enough.
_TOP_BITS = np.uint64(0x8080808080808080)


def _packed(cards: Ints, extra: Ints) -> NDArray[np.uint64]:
    return np.column_stack([cards, extra]).astype(np.uint8).view(np.uint64).ravel()


def _covers(have: NDArray[np.uint64], need: NDArray[np.uint64]) -> Flags:
    covered: Flags = ((have | _TOP_BITS) - need) & _TOP_BITS == _TOP_BITS
    return covered


_LOTS = [lots(KINDS, size) for size in range(MARKET_SIZE + 1)]
LOT_COUNTS = np.array([len(lot) for lot in _LOTS])
_PACKED_LOTS = [_packed(lot, np.zeros(len(lot), np.int8)) for lot in _LOTS]
_COUNTS = range(max(COPIES.values()) + 1)
_CHOOSE = np.array([[comb(n, k) for k in _COUNTS] for n in _COUNTS], float)


def lots_within(piles: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Every lot of its size that each pile could give, as the pile's index and the cards."""
    have, found = _packed(piles, sizes), []
    for size in np.unique(sizes):
        asked = np.flatnonzero(sizes == size)
        pile, lot = np.nonzero(_covers(have[asked, None], _PACKED_LOTS[size]))
        found.append((asked[pile], _LOTS[size][lot]))
    index, cards = map(np.concatenate, zip(*found, strict=True))
    return index, cards


def ways_to_draw(piles: Ints, cards: Ints) -> Floats:
    ways: Floats = _CHOOSE[piles, cards].prod(axis=1)
    return ways


def _offers(markets: Ints) -> list[Ints]:
    """The actions that each market allows to a player who has the cards and the room."""
    camels = TAKEN[:, CAMEL]
    # Counting the camels from both ends makes the comparison exact: they go all together.
    need = _packed(TAKEN, np.where(camels > 0, MARKET_SIZE - camels, 0))
    have = _packed(markets, MARKET_SIZE - markets[:, CAMEL])
    return [np.flatnonzero(_covers(market, need)) for market in have]


_MARKETS = _LOTS[MARKET_SIZE]
_PLACE_VALUES = (MARKET_SIZE + 1) ** np.arange(len(KINDS))
_MARKET_KEYS = _MARKETS @ _PLACE_VALUES
_MARKET_NUMBER = np.zeros(_MARKET_KEYS.max() + 1, np.int16)
_MARKET_NUMBER[_MARKET_KEYS] = np.arange(len(_MARKETS))
_OFFERS = _offers(_MARKETS)
_OFFER_COUNTS = np.array([len(offers) for offers in _OFFERS])
_OFFER_STARTS = _OFFER_COUNTS.cumsum() - _OFFER_COUNTS
_OFFERED = np.concatenate(_OFFERS)
_OFFER_NEEDS = _packed(GIVEN + SOLD, np.maximum(HAND_GROWTH, 0))[_OFFERED]


def legal_actions(markets: Ints, held: Ints) -> tuple[Ints, Ints]:
    """Every position's legal actions, as two columns: the position's index, and the action."""
    market = _MARKET_NUMBER[markets @ _PLACE_VALUES]
    counts = _OFFER_COUNTS[market]
    position = np.repeat(np.arange(len(markets)), counts)
    shift = _OFFER_STARTS[market] - (counts.cumsum() - counts)
    offer = np.arange(len(position)) + np.repeat(shift, counts)
    have = _packed(held, HAND_LIMIT - held[:, :CAMEL].sum(axis=1))
    legal = np.flatnonzero(_covers(np.repeat(have, counts), _OFFER_NEEDS[offer]))
    return position[legal], _OFFERED[offer[legal]]
