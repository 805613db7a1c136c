"""The rules and rulings of a race, each on a stacked deck."""

from dataclasses import replace
from random import Random

import pytest

from engine.errors import AmbiguousMove, IllegalMove
from engine.jodhpur.cards import DECK, JOKER, Booster, Columns, Lane
from engine.jodhpur.computer import choose_move
from engine.jodhpur.events import Flipped, JokerActed, Moved
from engine.jodhpur.moves import Guess
from engine.jodhpur.race import MAX_FLIPS, Race
from engine.jodhpur.views import Phase
from tests.engine.jodhpur.stacked import SEED, dealt, flip, play, racing, spots

# Setting up


def test_forty_numbers_and_two_jokers_make_two_columns_of_21():
    columns = Columns.deal(SEED, 1)
    assert len(columns.left) == len(columns.right) == 21
    assert sorted(map(repr, columns.left + columns.right)) == sorted(map(repr, DECK))
    assert (len(set(DECK)), DECK.count(JOKER)) == (41, 2)


@pytest.mark.parametrize(
    ("crowd", "order"),
    [
        ("2H 9S, 3D 10C", (1, 0, 3, 2)),  # the first flip first, and the higher card first
        ("5C 5H, 7S 7D", (3, 0, 1, 2)),  # equal ranks: the left card
        ("2D 9C, 10D 3S", (3, 2, 1, 0)),  # a suit counts where it first shows
        ("* AS, 4C 6H", (1, 0, 3, 2)),  # a Joker is nobody's
    ],
)
def test_the_crowd_sets_the_picking_order(crowd, order):
    assert dealt(crowd).called == order


def test_drivers_the_crowd_ignored_pick_last_in_a_drawn_order():
    orders = {dealt("2H 3H, 4H 5H", seed=bytes([n])).called for n in range(60)}
    assert {order[0] for order in orders} == {0}
    assert len(orders) == 6


def test_suits_without_a_driver_are_passed_over():
    assert dealt("9C 8D, 2H 3S", seats=2).called == (1, 0)


@pytest.mark.parametrize(
    ("crowd", "fan"), [("2H 3H, 4H 5H", True), ("2H 3S, 4H 5H", True), ("2H 3S, * 5H", False)]
)
def test_three_or_four_crowd_cards_bring_the_mega_fan(crowd, fan):
    race = dealt(crowd)
    assert race.boosters[0] == (Booster.QUEEN, Booster.KING, Booster.FAN)[: 2 + fan]
    assert race.boosters[1] == (Booster.QUEEN, Booster.KING)


def test_crowd_cards_move_nobody_and_trigger_nothing():
    race = dealt("* AH, AS *, 2C 3C", seats=2, specials=True)
    race = play(race, "0 start left", "1 start left")
    assert spots(race) == "L0 L0+1"
    assert (race.phase, race.flips, race.columns.flips_left) == (Phase.GUESSING, 0, 1)


def test_lanes_are_picked_one_driver_at_a_time():
    race = dealt("9H 2S, 3D 4C")
    with pytest.raises(IllegalMove, match="one at a time"):
        play(race, "1 start left")
    with pytest.raises(IllegalMove, match="starting lane first"):
        play(race, "0 guess left")


# The road


@pytest.mark.parametrize(
    ("before", "route", "after"),
    [
        ("L3 R3", "forward", "L4 R3"),
        ("L3 L4", "forward", "L4+1 L4"),
        ("L3 L3+1", "forward", "L4 L3"),
        ("L3+2 L3 L3+1", "overtake", "L3+1 L3 L3+2"),
        ("L3 R3 L3+1", "change", "R3+1 R3 L3"),
        ("L3 R3", "stay", "L3 R3"),
        ("L3! R3", "repair", "L3 R3"),
        ("L3+1 L3!", "change", "R3 L3!"),
        ("L3 L3+1!", "forward", "L4 L3!"),
    ],
)
def test_a_point_buys_one_step(before, route, after):
    race = flip(racing(before, "9C 2C"), "LRR")
    assert spots(play(race, f"0 drive {route}")) == after


