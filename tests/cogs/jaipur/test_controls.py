"""A hand's controls as values."""

from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cogs.core.controls import Button, Menu
from cogs.jaipur.hand import Draft
from cogs.jaipur.presenter import JaipurPresenter
from engine.jaipur import parse_move
from engine.jaipur.cards import Card
from engine.jaipur.moves import Exchange, Sell, TakeCamels
from engine.jaipur.views import Turn
from host import Refusal
from render.language import languages, speaking
from tests.engine.jaipur.positions import after, cards, position, rounds
from tests.taps import controls, fewest_taps, seen_by

MOST_TAKES = position("diamond gold silver cloth spice", hand="leather leather", herd=5)
MOST_GIVES = position("gold gold gold camel camel", "diamond silver cloth spice leather", herd=2)
in_play = st.sampled_from([MOST_TAKES, MOST_GIVES]) | rounds.filter(lambda each: not each.result)


def shown(round_, draft="", *, as_text=False):
    match = replace(seen_by(round_.to_move, round_), text_board=as_text)
    return JaipurPresenter().hand(match, str(draft))


def words(screen):
    return "\n".join(part for part in screen.parts if isinstance(part, str))


def labels(screen):
    return [
        label
        for each in controls(screen)
        for label in ([each.label] if isinstance(each, Button) else [o.label for o in each.options])
    ]


@given(in_play)
def test_tapping_reaches_exactly_the_legal_moves(round_):
    assert set(fewest_taps(seen_by(round_.to_move, round_))) == set(round_.legal_moves())


def test_a_take_is_one_tap_a_sale_two_and_an_exchange_three_or_four():
    taps = fewest_taps(seen_by(0, position(hand="diamond cloth leather", herd=2)))
    assert {move: taps[parse_move(move)] for move in ("take gold", "camels", "sell 1 cloth")} == {
        "take gold": 1,
        "camels": 1,
        "sell 1 cloth": 2,
    }
    assert taps[parse_move("give 2 camels for 2 gold")] == 3
    assert taps[parse_move("give diamond, cloth for 2 gold")] == 4


def test_sets_to_give_run_from_camels_and_cheap_goods_to_dear_ones():
    screen = shown(position(hand="diamond cloth leather", herd=2), Draft(cards("gold gold")))
    assert "Take **2 gold**, and:" in words(screen)
    assert labels(screen) == [
        "Give 2 camels",
        "Give 1 leather, 1 camel",
        "Give 1 cloth, 1 camel",
        "Give 1 diamond, 1 camel",
        "Give 1 cloth, 1 leather",
        "Give 1 diamond, 1 leather",
        "Give 1 diamond, 1 cloth",
        "Cancel",
    ]


def test_selling_all_of_each_good_comes_first():
    screen = shown(position(hand="gold gold gold spice spice leather"))
    sales = [label.partition(":")[0] for label in labels(screen) if label.startswith("Sell")]
    assert sales == ["Sell 3 gold", "Sell 2 spice", "Sell 1 leather", "Sell 2 gold", "Sell 1 spice"]


def test_the_text_board_has_words_where_a_hand_has_emoji():
    screen = shown(position(), as_text=True)
    assert labels(screen)[:3] == ["Take 1 gold", "Take 1 spice", "Take 2 camels"]
    assert "Take 1 diamond, 1 gold, 1 silver, 1 cloth" in labels(shown(MOST_TAKES, as_text=True))
    assert "Take 💎🥇🥈🧵" in labels(shown(MOST_TAKES))


@given(in_play)
@example(position("gold gold gold gold gold", "silver spice spice leather", herd=5))
def test_a_step_names_all_its_sets_in_words_or_all_in_emoji(round_):
    takes = {move.take for move in round_.legal_moves() if isinstance(move, Exchange)}
    for draft in (Draft(), *map(Draft, takes)):
        sets = [each for each in labels(shown(round_, draft)) if each.startswith(("Give", "Take"))]
        assert len({each.isascii() for each in sets}) <= 1


def test_a_set_that_names_no_cards_is_refused():
    with pytest.raises(Refusal):
        Draft.parse("g0")


@given(in_play)
def test_composing_a_move_changes_no_picture(round_):
    for move in round_.legal_moves()[-3:]:
        assert shown(round_, Draft.of(move)).pictures == shown(round_).pictures


def test_the_rivals_move_leaves_the_picture_of_a_hand_as_it_was():
    waiting = after(position(hand="spice", herd=1), "take gold")
    before, since = (
        JaipurPresenter().hand(seen_by(0, each), "").pictures
        for each in (waiting, after(waiting, "camels"))
    )
    assert (before[0] != since[0], before[1]) == (True, since[1])


@given(rounds.filter(lambda each: not each.result))
@example(position(deck=()))
@example(position("camel camel camel camel camel", deck=(Card.GOLD,) * 4))
@example(position("camel camel camel camel gold", deck=(Card.GOLD,) * 4))
@example(position("camel camel camel camel gold", deck=(Card.GOLD,) * 3))
@example(
    position(hand="gold gold gold", stacks={Card.GOLD: (5,) * 3, Card.CLOTH: (), Card.SPICE: ()})
)
@example(position(hand="cloth", herd=2, history=(Turn(1, TakeCamels(), 1),) * 499, starter=1))
def test_a_control_says_that_it_ends_the_round_exactly_when_it_does(round_):
    def said_of(move, screen):
        code = str(Draft.of(move))
        for each in controls(screen):
            if isinstance(each, Menu):
                yield from (o.description or "" for o in each.options if o.value == code)
            elif each.control.argument == code:
                red = each.emoji and each.style.name == "danger"
                yield words(screen) if red else each.label

    for move in round_.legal_moves()[:20]:
        before = Draft(move.take) if isinstance(move, Exchange) else Draft()
        for draft, as_text in ((before, False), (before, True), (Draft.of(move), False)):
            (said,) = said_of(move, shown(round_, draft, as_text=as_text))
            assert ("ends the round" in said) == bool(round_.play(move).result)


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("as_text", [False, True])
def test_every_step_is_within_discords_limits(language, as_text):
    for round_ in (MOST_TAKES, MOST_GIVES):
        takes = {move.take for move in round_.legal_moves() if isinstance(move, Exchange)}
        for draft in (
            Draft(),
            Draft(more=True),
            Draft(tapped=Sell(Card.LEATHER, 1)),
            *map(Draft, takes),
        ):
            with speaking(language):
                screen = shown(round_, draft, as_text=as_text)
            ids = [str(each.control) for each in controls(screen)]
            assert len(set(ids)) == len(ids)
            assert all(len(id_) <= 100 for id_ in ids)
            assert all(len(picture.alt) <= 1024 for picture in screen.pictures)
            assert all(len(label) <= (80 if as_text else 45) for label in labels(screen))
            assert all(len(m.options) <= 25 for m in controls(screen) if isinstance(m, Menu))
