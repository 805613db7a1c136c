"""What the network is told of the position after a move, before the market is refilled.

A position is eleven facts, all known to the mover: where the cards of each kind are, the lead,
the deck, the hands and the bonus tokens. Each fact has few enough values to list, so it is a
row number in one table.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from engine.jaipur.cards import COPIES, DECK, GOODS, HAND_DEALT, HAND_LIMIT, MARKET_SIZE, Card
from engine.jaipur.computer import actions as act
from engine.jaipur.computer.actions import CAMEL, KINDS, Floats, Ints
from engine.jaipur.computer.simulator import FULL_STACKS, PAYMENT, Rounds, proceeds
from engine.jaipur.scoring import smallest_sale

_WIDEST_LEAD = 60
_WIDEST_BONUS_LEAD = 3
_FEW_BONUSES = 2
_RADIX = max(COPIES.values()) + 1
_MINE, _THEIRS, _MARKET, _UNSEEN, _KIND = (_RADIX**place for place in range(5))

# The range of each fact that is not about one kind of card. Values outside it are clipped.
_SHAPES = {
    "lead": (2 * _WIDEST_LEAD + 1,),
    "deck": (len(DECK) - 2 * HAND_DEALT, MARKET_SIZE + 1),
    "hands": (HAND_LIMIT + 1, HAND_LIMIT + 1, HAND_DEALT + 1),
    "bonuses": (_FEW_BONUSES + 1, _FEW_BONUSES + 1, 2 * _WIDEST_BONUS_LEAD + 1),
}


class Afterstates(NamedTuple):
    facts: Ints
    """Row numbers, a line for each fact and a column for each position."""
    lead: Ints
    """The mover's lead in rupees, as far as they know it."""


def _spreads(kind: Card) -> Ints:
    """Every way that a kind's unsold cards can lie: mine, theirs, in the market and unseen."""
    ways = np.array(list(product(range(COPIES[kind] + 1), repeat=4)))
    total, hands = ways.sum(axis=1), ways[:, :2].max(axis=1)
    if kind is Card.CAMEL:
        possible = total == COPIES[kind]
    else:
        possible = (total <= COPIES[kind]) & (hands <= HAND_LIMIT)
    spreads: Ints = ways[possible & (ways[:, 2] <= MARKET_SIZE)]
    return spreads


def _steps(values: Ints, most: int) -> Floats:
    """A thermometer code, through which neighbouring values share what is learnt."""
    return (values[:, None] > np.arange(most)).astype(np.float32)


def _good_features(good: Card) -> Floats:
    # A good is described by its tokens and never by name, so all six teach one encoder.
    spreads, number = _spreads(good), GOODS.index(good)
    mine, theirs, market, _ = spreads.T
    unsold = spreads.sum(axis=1)
    height = np.maximum(FULL_STACKS[number] - (COPIES[good] - unsold), 0)
    sales = [np.minimum(n, HAND_LIMIT) for n in (mine, theirs, mine + market, theirs + market)]
    return np.column_stack(
        [
            *(_steps(count, 6) for count in (*spreads.T, height)),
            *(PAYMENT[number, height, n] * (n >= smallest_sale(good)) / 10 for n in sales),
            *((n >= height) & (height > 0) for n in sales),
            *(_steps(n, 5) for n in sales[2:]),
            np.diff(PAYMENT[number, height]) / 4,
            spreads / 4,
            unsold / 5,
            np.full(len(spreads), smallest_sale(good) - 1),
        ]
    )


def _camel_features() -> Floats:
    spreads = _spreads(Card.CAMEL)
    mine, theirs, market, unseen = spreads.T
    return np.column_stack(
        [
            *(_steps(count, 7) for count in spreads.T),
            _steps(mine - theirs + 5, 10),
            _steps(mine - theirs - market + 3, 6),
            np.sign(mine - theirs - market - unseen),
            np.sign(theirs - mine - market - unseen),
            spreads / 4,
        ]
    )


