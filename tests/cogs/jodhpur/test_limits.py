"""Discord's limits, which discord.py does not check, in every position of unruly races."""

from random import Random

import pytest

from cogs.jodhpur.presenter import JodhpurPresenter
from data.models import Seat
from engine.jodhpur.race import JODHPUR
from engine.log import Entry, Position
from host import Match, Pace, Status, turns

WORST_NAME = "*" * turns.LONGEST_ALIAS  # every character needs an escape


def positions(number):
    rng = Random(number)
    seed, options = rng.randbytes(32), {"specials": True}
    match = Match(
        id=10**17,
        name="saffron-stepwell-99",
        game=JODHPUR,
        game_name=JODHPUR.name,
        rules=JODHPUR.rules_version,
        options=options,
        seed=seed,
        pace=Pace.LIVE,
        status=Status.RUNNING,
        guild_id=1,
        origin_id=1,
        channel_id=1,
        created_at=0,
        turn_at=0,
        seats=tuple(Seat(user_id, WORST_NAME, WORST_NAME) for user_id in range(1, 5)),
        progress=Position.opening(JODHPUR, seed, 4, options),
    )
    while match.running:
        yield match
        seat = rng.choice(match.awaited)
        move = rng.choice(match.position.state.legal_moves(seat))
        match = turns.run_on(match.after(Entry(seat, str(move))), rng)
    yield match


@pytest.mark.parametrize("number", range(6))
def test_the_race_message_always_fits(number):
    for match in positions(number):
        parts = JodhpurPresenter().table(match).parts
        rows = [part for part in parts if isinstance(part, list)]
        ids = [str(button.control) for row in rows for button in row]
        assert sum(len(part) for part in parts if isinstance(part, str)) <= 4000
        assert len(parts) + len(ids) <= 40
        assert all(1 <= len(row) <= 5 for row in rows)
        assert len(set(ids)) == len(ids)
        assert max(map(len, ids)) <= 100
