from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import AmbiguousMove, IllegalMove, MoveError, UnreadableMove
from engine.jaipur.cards import EMOJI
from engine.jaipur.typed import (
    parse_cards,
    parse_move,
    reachable,
    typed_exchange,
    typed_sale,
    typed_take,
)
from engine.words import ENGLISH_ONLY
from render.jaipur import text
from tests.engine.jaipur.positions import cards, position


@pytest.mark.parametrize(
    "typed",
    [
        *("2 gold 🥇", "🥇 2 gold", "2 🥇 go", "gold2"),
        *("“2 gold”", "`2 gold`", "**2 gold**", "2 gold’s", "gold (2)", "(2 gold)", "gold: 2"),
        *("2️⃣ gold", ":two: gold", "२ gold", "٢ gold", "2 :first_place:", "2 góld", "2\u200b gold"),
        *("the 2 gold", "2 gold cards", "2xgold 🥇", "two of my gold", "both golds"),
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
        *(
            "x2 gold",
            "*2 gold*",
            "2 gold 🥇🥇",
            "gold 🥇🥇",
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
    "typed",
    ["", " , ", "tea", "2", "0 gold", "99 gold", "2 3 gold", "-1 gold", "g" * 201, "٢", "g · sp"],
)
def test_nonsense_is_unreadable(typed):
    with pytest.raises(UnreadableMove):
        parse_cards(typed)


def test_markup_is_never_quoted_back():
    with pytest.raises(UnreadableMove) as refusal:
        parse_cards("@everyone")
    assert "@" not in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        *(("silk", "cloth"), ("Rubies", "diamond"), (":gem:", "diamond"), (":camel:", "camel")),
        *((":hot_pepper:", "spice"), ("sil", "silver"), ("g", "gold"), ("the 🐪 camels", "camel")),
    ],
)
def test_other_names_are_read_and_take_no_prefix_from_a_card(typed, card):
    assert parse_cards(typed) == cards(card)


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("sliver", "“sliver”. Did you mean silver?"),
        ("2 épices", "“épices”. Did you mean spice?"),
        ("box", "“box”. The cards are diamond, gold"),
        ("सोना", "“सोना”. The cards are"),
    ],
)
def test_an_unknown_word_is_quoted_whole_with_the_nearest_card(typed, reply):
    with pytest.raises(UnreadableMove) as refusal:
        parse_cards(typed)
    assert reply in str(refusal.value)


VIEW = position("camel camel camel gold spice", "spice spice spice cloth", herd=2).view(0)


@pytest.mark.parametrize("typed", ["camel", "the camels", "3 camels", "all camels", "🐪🐪🐪"])
def test_a_take_that_means_all_the_camels_takes_them(typed):
    assert str(typed_take(typed, VIEW, ENGLISH_ONLY)) == "camels"


@pytest.mark.parametrize("typed", ["1 camel", "a camel", "camel x2", "4 camels"])
def test_a_take_of_another_number_of_camels_is_refused_with_the_rule(typed):
    with pytest.raises(IllegalMove, match="all together, and the market has 3 camels"):
        typed_take(typed, VIEW, ENGLISH_ONLY)


def test_a_take_of_all_of_a_good_is_a_take_only_if_there_is_one():
    assert str(typed_take("all gold", VIEW, ENGLISH_ONLY)) == "take gold"
    with pytest.raises(UnreadableMove, match="make an exchange"):
        typed_take("all gold", position().view(0), ENGLISH_ONLY)


@pytest.mark.parametrize(
    ("good", "count", "sold"),
    [
        *(("spice", None, 3), ("all spice", None, 3), ("all of my spices", 3, 3), ("spice", 2, 2)),
        *(("1 spice", None, 1), ("spice", 0, 0), ("🌶️ spice (3 for 11 rupees + a bonus)", 2, 2)),
        *(("spice (2 for 11 rupees)", None, 2), ("1 spice (3 for 11 rupees)", None, 1)),
    ],
)
def test_a_sale_is_of_all_that_is_held_unless_it_says(good, count, sold):
    assert str(typed_sale(good, count, VIEW, ENGLISH_ONLY)) == f"sell {sold} spice"


@pytest.mark.parametrize("good", ["all spice", "1 spice"])
def test_two_counts_that_differ_sell_nothing(good):
    with pytest.raises(AmbiguousMove, match="Give just one"):
        typed_sale(good, 2, VIEW, ENGLISH_ONLY)


def test_all_in_an_exchange_counts_the_market_and_the_herd():
    move = typed_exchange("all gold", "all my camels", position(herd=2).view(0), ENGLISH_ONLY)
    assert str(move) == "exchange gold,gold for camel,camel"


def test_with_no_position_all_is_not_guessed_at():
    with pytest.raises(AmbiguousMove, match="how many"):
        parse_move("sell all spice")


def test_every_hint_reads_as_its_move():
    for move in VIEW.legal_moves():
        assert parse_move(text.order(move)) == parse_move(text.order(move, emoji=False)) == move


def test_suggestions_narrow_as_a_player_types():
    offered = cards("gold gold spice")
    begun = ["", "2", "2 g", "2 gold,", "2 gold, s", "all g", "the"]
    assert all(reachable(typed, [offered], ENGLISH_ONLY) for typed in begun)
    assert not any(
        reachable(typed, [offered], ENGLISH_ONLY) for typed in ["3", "c", "2 sp", "tea", "g" * 300]
    )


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


@settings(max_examples=150)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join))
def test_any_text_is_a_move_or_a_move_error(typed):
    with suppress(MoveError):
        move = parse_move(typed)
        assert parse_move(str(move)) == move


@pytest.mark.parametrize(
    "typed",
    [
        "cloth, all",
        "cloth max",
        "max cloth",
        "all, cloth",
        "Cloth - all of it",
        "cloth: maximum",
        "cloth, 3",
    ],
)
def test_a_count_may_stand_apart_from_its_one_card(typed):
    view = position(hand="cloth cloth cloth spice").view(0)
    assert str(typed_sale(typed, None, view, ENGLISH_ONLY)) == "sell 3 cloth"