@pytest.mark.parametrize(
    ("before", "route", "rule"),
    [
        ("L3+1 L3", "forward", "while blocked"),
        ("L3 L4", "overtake", "Nobody is ahead"),
        ("L3 R3", "forward forward", "you have 1"),
        ("L3 R3", "repair", "no repair"),
        ("L3! R3", "forward", "repair first"),
        ("L3! R3", "change", "repair first"),
        ("L3+1 L3!", "overtake", "cannot be passed"),
    ],
)
def test_a_refused_step_names_its_rule(before, route, rule):
    with pytest.raises(IllegalMove, match=rule):
        play(flip(racing(before, "9C 2C"), "LR"), f"0 drive {route}")


def test_unspent_points_are_not_saved():
    race = play(flip(racing("L0", "9H 2H, 9C 2C"), "L"), "0 drive forward")
    assert flip(race, "L").view(0).to_spend(0) == 1


def test_race_order_is_space_then_queue_then_arrival():
    assert racing("L2+1 R2 L2 L5").road.order == (3, 1, 2, 0)


def test_at_the_start_the_first_to_pick_leads():
    race = play(dealt("2H 9S, 3C 4C, 5C 6C", seats=2), "1 start right", "0 start left")
    assert race.road.order == (1, 0)


def test_a_lane_change_does_not_alter_who_arrived_first():
    race = play(flip(racing("L3 R3", "9C 9D"), "LL"), "0 drive change", "1 drive change")
    assert (spots(race), race.road.order) == ("R3 L3", (0, 1))


def test_whoever_reaches_a_space_later_is_behind():
    race = play(flip(racing("L2 R3", "9C 2C"), "LR"), "0 drive forward")
    assert race.road.order == (1, 0)


def test_one_route_is_listed_for_each_distinct_result():
    race = flip(racing("L3+1 L3", "9H 2C"), "LR")
    assert {str(move).removeprefix("drive ") for move in race.legal_moves(0)} == {
        *("stay", "overtake", "change", "overtake forward", "change forward")
    }
    with pytest.raises(IllegalMove, match='"drive change"'):
        play(race, "0 drive overtake change")


@pytest.mark.parametrize(
    ("before", "routine"),
    [
        ("L3 R3", "drive forward forward"),
        ("L3 L5", "drive forward forward"),
        ("L3! R3", "drive repair forward"),
        ("L20 R3", "drive forward"),
        ("L3 L4", "None"),
        ("L3+1 L3", "None"),
    ],
)
def test_only_a_clear_road_is_routine(before, routine):
    race = flip(racing(before, "9H 2C"), "LR")
    assert (str(race.routine_move(0)), race.routine_move(1)) == (routine, None)


# Each flip


def test_a_guess_stays_secret_until_the_flip_and_stands():
    race = play(racing("L0 R0"), "0 guess left")
    other = play(racing("L0 R0"), "0 guess right")
    assert race.view(1) == other.view(1)
    assert race.view(None) == other.view(None)
    assert race.view(0).guesses == race.reveal().guesses == (Lane.LEFT, None)
    with pytest.raises(IllegalMove, match="a guess stands"):
        play(race, "0 guess right")


def test_guesses_and_boosters_share_one_turn():
    race = racing("L0 R0 L5")
    guessed = play(race, "2 guess left", "2 boost queen", "0 guess left")
    assert (guessed.turn, guessed.waiting_for) == (race.turn, (1,))
    assert play(guessed, "1 guess left").turn == race.turn + 1


