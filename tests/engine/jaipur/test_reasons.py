from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from engine.jaipur import Round, parse_move
from engine.jaipur.cards import HAND_LIMIT, Card
from engine.jaipur.moves import Exchange, Sell, Take, TakeCamels
from engine.jaipur.reasons import Fault, Reason, reason
from tests.engine.jaipur.players import at_random, dealt, greedy, own_view, positions
from tests.engine.jaipur.positions import cards


@cache
def explained():
    """Reasons for random pairs of moves, whichever is really better, with the true round."""
    rng, found = Random(0), []
    for number in range(12):
        players = (greedy, at_random if number % 3 == 0 else greedy)
        start = replace(Round.shuffled(rng), open_herds=True)
        for round_ in list(positions(start, players, rng))[-61:-1]:
            view, moves = own_view(round_), round_.legal_moves()
            plain = [move for move in moves if not isinstance(move, Exchange)]
            for _ in range(8):
                better, worse = (rng.choice(rng.choice([moves, plain, plain])) for _ in range(2))
                high = rng.choice([0.4, 0.7] * 10 + [1])
                if better != worse and (why := reason(view, (better, high), (worse, 0.3))):
                    found.append((why, round_, (better, high), (worse, 0.3)))
    return found


def holds(why, round_, move, chance):
    """Whether a move has a fault, judged afresh by playing it on the real table."""
    after, seat, count = round_.play(move), round_.to_move, len(why.cards)
    me, rival, turn = after.traders[seat], after.traders[1 - seat], after.history[-1]
    good = why.cards[0] if why.cards else None
    left = Counter(after.market) - Counter(turn.drawn)
    has_room = len(rival.hand) < HAND_LIMIT
    sells = isinstance(move, Sell) and move.good is good
    checks = {
        Fault.MISSES_WIN: lambda: chance < 1,
        Fault.ENDS_UNSAFELY: lambda: after.result and chance < 1,
        Fault.PLAYS_ON: lambda: not after.result,
        Fault.LOSES_TOP_TOKENS: lambda: not sells and rival.hand.count(good) >= count > 0,
        Fault.SELLS_SHORT_OF_BONUS: lambda: (
            sells and move.count == count and round_.bonus_stacks[count + 1]
        ),
        Fault.SELLS_ONE_CARD: lambda: isinstance(move, Sell) and move.count == 1,
        Fault.LEAVES_GOODS: lambda: left[good] == count and has_room and after.stacks[good],
        Fault.GIVES_GOODS: lambda: isinstance(move, Exchange) and move.give.count(good) == count,
        Fault.PASSES_UP_SET: lambda: left[good] == count and good in me.hand,
        Fault.TAKES_ODD_CARD: lambda: me.hand.count(good) > round_.traders[seat].hand.count(good),
        Fault.SPENDS_HERD: lambda: me.herd == 0,
        Fault.TAKES_ONLY_ONE: lambda: isinstance(move, Take) and me.herd > 1,
        Fault.FILLS_HAND: lambda: len(me.hand) == HAND_LIMIT,
        Fault.TURNS_UP_CARDS: lambda: turn.camels == len(turn.drawn) == count and has_room,
        Fault.STAYS_SHORT_OF_CAMELS: lambda: left[Card.CAMEL] >= count and me.herd < 2,
        Fault.CONCEDES_HERD: lambda: me.herd <= rival.herd,
    }
    return bool(checks[why.fault]())


@pytest.mark.parametrize("fault", Fault)
def test_a_reason_is_true_of_the_worse_move_and_not_of_the_better(fault):
    cases = [case for case in explained() if case[0].fault is fault]
    assert len(cases) >= 5
    for why, round_, better, worse in cases:
        assert holds(why, round_, *worse), (why, str(worse[0]))
        assert not holds(why, round_, *better), (why, str(better[0]))


def test_what_the_rival_is_known_to_hold_was_taken_in_plain_sight():
    for why, round_, _, _ in explained():
        if why.fault is Fault.LOSES_TOP_TOKENS:
            theirs = [turn.move for turn in round_.history if turn.seat != round_.to_move]
            taken = [move.good for move in theirs if isinstance(move, Take)]
            taken += [card for move in theirs if isinstance(move, Exchange) for card in move.take]
            assert Counter(why.cards) <= Counter(taken)


@pytest.mark.parametrize(
    ("hand", "market", "better", "worse", "expected"),
    [
        (
            "gold gold cloth spice spice",
            "gold cloth",
            "take gold",
            "sell 2 gold",
            Reason(Fault.SELLS_SHORT_OF_BONUS, cards("gold gold")),
        ),
        (
            "gold gold cloth camel camel",
            "diamond diamond",
            "exchange diamond,diamond for camel,camel",
            "sell 2 gold",
            Reason(Fault.LEAVES_GOODS, cards("diamond diamond")),
        ),
        ("gold gold cloth spice spice", "cloth spice", "sell 1 cloth", "sell 1 spice", None),
        ("gold gold spice spice spice", "cloth cloth", "sell 2 gold", "sell 3 spice", None),
    ],
)
def test_the_most_telling_reason_is_given_and_none_is_made_up(
    hand, market, better, worse, expected
):
    view = dealt(hand, market)
    assert reason(view, (parse_move(better), 0.6), (parse_move(worse), 0.5)) == expected


def test_moves_that_are_as_good_as_each_other_need_no_reason():
    view = dealt("gold gold cloth spice spice", "gold cloth")
    assert reason(view, (Take(Card.GOLD), 1), (TakeCamels(), 1)) is None
