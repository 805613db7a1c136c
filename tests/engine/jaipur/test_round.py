from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.jaipur import IllegalMove, Round, parse_move
from engine.jaipur.cards import BONUSES, COPIES, DECK, GOODS, TOKENS, Card
from engine.jaipur.moves import Exchange, Sell, Take, TakeCamels
from engine.jaipur.scoring import Bonus, Decider, Ending, Result, Score, Token
from tests.engine.jaipur.positions import after, cards, position, rounds, with_other_secrets

FULL = "cloth cloth cloth leather leather silver silver"


@pytest.mark.parametrize(
    ("round_", "move", "rule"),
    [
        (position(hand=FULL), "take gold", "at most seven"),
        (position(), "take diamond", "no diamond in the market"),
        (position(market="gold gold gold spice spice"), "camels", "no camels"),
        (
            position(hand="gold"),
            "sell 1 gold",
            "Gold sells two or more at a time, and you hold one",
        ),
        (position(hand="gold gold"), "sell 1 gold", "two or more"),
        (position(hand="spice"), "sell 2 spice", "only 1 spice"),
        (position(), "sell 1 spice", "no spice"),
        (position(herd=2), "sell 2 camel", "never sold"),
        (position(herd=2), "exchange gold for camel", "two or more goods"),
        (position(herd=2), "exchange camel,gold for camel,camel", "never takes camels"),
        (position(herd=3), "exchange gold,gold for camel,camel,camel", "as many cards"),
        (position(hand="gold", herd=1), "exchange gold,spice for camel,gold", "both ways"),
        (position(herd=2), "exchange spice,spice for camel,camel", "short of 1 spice"),
        (position(herd=1), "exchange gold,gold for camel,camel", "short of 1 camel"),
        (position(hand=FULL, herd=1), "exchange gold,gold for camel,cloth", "leave you 8"),
    ],
)
def test_an_illegal_move_names_its_rule(round_, move, rule):
    with pytest.raises(IllegalMove, match=rule):
        after(round_, move)


def test_dealt_camels_join_the_herd_and_are_not_replaced():
    round_ = Round.deal(DECK[::-1], BONUSES)
    assert [(len(t.hand), t.herd) for t in round_.traders] == [(0, 5), (2, 3)]
    assert len(round_.deck) == 40


def test_a_wrong_deck_or_bonus_stack_is_refused():
    with pytest.raises(ValueError, match="deck"):
        Round.deal(DECK[1:], BONUSES)
    with pytest.raises(ValueError, match="bonus"):
        Round.deal(DECK, BONUSES | {5: (8,)})


def test_camels_may_be_taken_with_a_full_hand():
    assert after(position(hand=FULL), "camels").traders[0].herd == 2


def test_last_diamond_token_still_needs_two_cards():
    round_ = position(hand="diamond diamond", stacks={Card.DIAMOND: (5,)})
    assert [m for m in round_.legal_moves() if isinstance(m, Sell)] == [Sell(Card.DIAMOND, 2)]
    assert after(round_, "sell 2 diamond").traders[0].tokens == (Token(Card.DIAMOND, 5),)


def test_a_sale_with_no_tokens_left_still_draws_its_bonus():
    sold = after(position(hand="spice " * 6, stacks={Card.SPICE: ()}), "sell 6 spice")
    assert (sold.traders[0].tokens, sold.traders[0].bonuses) == ((), (Bonus(5, 8),))


def test_an_empty_bonus_stack_pays_nothing_and_ends_nothing():
    round_ = position(hand="spice " * 3, bonus_stacks={3: (), 4: (), 5: ()})
    assert round_.view(0).quote(Sell(Card.SPICE, 3)) == (11, None)
    sold = after(round_, "sell 3 spice")
    assert (sold.traders[0].bonuses, sold.result) == ((), None)


def test_the_deck_ends_a_round_only_when_a_refill_falls_short():
    emptied = after(position(deck=cards("cloth")), "take gold", "sell 1 cloth")
    assert (emptied.deck, emptied.result) == ((), None)
    ended = after(emptied, "take gold")
    assert ended.result.ending is Ending.DECK
    assert ended.traders[0].hand == cards("gold gold")
    assert ended.legal_moves() == ()
    with pytest.raises(IllegalMove, match="over"):
        after(ended, "camels")


def test_a_round_is_scored_as_it_stands_after_500_turns():
    round_ = position(market="gold gold camel camel camel", hand="spice spice")
    round_ = replace(round_, traders=(round_.traders[0], position(hand="cloth cloth").traders[0]))
    while not round_.result:
        round_ = round_.play(next(m for m in round_.legal_moves() if isinstance(m, Exchange)))
    assert (len(round_.history), round_.result.ending) == (500, Ending.TURNS)
    assert (round_.result.rupees, round_.result.winner) == ((0, 0), None)


def score(goods, bonuses=(), camel_token=False):
    tokens = tuple(Token(Card.SPICE, value) for value in goods)
    return Score(tokens, tuple(Bonus(3, value) for value in bonuses), 1, camel_token)


