from dataclasses import replace
from random import Random

import pytest

from engine.jaipur import IllegalMove, parse_move
from engine.jaipur.game import JAIPUR
from engine.jaipur.match import MatchState
from tests.engine.jaipur.positions import position
from tests.sim import sensible

SEED = bytes(32)


def played(turns, length="match"):
    match, rng = JAIPUR.start(SEED, 2, {"herds": "hidden", "length": length}), Random(0)
    while match.turn < turns and match.winner is None:
        (seat,) = match.waiting_for
        match = match.play(seat, sensible(match.legal_moves(seat), rng))
    return match


def test_the_first_starter_is_drawn_from_the_seed():
    starters = {
        JAIPUR.start(bytes([n]) * 32, 2, {"herds": "open", "length": "match"}).waiting_for
        for n in range(9)
    }
    assert starters == {(0,), (1,)}


def test_the_loser_starts_the_next_round_and_two_seals_win():
    match = played(10_000)
    for done, following in zip(match.rounds, match.rounds[1:], strict=False):
        assert following.starter == 1 - done.result.winner
    assert match.points[match.winner] == 2
    assert match.outcome.places[match.winner] == 1
    assert match.waiting_for == ()


@pytest.mark.parametrize("starter", [0, 1])
def test_a_tied_round_gives_no_seal_and_whoever_went_second_starts(starter):
    match = MatchState(SEED, (replace(position(deck=()), starter=starter),))
    match = match.play(starter, parse_move("take gold"))
    assert match.rounds[0].result.winner is None
    assert (match.points, match.waiting_for) == ((0, 0), (1 - starter,))


def test_one_seal_wins_a_match_of_one_round():
    match = played(10_000, "round")
    assert (len(match.rounds), sorted(match.points), match.waiting_for) == (1, [0, 1], ())
    assert match.winner == match.rounds[0].result.winner


def test_a_match_of_one_round_deals_another_after_a_tie():
    match = replace(played(0, "round"), rounds=(position(deck=()),))
    match = match.play(0, parse_move("take gold"))
    assert (len(match.rounds), match.outcome, match.waiting_for) == (2, None, (1,))


def test_moving_out_of_turn_is_refused():
    match = played(0)
    with pytest.raises(IllegalMove, match="not your turn"):
        match.play(1 - match.waiting_for[0], parse_move("camels"))


@pytest.mark.parametrize(("turns", "seals", "counts"), [(9, (0, 0), False), (10, (0, 1), True)])
def test_giving_up_hands_over_the_seal_in_play_once_ten_turns_are_done(turns, seals, counts):
    match = played(turns).leave(0)
    assert (match.points, match.outcome.places, match.under_way) == (seals, (2, 1), counts)


def test_seals_already_earned_stay_with_whoever_gives_up():
    match = played(len(played(10_000).rounds[0].history) + 1)
    assert match.leave(match.points.index(1)).points == (1, 1)
