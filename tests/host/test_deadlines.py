"""When a turn's time runs out, and what may be done then."""

import pytest

from host import Pace, Refusal
from host.match.clock import DAY, HOUR, MINUTE


async def overdue(hosting):
    return (await hosting.match()).clock.overdue


@pytest.mark.parametrize(
    ("pace", "seconds"), [(Pace.LIVE, 3 * MINUTE), (Pace.RELAXED, DAY), (Pace.SLOW, 3 * DAY)]
)
async def test_a_win_can_be_claimed_once_the_paces_turn_has_passed(hosting, pace, seconds):
    await hosting.challenge(pace=pace)
    _, waiting, match = await hosting.turn()
    await hosting.advance(seconds - 1)
    with pytest.raises(Refusal):
        await hosting.host.claim(match.id, waiting.id, match.turn)
    await hosting.advance(2)
    assert await overdue(hosting)
    assert not (await hosting.host.claim(match.id, waiting.id, match.turn)).running


async def test_a_late_player_may_move_until_the_win_is_claimed(hosting):
    match = await hosting.challenge(pace=Pace.LIVE)
    await hosting.advance(HOUR / 2)
    assert await overdue(hosting)
    await hosting.skip(match, lambda match: match.turn == 1)
    assert not await overdue(hosting)