@pytest.mark.parametrize(
    ("scores", "winner", "decider"),
    [
        ((score([5, 3]), score([5], camel_token=True)), 1, Decider.RUPEES),
        ((score([3, 2, 1]), score([5], [1])), 1, Decider.BONUS_TOKENS),
        ((score([3, 2]), score([5])), 0, Decider.GOODS_TOKENS),
        ((score([1], camel_token=True), score([3, 3])), 1, Decider.GOODS_TOKENS),
        ((score([5], [1]), score([3], [3])), None, None),
    ],
)
def test_ties_go_to_bonus_tokens_then_goods_tokens_then_nobody(scores, winner, decider):
    result = Result(scores, Ending.DECK)
    assert (result.winner, result.decider) == (winner, decider)


def test_views_are_equal_whatever_order_the_cards_were_dealt_in():
    deck = DECK[::3] + DECK[1::3] + DECK[2::3]
    swapped = deck[4::-1] + deck[9:4:-1] + deck[11:9:-1] + deck[12:]
    assert Round.deal(deck, BONUSES).view(0) == Round.deal(swapped, BONUSES).view(0)


def test_a_herd_is_hidden_unless_herds_are_open_or_the_round_is_scored():
    round_ = position(herd=3, deck=())
    assert (round_.view(1).traders[0].herd, round_.view(1).traders[0].has_camels) == (None, True)
    assert replace(round_, open_herds=True).view(None).traders[0].herd == 3
    assert after(round_, "take gold").view(1).traders[0].herd == 3


@given(rounds)
def test_cards_and_tokens_are_conserved(round_):
    sold = [
        t.move.good for t in round_.history if isinstance(t.move, Sell) for _ in range(t.move.count)
    ]
    held = [card for t in round_.traders for card in t.hand + (Card.CAMEL,) * t.herd]
    assert Counter([*round_.deck, *round_.market, *held, *sold]) == COPIES
    for good in GOODS:
        won = [token.value for t in round_.traders for token in t.tokens if token.good is good]
        assert sorted([*won, *round_.stacks[good]]) == sorted(TOKENS[good])
    for size, values in BONUSES.items():
        won = [bonus.value for t in round_.traders for bonus in t.bonuses if bonus.size == size]
        assert sorted([*won, *round_.bonus_stacks[size]]) == list(values)


@given(rounds, st.randoms(use_true_random=False))
def test_a_move_is_accepted_exactly_when_it_is_listed(round_, rng):
    mover = round_.traders[round_.to_move]
    owned = [*mover.hand, *[Card.CAMEL] * mover.herd, rng.choice(GOODS)]
    near_misses = [
        Exchange(
            rng.sample(round_.market, min(n, len(round_.market))),
            rng.sample(owned, min(m, len(owned))),
        )
        for n, m in [(1, 1), (2, 2), (2, 2), (2, 3), (3, 3), (4, 4), (5, 5)] * 4
    ]
    simple = [TakeCamels(), *map(Take, Card), *(Sell(c, n) for c in Card for n in range(-1, 9))]
    listed = set(round_.legal_moves())
    assert listed == set(round_.view(round_.to_move).legal_moves())
    for move in (*listed, *simple, *near_misses):
        try:
            round_.play(move)
        except IllegalMove:
            assert move not in listed
        else:
            assert move in listed
            assert parse_move(str(move)) == move


@given(rounds, st.sampled_from([0, 1, None]), st.randoms(use_true_random=False))
def test_a_view_does_not_change_with_what_its_viewer_may_not_know(round_, viewer, rng):
    assert with_other_secrets(round_, viewer, rng).view(viewer) == round_.view(viewer)


@pytest.mark.parametrize("text", ["camels", None, 3])
def test_playing_what_is_not_a_move_names_the_way_to_read_one(text):
    with pytest.raises(TypeError, match="parse_move"):
        position().play(text)


def test_a_shuffled_round_follows_from_its_generator():
    deals = [Round.shuffled(Random(seed)) for seed in (1, 1, 2)]
    assert deals[0] == deals[1]
    assert deals[0].deck != deals[2].deck and deals[0].bonus_stacks != deals[2].bonus_stacks
    assert (deals[0].to_move, len(deals[0].deck)) == (0, 40)


def test_anyone_can_count_a_herd_the_goods_seen_taken_and_the_cards_still_unseen():
    rng, round_ = Random(0), Round.shuffled(Random(0))
    while not round_.result:
        round_ = round_.play(rng.choice(round_.legal_moves()))
        watched, unknown = round_.view(None), []
        for seat, trader in enumerate(round_.traders):
            assert watched.counted_herd(seat) == trader.herd
            assert Counter(watched.known_goods(seat)) <= Counter(trader.hand)
            unknown.append(Counter(trader.hand) - Counter(watched.known_goods(seat)))
        assert Counter(round_.view(0).unseen()) == Counter(round_.deck) + unknown[1]
        assert Counter(watched.unseen()) == Counter(round_.deck) + unknown[0] + unknown[1]
    assert not any(unknown)