@pytest.mark.parametrize(
    ("cards", "guesses", "points"),
    [
        ("9C 2C", "LR", [1, 0]),
        ("5C 5D", "LR", [1, 1]),
        ("5H 5C", "RR", [2, 1]),
        ("9S 2H", "RL", [1, 2]),
        ("9H 2H", "LL", [3, 1]),
        ("10H *", "LR", [1, 1]),  # with special cards off a Joker is only the highest card
        ("AH 2C", "RL", [2, 0]),  # and an Ace only the lowest
        ("* *", "LR", [1, 1]),
    ],
)
def test_points_come_from_the_guess_and_the_suits(cards, guesses, points):
    race = flip(racing("L0 R0", cards), guesses)
    assert [earning.points for earning in race.last.earnings] == points
    assert [earning.cries for earning in race.last.earnings] == [n == 3 for n in points]
    assert spots(race) == "L0 R0"


@pytest.mark.parametrize(
    ("cards", "order"),
    [("9S 2H", (0, 1, 3, 2)), ("5H 5S", (1, 0, 3, 2)), ("9H 2H", (0, 3, 2, 1))],
)
def test_flipped_suits_drive_first_lowest_card_first_then_race_order(cards, order):
    assert flip(racing("L1 L4 L8 L12", cards), "LLLL").called == order


def test_a_driver_without_points_is_skipped():
    race = flip(racing("L0 R0", "9C 2C, 3C 4C"), "RR")
    assert (race.phase, race.flips) == (Phase.GUESSING, 1)


def test_a_view_tells_the_last_flip_with_the_boosters_before_it():
    race = flip(racing("L0 R0", "9C 2C, 8C 3C, 4C 5C"), "RR")
    race = flip(play(race, "1 boost king"), "LR")
    race = play(race, "0 drive forward", "0 boost queen")
    assert [type(event) for event in race.view(None).events] == [Moved, Flipped, Moved, Moved]


# Boosters


@pytest.mark.parametrize(
    ("before", "boost", "after"),
    [
        ("L3 R3", "queen", "L5 R3"),
        ("L3+1 L3", "queen", "L4 L3"),
        ("L3 L4", "queen", "L4 L4+1"),
        ("L3 L4!", "queen", "L4+1 L4!"),
        ("L3+3 L3 L3+1 L3+2", "king", "L4 L3 L3+1 L3+2"),
        ("L3 L4", "king", "L4+1 L4"),
        ("L3+2 L3! L3+1", "king", "L3+1 L3! L3+2"),
        ("L3 R3", "fan forward", "L4 R3"),
        ("L3 R3", "fan change", "R3+1 R3"),
        ("L3+1 L3", "fan overtake", "L3 L3+1"),
        ("L3! R3", "fan repair", "L3 R3"),
        ("L3! R3", "queen", "L3 R3"),
        ("L3! R3", "king", "L3 R3"),
    ],
)
def test_a_booster_acts_at_once_and_only_once(before, boost, after):
    race = play(racing(before), f"0 boost {boost}")
    assert spots(race) == after
    with pytest.raises(IllegalMove, match="works once"):
        play(race, f"0 boost {boost}")


@pytest.mark.parametrize("booster", ["queen", "king"])
def test_a_booster_that_would_do_nothing_is_kept(booster):
    with pytest.raises(IllegalMove, match="changed lane"):
        play(racing("L3+1 L3!"), f"0 boost {booster}")


def test_the_mega_fan_needs_a_step():
    with pytest.raises(AmbiguousMove, match="forward or change"):
        play(racing("L3"), "0 boost fan")


def test_boosters_wait_while_points_are_spent():
    with pytest.raises(IllegalMove, match="open again"):
        play(flip(racing("L0 R0"), "LL"), "1 boost queen")


# Special cards


def test_a_joker_carries_its_lane_in_order_and_then_points_are_earned():
    race = flip(racing("L3+1 L3 R3 L4", "* 2C, 3C 4C, 5C 6C, 7C 8C", specials=True), "LRRR")
    assert spots(race) == "L4+1 L4 R3 L5"
    assert race.events[-4] == JokerActed(Lane.LEFT)
    assert [moved.seat for moved in race.events[-3:]] == [3, 1, 0]
    assert [card.rank for card in race.columns.right] == [8]
    assert len(race.columns.left) == 3
    assert [earning.points for earning in race.last.earnings] == [1, 0, 0, 1]


