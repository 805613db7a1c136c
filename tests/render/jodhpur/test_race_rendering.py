from io import BytesIO
from itertools import pairwise
from random import Random

import pytest
from PIL import Image

from engine.jodhpur.race import Race
from render.canvas import MAX_BYTES, WIDTH
from render.jodhpur import words
from render.jodhpur.cast import Cast
from render.jodhpur.pictures import podium_picture, race_picture
from render.jodhpur.street import RICKSHAW_WIDTH, lay_out
from tests.engine.jodhpur.stacked import dealt, flip, play, racing

CAST = Cast(("Asha", "Bo", "Cy", "Di"))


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
    podium = podium_picture(race[-1], race[-1].road.order)
    for picture in (*map(race_picture, race[::15]), podium):
        assert len(picture) < MAX_BYTES
        assert Image.open(BytesIO(picture)).width == WIDTH
    for view in race:
        assert len(words.race_alt(view)) <= 1024
        assert 0 < len(words.story(view, CAST)) < 1500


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
    assert len({race_picture(each.view(None)) for each in (race, *others)}) == 5
    assert race_picture(play(race, "0 guess left").view(0)) == race_picture(race.view(None))


def test_the_story_tells_cards_earnings_moves_and_cries():
    race = play(racing("L3+1 L3", "9H 2H, 3C 4C"), "1 boost queen")
    race = play(flip(race, "LR"), "0 drive forward forward change")
    assert words.story(race.view(None), CAST).splitlines() == [
        "*“Make way! Make way!”* 🟣♤ Bo plays the Queen: forward 2.",
        "**Flip 1** is **9♡** against **2♡**: left is higher.",
        "> 🔴♡ Asha guessed ⬅️: **+3** for a good guess and 2 suit cards. **OK OK OK! JODHPUR!**",
        "> 🟣♤ Bo guessed ➡️ and missed: **+0**.",
        "🔴♡ Asha reaches space 5: forward 2, then change lane.",
    ]


def test_the_story_tells_jokers_breakdowns_and_the_crowd():
    told = words.story(flip(racing("L3", "* AH, 3C 4C", specials=True), "L").view(None), CAST)
    assert "carries 🔴♡ Asha forward. The right lane loses 1 card." in told
    assert "breaks down" in told
    assert "shuffled" in told
    assert "🟣♤ Bo is its darling" in words.story(dealt("2S 3S, 4S *").view(None), CAST)


def test_alt_text_gives_lane_queue_distance_breakdown_and_boosters():
    assert words.race_alt(racing("L3+1 L3!").view(None)).endswith(
        "Spades: left lane, space 3, 18 to go, broken down; holds Queen and King. "
        "Hearts: left lane, space 3, 18 to go, behind Spades; holds Queen, King and Mega Fan."
    )


def test_a_leaver_who_finished_first_is_last_in_words_and_picture():
    view = play(flip(racing("L20 R15 R9"), "LRR"), "0 drive forward").view(None)
    assert words.result(view, CAST, (1, 2, 0)).splitlines() == [
        "🥇 **🟣♤ Bo** wins after 1 flip, as the best of those who stayed.",
        "🥈 🟠♢ Cy, 12 to go",
        "🥉 🔴♡ Asha left the race, and gives up a better place",
    ]
    assert words.podium_alt(view, (1, 2, 0)).endswith("1. spades, 2. diamonds, 3. hearts.")
    assert podium_picture(view, (1, 2, 0)) != podium_picture(view, view.road.order)
    assert "Asha** is first to the wedding" in words.result(view, CAST, view.road.order)
