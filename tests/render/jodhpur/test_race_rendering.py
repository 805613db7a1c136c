from dataclasses import replace
from io import BytesIO
from itertools import pairwise
from random import Random

import pytest
from PIL import Image

from engine.jodhpur.race import Race
from engine.jodhpur.views import Phase
from render.canvas import MAX_BYTES, WIDTH
from render.jodhpur import words
from render.jodhpur.cast import Cast, Driver
from render.jodhpur.names import booster_labels, labelled, route_labels
from render.jodhpur.pictures import podium_picture, race_picture
from render.jodhpur.street import RICKSHAW_WIDTH, lay_out
from render.language import languages, speaking
from tests.engine.jodhpur.stacked import flip, play, racing

DRIVERS = tuple(Driver(name, name) for name in ("Asha", "Bo", "Cy", "Di"))
CAST = Cast(DRIVERS)
SPELLED = Cast(DRIVERS, spelled=True)


def views(seats, seed):
    rng = Random(seed)
    race = Race.start(rng.randbytes(32), seats, {"specials": True})
    yield race.view(None)
    while race.waiting_for:
        seat = race.waiting_for[0]
        race = race.play(seat, rng.choice(race.legal_moves(seat)))
        yield race.view(None)


@pytest.mark.parametrize("seats", [1, 2, 3, 4])
def test_pictures_and_words_fit_their_limits_all_race_long(seats):
    race = list(views(seats, 0))
    podium = podium_picture(race[-1], DRIVERS, race[-1].road.order)
    for picture in (*(race_picture(view, DRIVERS) for view in race[::15]), podium):
        assert len(picture) < MAX_BYTES
        assert Image.open(BytesIO(picture)).width == WIDTH
    for view in race:
        assert len(words.race_alt(view, CAST)) <= 1024


@pytest.mark.parametrize("seats", [1, 2, 3, 4])
def test_every_rickshaw_has_room_on_the_street(seats):
    for view in (view for seed in range(5) for view in views(seats, seed)):
        edges = lay_out(view.road)
        assert all(left < right <= WIDTH for left, right in edges.values())
        assert all(one[1] == next_[0] for one, next_ in pairwise(edges.values()))
        for rickshaw in view.road.rickshaws:
            left, right = edges[rickshaw.space]
            assert right - left >= RICKSHAW_WIDTH * (rickshaw.ahead + 1)


def test_the_picture_shows_every_public_difference_and_no_guess():
    race = racing("L3 L3+1")
    others = (racing("L3+1 L3"), racing("L3 R3"), racing("L3! L3+1"), racing("L4 L4+1"))
    assert len({race_picture(each.view(None), DRIVERS) for each in (race, *others)}) == 5
    assert race_picture(play(race, "0 guess left").view(0), DRIVERS) == picture(race)


def picture(race, first=DRIVERS[0]):
    return race_picture(race.view(None), (first, *DRIVERS[1:]))


def test_the_picture_shows_names_guesses_and_how_each_driver_moved():
    tied = racing("L3 R9", "9C 9D, 2C 3C")
    assert picture(flip(tied, "LL")) != picture(flip(tied, "RL"))
    came = play(flip(racing("L2 R9", "9C 2C, 2C 3C"), "LR"), "0 drive forward")
    stayed = play(flip(racing("L3 R9", "9C 2C, 2C 3C"), "LR"), "0 drive stay")
    assert picture(came) != picture(stayed)
    for other in (Driver("Наташа", "Наташа"), Driver("Asha", "Asha", "missed 1 of 3 turns")):
        assert picture(came, other) != picture(came)


def test_a_name_that_the_typeface_lacks_gives_way_to_the_suit():
    race = racing("L3 R9")
    assert picture(race, Driver("山田", "山田")) == picture(race, Driver("Hearts", "Hearts"))


