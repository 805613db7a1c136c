"""Where those who leave a race are placed."""

from random import Random

import pytest

from engine.jodhpur.race import JODHPUR
from engine.log import RESIGN, TIMEOUT, Entry, Mover, Position


def raced(game, seed, *departures):
    position, rng = Position.opening(game, bytes([seed]) * 32, 4, {}).replay(departures), Random(1)
    while not position.over:
        seat = position.waiting_for[0]
        move = game.choose(position.state.view(seat), "easy", rng, 0)
        position = position.play(seat, move, Mover.COMPUTER)
    return position


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0)])
def test_whoever_leaves_first_is_last_however_the_computer_drives(order):
    places = raced(JODHPUR, 1, *(Entry(seat, RESIGN) for seat in order)).places
    assert [places[seat] for seat in (*order, 3)] == [4, 3, 2, 1]


@pytest.mark.parametrize(
    ("version", "move", "by"), [(2, TIMEOUT, Mover.CLOCK), (1, RESIGN, Mover.PLAYER)]
)
@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_the_road_orders_leavers_at_one_deadline_or_under_the_first_rules(version, move, by, order):
    position = raced(JODHPUR.version(version), 1, *(Entry(seat, move, by) for seat in order))
    road = position.state.outcome.places
    assert position.places[:2] == ((3, 4) if road[0] < road[1] else (4, 3))
