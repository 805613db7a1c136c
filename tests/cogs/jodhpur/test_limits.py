"""Discord's limits, which discord.py does not check, in every position of unruly races."""

from random import Random

import pytest

from cogs.jodhpur.presenter import JodhpurPresenter
from data.models import Seat
from engine.jodhpur.race import JODHPUR
from engine.log import Entry, Position
from host.match import turns
from tests.hosting import hosted, seen

WORST_NAME = "*" * turns.LONGEST_ALIAS  # every character needs an escape


def positions(number):
    rng = Random(number)
    seed, options = rng.randbytes(32), {"specials": True}
    seats = tuple(Seat(user_id, WORST_NAME, WORST_NAME) for user_id in range(1, 5))
    match = hosted(Position.opening(JODHPUR, seed, 4, options), seats, **options)
    while match.running:
        yield match
        seat = rng.choice(match.awaited)
        move = rng.choice(match.position.state.legal_moves(seat))
        match = turns.run_on(match.after(Entry(seat, str(move))), rng)
    yield match


@pytest.mark.parametrize("number", range(6))
def test_the_race_message_always_fits(number):
    for match in positions(number):
        parts = JodhpurPresenter().table(seen(match)).parts
        rows = [part for part in parts if isinstance(part, list)]
        ids = [str(button.control) for row in rows for button in row]
        assert sum(len(part) for part in parts if isinstance(part, str)) <= 4000
        assert len(parts) + len(ids) <= 40
        assert all(1 <= len(row) <= 5 for row in rows)
        assert len(set(ids)) == len(ids)
        assert max(map(len, ids)) <= 100