def test_the_text_board_tells_cards_places_earnings_moves_and_cries():
    race = play(racing("L3+1 L3", "9H 2H, 3C 4C"), "1 boost queen")
    race = play(flip(race, "LR"), "0 drive forward forward change")
    assert words.text_board(race.view(None), SPELLED).splitlines() == [
        "-# Flip 1: left 9 of hearts, right 2 of hearts. OK OK OK! JODHPUR!",
        "**1. Bo**, space 5/21",
        "-# Spades, left lane. Holds King. Guess on the right: +0. Queen, forward 2.",
        "**2. Asha**, space 5/21",
        "-# Hearts, right lane. Holds Queen, King and Mega Fan. Guess on the left: +3. "
        "Change lane, forward 2.",
    ]


def test_a_jokers_push_counts_as_a_move():
    view = flip(racing("L3", "* AH, 3C 4C, 5C 6C, 7C 8C", specials=True), "L").view(None)
    assert words.text_board(view, SPELLED).splitlines() == [
        "-# Flip 1: left Joker, right Ace of hearts. Joker: the left lane moves up",
        "**1. Asha**, space 4/21",
        "-# Hearts, left lane, broken down. Holds Queen, King and Mega Fan. "
        "Guess on the left: +0. Forward.",
    ]


def test_alt_text_gives_lane_queue_distance_breakdown_and_boosters():
    assert (
        "1. Bo, space 3/21. Spades, left lane, broken down. Holds Queen and King. "
        "2. Asha, space 3/21. Hearts, left lane, behind spades. Holds Queen, King and Mega Fan."
    ) in words.race_alt(racing("L3+1 L3!").view(None), CAST)


def test_a_boosters_button_gives_its_steps_unless_they_depend_on_who_presses():
    view = racing("L3+1 L3 R5!").view(None)
    assert list(booster_labels(view, [0]).values()) == [
        "Queen: overtake, forward",
        "King: overtake, forward",
        "Mega Fan: overtake",
        "Mega Fan: change lane",
    ]
    assert list(booster_labels(view, [2]).values()) == ["Queen: repair", "King: repair"]
    assert list(booster_labels(view, [1, 2]).values()) == [
        "Queen: 2 free steps",
        "King: jump the queue, forward 1",
    ]


def test_a_routes_button_says_what_comes_of_it():
    view = flip(racing("L3+1 L3 R3", "9H 2C"), "LRR").view(None)
    best, *others = route_labels(view, 0).values()
    assert best == "Overtake, forward (space 4)"
    assert {"Overtake (clear road)", "Change lane (in a queue)", "Stay put"} < set(others)


@pytest.mark.parametrize("language", languages())
def test_every_button_can_be_typed_as_it_reads(language):
    with speaking(language):
        for view in views(4, 1):
            for seat in view.waiting_for:
                labels = route_labels(view, seat) if view.to_spend(seat) else {}
                if view.phase is Phase.GUESSING:
                    labels = booster_labels(view, view.seats)
                for move, label in labels.items():
                    assert labelled(label.upper(), replace(view, seat=seat)) == move


def test_news_tells_of_a_rival_and_gives_no_guess_away():
    race = play(flip(racing("L3 R9", "9C 2C, 2C 3C"), "LR"), "0 drive forward")
    told = ["**Bo** earned 0 points, and is on space 9.", "**Asha** drove to space 4."]
    for seat, news in enumerate(told):
        for now in (race, play(race, f"{1 - seat} guess left")):
            assert words.news(now.view(None), replace(SPELLED, you=seat)) == news


def test_a_leaver_who_finished_first_is_last_in_words_and_picture():
    view = play(flip(racing("L20 R15 R9"), "LRR"), "0 drive forward").view(None)
    cast = Cast((Driver("Asha", "Asha", "dropped out"), *DRIVERS[1:]))
    assert words.result(view, cast, (1, 2, 0)).splitlines() == [
        "**🟣♤ Bo** wins, as the best of those who stayed.",
        "-# 2. 🟠♢ Cy, 12 to go",
        "-# 3. 🔴♡ Asha, dropped out",
    ]
    assert "1. Bo (spades), 2. Cy (diamonds), 3. Asha" in words.podium_alt(view, CAST, (1, 2, 0))
    assert podium_picture(view, DRIVERS, (1, 2, 0)) != podium_picture(view, DRIVERS, (0, 1, 2))
    assert "Asha** is first to the wedding" in words.result(view, CAST, view.road.order)
