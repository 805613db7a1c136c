"""The rules again, on arrays that hold thousands of rounds. Search and training share them.

A round is a record seen from the side of the player to move. The limit on turns is left out,
since the policy breaks off a run of exchanges and so ends its rounds far sooner.
"""

import numpy as np
from numpy.typing import NDArray

from engine.jaipur.cards import BONUSES, CAMEL_TOKEN, DECK, GOODS, HAND_LIMIT, MARKET_SIZE, TOKENS
from engine.jaipur.computer import actions as act
from engine.jaipur.computer.actions import CAMEL, KINDS, Flags, Floats, Ints
from engine.jaipur.rules import EMPTY_STACKS_TO_END
from engine.jaipur.scoring import bonus_for

Rounds = NDArray[np.void]

FULL_STACKS = np.array([len(TOKENS[good]) for good in GOODS])
FULL_BONUS_STACKS = np.array([len(stack) for stack in BONUSES.values()])
MEAN_BONUS = np.array([sum(stack) // len(stack) for stack in BONUSES.values()])
LUCK = np.arange(-FULL_BONUS_STACKS.sum(), FULL_BONUS_STACKS.sum() + 1)
"""What bonus tokens can be worth over their means: each is within a rupee of its stack's."""

_BATCH = 300

_TRADER = np.dtype(
    [
        ("held", np.int8, len(KINDS)),  # hand and herd
        ("shown", np.int8, len(KINDS)),  # the part of it that the other player can name
        ("rupees", np.int16),  # with each bonus token at the mean of its stack
        ("luck", np.int8),  # what the bonus tokens are worth over that; private
        ("bonuses", np.int8),
        ("tokens", np.int8),
    ]
)
ROUND = np.dtype(
    [
        ("mover", _TRADER),
        ("rival", _TRADER),
        ("market", np.int8, len(KINDS)),
        ("stacks", np.int8, len(GOODS)),
        ("bonuses_left", np.int8, len(BONUSES)),
        ("deck_size", np.int8),
        ("deck_counts", np.int8, len(KINDS)),
        ("exchanges", np.int16),  # how many turns in a row were exchanges
        ("over", np.bool_),
        # Both are drawn from the far end, so that a height is also an index.
        ("deck", np.int8, len(DECK)),
        ("bonus_luck", np.int8, (len(BONUSES), FULL_BONUS_STACKS.max())),
    ]
)

PAYMENT = np.array(
    [
        [
            [sum(TOKENS[good][::-1][:height][::-1][:size]) for size in range(HAND_LIMIT + 1)]
            for height in range(FULL_STACKS.max() + 1)
        ]
        for good in GOODS
    ]
)
"""What a sale's goods tokens pay, by good, height of its stack and cards sold."""

_EARNS_BONUS = min(BONUSES) <= act.SALE_SIZE
_BONUS_STACK = np.array(
    [list(BONUSES).index(bonus_for(size) or min(BONUSES)) for size in range(HAND_LIMIT + 1)]
)[act.SALE_SIZE]


def untouched(count: int) -> Rounds:
    """Rounds with every token in its stack and no cards yet."""
    rounds = np.zeros(count, ROUND)
    rounds["stacks"], rounds["bonuses_left"] = FULL_STACKS, FULL_BONUS_STACKS
    return rounds


def select(rounds: Rounds, index: Ints) -> Rounds:
    """A copy of these rounds. Indexing would copy field by field, many times slower."""
    return rounds.take(index)


def batches(count: int) -> list[slice]:
    """So many rounds in parts whose moves stay in the processor's cache."""
    return [slice(start, start + _BATCH) for start in range(0, count, _BATCH)]


def proceeds(rounds: Rounds, index: Ints, actions: Ints) -> tuple[Ints, Ints, Flags]:
    """What each action earns in its round: public rupees, goods tokens, and whether a bonus."""
    good, size, stack = act.SALE_GOOD[actions], act.SALE_SIZE[actions], _BONUS_STACK[actions]
    height = rounds["stacks"][index, good]
    bonus = _EARNS_BONUS[actions] & (rounds["bonuses_left"][index, stack] > 0)
    return PAYMENT[good, height, size] + bonus * MEAN_BONUS[stack], np.minimum(height, size), bonus


def ends_round(rounds: Rounds, index: Ints, actions: Ints) -> Flags:
    height = rounds["stacks"][index, act.SALE_GOOD[actions]]
    empties = (height > 0) & (act.SALE_SIZE[actions] >= height)
    empty = (rounds["stacks"] == 0).sum(axis=1)[index] + empties
    ends: Flags = (empty >= EMPTY_STACKS_TO_END) | (act.DRAWS[actions] > rounds["deck_size"][index])
    return ends


def play(rounds: Rounds, actions: Ints) -> Rounds:
    """The rounds after one legal action each. Mover and rival change places."""
    after = before_refill(rounds, actions)
    draws = np.minimum(act.DRAWS[actions], rounds["deck_size"])
    for drawn in range(draws.max(initial=0)):
        short = np.flatnonzero(draws > drawn)
        after["deck_size"][short] -= 1
        card = after["deck"][short, after["deck_size"][short]]
        after["market"][short, card] += 1
        after["deck_counts"][short, card] -= 1
    return after


def before_refill(rounds: Rounds, actions: Ints) -> Rounds:
    each = np.arange(len(rounds))
    after = select(rounds, each)
    after["mover"], after["rival"] = rounds["rival"], rounds["mover"]
    after["over"] = ends_round(rounds, each, actions)
    after["exchanges"] = (rounds["exchanges"] + 1) * act.IS_EXCHANGE[actions]
    after["market"] += act.GIVEN[actions] - act.TAKEN[actions]

    trader, gained = after["rival"], act.GAINED[actions]
    trader["held"] += gained
    trader["shown"] = np.maximum(trader["shown"] + gained, 0)
    rupees, tokens, bonus = proceeds(rounds, each, actions)
    trader["rupees"] += rupees
    trader["tokens"] += tokens
    trader["bonuses"] += bonus
    after["stacks"][each, act.SALE_GOOD[actions]] -= tokens
    earner, stack = each[bonus], _BONUS_STACK[actions[bonus]]
    after["bonuses_left"][earner, stack] -= 1
    top = after["bonuses_left"][earner, stack]
    trader["luck"][earner] += after["bonus_luck"][earner, stack, top]
    return after


def every_refill(rounds: Rounds) -> tuple[Ints, Rounds, Floats]:
    """Each way to fill each market: the index of its round, the round once filled, and its odds.

    The order of the deck is not kept up, so these rounds cannot be given to `play`.
    """
    gaps = MARKET_SIZE - rounds["market"].sum(axis=1)
    index, drawn = act.lots_within(rounds["deck_counts"], gaps)
    filled = select(rounds, index)
    ways = act.ways_to_draw(filled["deck_counts"], drawn)
    filled["market"] += drawn
    filled["deck_counts"] -= drawn
    filled["deck_size"] -= gaps[index]
    return index, filled, ways / np.bincount(index, ways)[index]


def final_margin(rounds: Rounds) -> Ints:
    """The rupees by which the player who moved last is ahead, once the round is scored."""
    last, other = rounds["rival"], rounds["mover"]
    camels = CAMEL_TOKEN * np.sign(last["held"][:, CAMEL] - other["held"][:, CAMEL])
    margin: Ints = last["rupees"] + last["luck"] - other["rupees"] - other["luck"] + camels
    return margin


def tie_break(rounds: Rounds) -> Ints:
    """1 if equal rupees would favour the player who moved last, -1 if the other, else 0."""
    last, other = rounds["rival"], rounds["mover"]
    bonuses, tokens = (np.sign(last[merit] - other[merit]) for merit in ("bonuses", "tokens"))
    favour: Ints = np.where(bonuses, bonuses, tokens)
    return favour


def outcome(rounds: Rounds) -> Floats:
    """For the player who moved last, two columns: the win (1, 0 or a half) and the margin."""
    margin = final_margin(rounds)
    win = (1 + np.sign(2 * margin + tie_break(rounds))) / 2
    return np.column_stack([win, margin]).astype(np.float32)


def opposite(outcomes: Floats) -> Floats:
    """The same outcomes, for the other player."""
    return np.array([1, 0], np.float32) - outcomes