def _grid_features(shape: tuple[int, ...]) -> Floats:
    axes = np.indices(shape).reshape(len(shape), -1)
    columns = []
    for values, size in zip(axes, shape, strict=True):
        # Zero in the middle, so that the rare steps at either end start out meaning nothing.
        steps = _steps(values, size - 1) - _steps(np.array([size // 2]), size - 1)
        columns += [steps * 2 / size**0.5, 4 * values / size - 2]
    return np.column_stack(columns)


FEATURES: dict[str, Floats] = {
    "goods": np.concatenate([_good_features(good) for good in GOODS]).astype(np.float32),
    "camels": _camel_features().astype(np.float32),
    **{name: _grid_features(shape).astype(np.float32) for name, shape in _SHAPES.items()},
}
"""A description of every row of the table, in order, grouped by the encoder that reads it."""

_FIRST_ROW = dict(zip(FEATURES, np.cumsum([0, *map(len, FEATURES.values())]), strict=False))
_SPREAD_KEYS = np.concatenate(
    [
        _spreads(kind) @ (_MINE, _THEIRS, _MARKET, _UNSEEN) + number * _KIND
        for number, kind in enumerate(KINDS)
    ]
)
_SPREAD_ROW = np.zeros(len(KINDS) * _KIND, np.int16)
_SPREAD_ROW[_SPREAD_KEYS] = np.arange(len(_SPREAD_KEYS))
_KEY_CHANGE = np.int32(_MINE) * act.GAINED + np.int32(_MARKET) * (act.GIVEN - act.TAKEN)
_HASH = np.random.default_rng(0).integers(2**63, size=32)


def spread_keys(rounds: Rounds) -> Ints:
    """For each round and kind of card, one number for where the mover knows those cards to be."""
    rival = rounds["rival"]
    unseen = rounds["deck_counts"] + rival["held"] - rival["shown"]
    keys: Ints = (
        np.int32(_MINE) * rounds["mover"]["held"]
        + np.int32(_THEIRS) * rival["shown"]
        + np.int32(_MARKET) * rounds["market"]
        + np.int32(_UNSEEN) * unseen
        + _KIND * np.arange(len(KINDS), dtype=np.int32)
    )
    return keys


def knowledge_keys(rounds: Rounds) -> Ints:
    """For each round, a 64-bit hash of all that its mover's choice depends on."""
    mover, rival = rounds["mover"], rounds["rival"]
    known = [
        spread_keys(rounds),
        rounds["bonuses_left"],
        *(mover[merit] - rival[merit] for merit in ("rupees", "bonuses", "tokens")),
        mover["luck"],
        rounds["deck_size"],
        rounds["exchanges"],
    ]
    columns = np.column_stack(known)
    keys: Ints = columns @ _HASH[: columns.shape[1]]
    return keys


def afterstates(rounds: Rounds, index: Ints, actions: Ints) -> Afterstates:
    """What the mover of each indexed round would know after each action."""
    mover, rival = rounds["mover"], rounds["rival"]
    rupees, _, bonus = proceeds(rounds, index, actions)
    lead = mover["rupees"] + mover["luck"] - rival["rupees"]
    draws = act.DRAWS[actions]
    size = act.SALE_SIZE[actions]
    values = {
        # Clipped before the sale is added, or a player far behind would see no gain in selling.
        "lead": (np.maximum(lead + _WIDEST_LEAD, 0)[index] + rupees,),
        "deck": (rounds["deck_size"][index] - draws, draws),
        "hands": (
            mover["held"][:, :CAMEL].sum(axis=1)[index] + act.HAND_GROWTH[actions],
            rival["held"][:, :CAMEL].sum(axis=1)[index],
            (rival["held"] - rival["shown"]).sum(axis=1)[index],
        ),
        "bonuses": (
            rounds["bonuses_left"][:, 0][index] - (size == 3),
            rounds["bonuses_left"][:, 1][index] - (size == 4),
            (mover["bonuses"] - rival["bonuses"])[index] + bonus + _WIDEST_BONUS_LEAD,
        ),
    }
    facts = np.empty((len(KINDS) + len(values), len(actions)), np.intp)
    keys = spread_keys(rounds).take(index, axis=0) + _KEY_CHANGE.take(actions, axis=0)
    facts[: len(KINDS)] = _SPREAD_ROW.take(keys).T
    for line, (name, value) in enumerate(values.items(), len(KINDS)):
        facts[line] = _FIRST_ROW[name] + np.ravel_multi_index(value, _SHAPES[name], mode="clip")
    return Afterstates(facts, lead[index] + rupees)
