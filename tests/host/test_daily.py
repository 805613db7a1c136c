"""The bot's downtime costs neither an attempt at the daily deal nor a streak."""

from dataclasses import replace

import pytest

from cogs.jaipur import daily
from host.match.clock import DAY, HOUR, MINUTE
from tests.hosting import GUILD, HERE
from tests.opponent import hasty

pytestmark = pytest.mark.usefixtures("hasty_computers")


async def begin(hosting):
    if not hosting.host.computers.repeatable:
        hosting.host.daily.offer(daily.RULES)
    match = await hosting.host.daily.begin(hosting.alice, GUILD, replace(HERE, public=False))
    await hosting.settle()
    return match


async def finish(hosting):
    match = await begin(hosting)
    while (match := await hosting.match(match)).running:
        await hosting.host.play(match.id, hosting.alice.id, hasty(match.view(0), match.seed))
        await hosting.settle()


@pytest.mark.parametrize("begun_before", [5 * MINUTE, 3 * HOUR])
@pytest.mark.parametrize("down", [True, False])
async def test_an_attempt_outlasts_an_outage_over_midnight(hosting, begun_before, down):
    await hosting.advance(12 * HOUR - 10 * MINUTE - begun_before)
    first = await begin(hosting)
    await hosting.advance(begun_before)  # to 23:50
    await (hosting.restart if down else hosting.advance)(HOUR)
    assert ((await begin(hosting)).id == first.id) == down


@pytest.mark.parametrize(("up", "down", "streak"), [(0, 3 * DAY, 2), (38 * HOUR, 10 * HOUR, 1)])
async def test_only_days_that_the_bot_missed_break_no_streak(hosting, up, down, streak):
    await finish(hosting)
    await hosting.advance(up)
    await hosting.restart(down)
    assert await hosting.host.daily.streak(hosting.alice.id) == streak - 1
    await finish(hosting)
    await hosting.restart()
    assert await hosting.host.daily.streak(hosting.alice.id) == streak
