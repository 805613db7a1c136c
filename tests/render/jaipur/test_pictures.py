from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from engine.jaipur.cards import BONUSES, GOODS, TOKENS, Card
from engine.jaipur.match import MatchState
from engine.jaipur.scoring import Bonus, Ending, Result, Score, Token
from render.canvas import MAX_BYTES, suffix
from render.jaipur.hand import draw_hand
from render.jaipur.sheet import draw_sheet
from render.jaipur.table import draw_table

MATCH = MatchState.start(bytes(32), 2, {"herds": "hidden", "length": "match"})
TABLE = MATCH.view(None)
EVERY_TOKEN = tuple(Token(good, value) for good in GOODS for value in TOKENS[good])
EVERY_BONUS = tuple(Bonus(size, value) for size in BONUSES for value in BONUSES[size])
RICHEST = {
    "hand": (*GOODS, Card.LEATHER),
    "hand_size": 7,
    "herd": 11,
    "has_camels": True,
    "tokens": EVERY_TOKEN,
    "bonus_sizes": tuple(bonus.size for bonus in EVERY_BONUS),
    "bonus_values": tuple(bonus.value for bonus in EVERY_BONUS),
}
NO_SCORE = Score(tokens=(), bonuses=(), herd=0, camel_token=False)


def with_round(view=TABLE, **changes):
    return replace(view, round=replace(view.round, **changes))


def with_trader(seat, view=TABLE, **changes):
    traders = list(view.round.traders)
    traders[seat] = replace(traders[seat], **changes)
    return with_round(view, traders=tuple(traders))


def sheet(first=NO_SCORE, second=NO_SCORE, number=1, seals=(0, 0)):
    return draw_sheet(Result((first, second), Ending.TOKENS), number, seals)


def hand(view, seat):
    return draw_hand(view.round.traders[seat], seat)


def all_differ(pictures):
    pictures = list(pictures)
    return len(set(pictures)) == len(pictures)


def test_pictures_are_in_the_format_that_their_suffix_names():
    for picture in (draw_table(TABLE), hand(MATCH.view(0), 0), sheet()):
        named = Image.registered_extensions()[f".{suffix(picture)}"]
        assert Image.open(BytesIO(picture)).format == named


def test_the_busiest_table_fits_the_size_limit():
    view = with_round(with_trader(1, with_trader(0, **RICHEST), **RICHEST), market=GOODS[:5])
    assert len(draw_table(replace(view, seals=(2, 1), winner=0))) < MAX_BYTES


def test_every_market_card_shows_however_few_are_left():
    markets = [(card,) * 5 for card in Card] + [GOODS[:count] for count in range(6)]
    assert all_differ(draw_table(with_round(market=market)) for market in markets)


@pytest.mark.parametrize("good", GOODS)
def test_every_token_of_a_stack_shows(good):
    full = TOKENS[good]
    stacks = [full[sold:] for sold in range(len(full) + 1)] + [(*full[:-1], 9)]
    assert all_differ(
        draw_table(with_round(stacks=tuple({**TOKENS, good: stack}.values()))) for stack in stacks
    )


def test_every_fact_about_the_round_shows():
    views = [
        TABLE,
        with_round(to_move=1 - TABLE.round.to_move),
        with_round(result=Result((NO_SCORE, NO_SCORE), Ending.DECK)),
        replace(TABLE, earlier=(TABLE.round,)),
        *(with_round(deck_size=size) for size in (0, 1, 2)),
        *(with_round(bonuses_left=left) for left in ((6, 6, 5), (7, 5, 5), (7, 6, 4), (0, 0, 0))),
        *(replace(TABLE, seals=seals) for seals in ((1, 0), (0, 1), (2, 0), (0, 2))),
        *(replace(TABLE, winner=seat) for seat in (0, 1)),
    ]
    assert all_differ(map(draw_table, views))