def test_a_joker_leaves_the_broken_down_and_those_behind_them():
    race = flip(racing("L3 L3+1! L3+2", "* 2C", specials=True), "LLL")
    assert spots(race) == "L4 L3! L3+1"


def test_a_joker_discards_as_many_cards_as_remain():
    race = flip(racing("L3", "2C *, 3C 4C", specials=True), "R")
    assert race.events[-1] == JokerActed(Lane.RIGHT)
    assert (race.columns.left, len(race.columns.right)) == ((), 1)


def test_two_jokers_are_equal_and_both_act_left_first():
    race = flip(racing("R3 L3", "* *", specials=True), "LR")
    assert (spots(race), race.road.order) == ("R4 L4", (1, 0))
    assert race.called == (0, 1)  # race order as it stood at the flip


def test_a_joker_acts_before_an_ace():
    assert spots(flip(racing("L3", "* AH", specials=True), "L")) == "L4!"


def test_an_ace_breaks_its_driver_down_and_takes_the_points():
    race = flip(racing("L3 R3", "9H AH", specials=True), "LL")
    assert (spots(race), race.called) == ("L3! R3", (1,))
    assert not race.last.earnings[0].cries


# Winning


def test_the_first_to_the_finish_wins_at_once_and_the_rest_place_in_race_order():
    race = play(flip(racing("L5 L20 R20", "9S 2C"), "LLL"), "1 drive forward")
    assert (race.outcome.places, race.outcome.feats) == ((3, 1, 2), ({}, {}, {}))
    assert race.waiting_for == race.legal_moves(2) == ()


def test_a_booster_or_a_joker_can_win():
    assert play(racing("L20 R20"), "1 boost queen").outcome.places == (2, 1)
    race = flip(racing("R20 L20 L20+1", "* *", specials=True), "LLL")
    assert (spots(race), race.outcome.places) == ("R20 L21 L20", (2, 1, 3))


def test_an_empty_column_brings_a_new_deal_with_no_new_crowd():
    before = racing("L3", "9C 2C")
    race = flip(before, "R")
    assert race.columns == Columns.deal(SEED, 2)
    assert (race.crowd, race.deals, spots(race)) == (before.crowd, 2, "L3")


def test_after_a_hundred_flips_race_order_decides():
    race = flip(racing("L3 R3", "9C 2C, 9C 2C"), "RR")
    race = flip(replace(race, last=replace(race.last, number=MAX_FLIPS - 1)), "RL")
    assert race.outcome is None
    assert play(race, "1 drive forward").outcome.places == (2, 1)


def test_a_lone_driver_scores_the_flips_taken():
    race = flip(racing("L20", "9C 2C, 9C 2C"), "R")
    assert play(flip(race, "L"), "0 drive forward").outcome.feats == ({"flips": 2},)


# The computer


@pytest.mark.parametrize(
    ("road", "move"),
    [
        ("L3+2 L3 L3+1", "boost king"),
        ("L3! R3", "boost king"),
        ("L19 R3", "boost queen"),
        ("L3 R19", "boost queen"),
        ("L3 R3", "guess"),
    ],
)
def test_the_computer_boosts_for_a_bargain_or_near_the_end(road, move):
    view = racing(road).view(0)
    assert str(choose_move(view, "normal", Random(0))).startswith(move)
    assert isinstance(choose_move(view, "easy", Random(0)), Guess)


def test_the_computer_takes_the_emptier_lane_and_steers_round_a_breakdown():
    race = play(dealt("9H 2S, 3C 4C", seats=2), "0 start left")
    assert str(choose_move(race.view(1), "normal", Random(0))) == "start right"
    race = flip(racing("L3+1 L3!", "9H 2C"), "LR")
    assert str(choose_move(race.view(0), "normal", Random(0))) == "drive change forward"


def test_leaving_changes_nothing_on_the_road():
    race = Race.start(SEED, 3, {"specials": True})
    assert race.leave(1) == race
