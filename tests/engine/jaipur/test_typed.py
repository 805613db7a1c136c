from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import AmbiguousMove, MoveError, UnreadableMove
from engine.jaipur.cards import EMOJI
from engine.jaipur.typed import parse_cards, parse_move, states_count
from tests.engine.jaipur.positions import cards


@pytest.mark.parametrize(
    "typed",
    [
        *("2 gold 🥇", "🥇 2 gold", "2 🥇 go", "gold2"),
        *("2 gold", "gold x2", "2g", "gold gold", "  GOLDS , Gold ", "g+g", "gold and go", "🥇🥇"),
        *("2x gold", "2 x gold", "goldx2", "gold × 2", "gold 2", "two gold", "2 🥇", "🥇 x2"),
        *(
            "2 🥇 gold",
            "🥇 gold, 🥇 gold",
            "🥇 gold x2",
            "ｇｏｌｄ　ｇｏｌｄ",
            "gold,gold,",
            "2 gold.",
        ),
    ],
)
def test_two_gold_however_it_is_typed(typed):
    assert parse_cards(typed) == cards("gold gold")


@pytest.mark.parametrize(
    "typed",
    [
        *("gold2 spice camel2", "2 gold 🥇 spice 🌶️ 🐪🐪"),
        *("2g sp 2ca", "2g1sp2ca", "gold x2 spice camels x2", "gold 2 spice 1 camel 2"),
        *("2 gold spice camel x2", "gold x2 + 🌶 and 2 camels", "2 🥇 gold, 🌶️ spice, 2 🐪 camels"),
        *("2x gold 1x spice 2x camel", "two gold, a spice and two camels", "gold x2 1 spice 2ca"),
    ],
)
def test_a_mixed_list(typed):
    assert parse_cards(typed) == cards("gold gold spice camel camel")


@pytest.mark.parametrize(("card", "emoji"), EMOJI.items())
def test_every_emoji_that_is_shown_can_be_typed(card, emoji):
    assert parse_cards(emoji) == (card,)


@pytest.mark.parametrize(
    ("typed", "question"), [("s", "silver or spice"), ("2c", "cloth or camel")]
)
def test_a_shared_prefix_asks_which(typed, question):
    with pytest.raises(AmbiguousMove, match=rf"{question}\?"):
        parse_cards(typed)


@pytest.mark.parametrize(
    "typed", ["", " , ", "rubies", "2", "0 gold", "99 gold", "2 3 gold", "-1 gold", "g" * 201, "٢"]
)
def test_nonsense_is_unreadable(typed):
    with pytest.raises(UnreadableMove):
        parse_cards(typed)


def test_markup_is_never_quoted_back():
    with pytest.raises(UnreadableMove) as refusal:
        parse_cards("@everyone")
    assert "@" not in str(refusal.value)


def test_a_lot_states_its_count_or_leaves_it_open():
    assert all(map(states_count, ["1 spice", "one spice", "spice spice", "sp x3"]))
    assert not any(map(states_count, ["spice", "spices", "🌶️ spice"]))


PIECES = [
    "take",
    "sell",
    "exchange",
    " for ",
    "gold",
    "s",
    "ca",
    "x",
    "2",
    "0",
    ",",
    " ",
    "🐪",
    "²",
]


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join))
def test_any_text_is_a_move_or_a_move_error(typed):
    with suppress(MoveError):
        move = parse_move(typed)
        assert parse_move(str(move)) == move