@pytest.mark.parametrize("seat", [0, 1])
def test_every_public_holding_shows(seat):
    plain = with_trader(seat, hand_size=0, herd=None, has_camels=False)
    changes = [
        {},
        {"hand_size": 7},
        {"has_camels": True},
        {"has_camels": True, "herd": 1},
        {"has_camels": True, "herd": 11},
        {"tokens": EVERY_TOKEN[:1]},
        *({"bonus_sizes": sizes} for sizes in ((3,), (4,), (5,), (3, 3))),
    ]
    assert all_differ(draw_table(with_trader(seat, plain, **change)) for change in changes)


def test_the_table_shows_no_cards_or_bonus_values_even_if_the_view_knows_them():
    public = with_trader(0, hand_size=1, bonus_sizes=(3,))
    private = with_trader(0, public, hand=(Card.GOLD,), bonus_values=(2,))
    assert draw_table(private) == draw_table(public)


@pytest.mark.parametrize("bonuses", [(), (3, 4, 5)])
def test_a_mat_shows_each_card_that_is_known_of_a_full_hand(bonuses):
    view = with_trader(1, hand_size=7, bonus_sizes=bonuses)
    known = [(), *((good,) for good in GOODS), *((Card.CLOTH,) * count for count in range(2, 8))]
    assert all_differ(draw_table(view, (), ((), each)) for each in known)


def test_a_hand_shows_each_card_the_herd_and_each_bonus():
    rich = with_trader(0, **RICHEST)
    changes = [
        *({"hand": RICHEST["hand"][:count]} for count in range(8)),
        {"herd": 0},
        {"bonus_sizes": (), "bonus_values": ()},
        *({"bonus_sizes": (3,), "bonus_values": values} for values in ((1,), (2,))),
    ]
    assert all_differ(hand(with_trader(0, rich, **change), 0) for change in changes)


def test_equal_hands_are_told_apart_by_emblem():
    view = with_trader(1, with_trader(0, **RICHEST), **RICHEST)
    assert hand(view, 0) != hand(view, 1)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_hand_is_the_same_in_a_replay_as_it_was_in_play(seat):
    assert hand(MATCH.reveal(), seat) == hand(MATCH.view(seat), seat)


def test_a_sheet_shows_each_part_of_a_score():
    scores = [
        replace(NO_SCORE, tokens=(Token(Card.GOLD, 5),)),
        replace(NO_SCORE, tokens=(Token(Card.SILVER, 5),)),
        replace(NO_SCORE, bonuses=(Bonus(4, 5),)),
        replace(NO_SCORE, herd=2, camel_token=True),
        replace(NO_SCORE, herd=3, camel_token=True),
    ]
    sheets = [sheet(), sheet(number=2), sheet(seals=(1, 0)), sheet(seals=(0, 1))]
    assert all_differ([*sheets, *map(sheet, scores), *(sheet(second=score) for score in scores)])


def test_a_sheet_shows_a_tie_break_that_the_rupees_do_not():
    one = replace(NO_SCORE, tokens=(Token(Card.CLOTH, 3),))
    two = replace(NO_SCORE, tokens=(Token(Card.CLOTH, 2), Token(Card.CLOTH, 1)))
    assert all_differ([sheet(one, one), sheet(one, two), sheet(two, one)])


def test_the_fullest_sheet_fits_the_size_limit():
    everything = Score(EVERY_TOKEN, EVERY_BONUS, herd=11, camel_token=True)
    assert len(sheet(everything, replace(everything, camel_token=False), seals=(2, 1))) < MAX_BYTES


def test_drawing_on_many_threads_leaves_no_trace_on_other_pictures():
    views = [with_trader(0, tokens=EVERY_TOKEN[:count]) for count in range(24)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(draw_table, views))
    assert together == [draw_table(view) for view in views]


def test_a_hidden_herd_has_no_figure_on_the_table(monkeypatch):
    written = []
    monkeypatch.setattr(
        "render.jaipur.table.write", lambda _, words, *__, **___: written.append(words)
    )
    herded = {"hand_size": 2, "herd": None, "has_camels": True}
    draw_table(with_trader(1, with_trader(0, **herded), **herded))
    assert "₹0" in written
    assert not {0, 1, 2} & set(written)
