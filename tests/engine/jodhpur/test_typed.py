from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import AmbiguousMove, IllegalMove, MoveError, UnreadableMove
from engine.jodhpur.cards import Booster
from engine.jodhpur.moves import read_move
from engine.jodhpur.typed import typed_boost, typed_route
from tests.engine.jodhpur.stacked import flip, racing

WATCHING = racing("L3 R3").view(None)


@pytest.mark.parametrize(
    "typed",
    [
        *("forward 2", "2 forward", "forward x2", "forwardx2", "2x forward", "forward 2x"),
        *("forwards, forwards", "Go forward two spaces", "forward twice", "“forward (2)”"),
        *("2️⃣ forward", "forward २", "drive forward × 2", "forward and then straight ahead"),
    ],
)
def test_two_forward_however_it_is_typed(typed):
    assert str(typed_route(typed, WATCHING, {})) == "drive forward forward"


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("Change lane 2", "drive change change"),
        ("drive Overtake, then change lane", "drive overtake change"),
        ("switch lanes", "drive change"),
        ("overtake 2 forward", "drive overtake overtake forward"),
        ("overtake, 2 forward", "drive overtake forward forward"),
        ("2 overtake 1 forward", "drive overtake overtake forward"),
        ("Left lane", "start left"),
        ("Stay put.", "drive stay"),
    ],
)
def test_a_route(typed, move):
    assert str(typed_route(typed, WATCHING, {})) == move


@pytest.mark.parametrize("typed", ["", "2", "forward 0", "forward 99", "2 forward 2", "stay left"])
def test_nonsense_is_no_route(typed):
    with pytest.raises(UnreadableMove):
        typed_route(typed, WATCHING, {})


def test_a_count_between_two_steps_is_not_guessed_at():
    with pytest.raises(AmbiguousMove, match="comma"):
        typed_route("change lane 2 forward", WATCHING, {})


def test_a_misspelt_word_is_quoted_with_the_nearest():
    with pytest.raises(UnreadableMove, match=r"“Fówrard”\. Did you mean “forward”"):
        typed_route("Fówrard", WATCHING, {})


def test_a_drivers_route_becomes_the_listed_one_or_is_refused():
    view = flip(racing("L3 R9", "9H 2H"), "LR").view(0)
    assert str(typed_route("change, forward", view, {})) == "drive forward change"
    with pytest.raises(IllegalMove, match="you have 3"):
        typed_route("forward 4", view, {})


@pytest.mark.parametrize(
    ("typed", "move"),
    [("the Queen!", "queen"), ("K", "king"), ("Mega Fan: switch lanes", "fan change")],
)
def test_a_booster(typed, move):
    assert str(typed_boost(typed, {})) == f"boost {move}"


PIECES = ["forward", "change", "left", "stay", "x", "2", "0", ",", "then", "²", "*", "lane"]


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join))
def test_any_text_is_a_route_or_a_move_error(typed):
    with suppress(MoveError):
        move = typed_route(typed, WATCHING, {})
        assert read_move(str(move)) == move


@given(st.sampled_from(["", "fan ", "queen "]), st.text())
def test_any_text_is_a_booster_or_a_move_error(start, text):
    with suppress(MoveError):
        assert typed_boost(start + text, {}).booster in Booster
