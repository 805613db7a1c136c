"""Nobody loses on time while Discord will not take the bot's answers. An absentee does."""

import pytest

from host.match.clock import MINUTE
from tests.cogs.jodhpur.conftest import Track
from tests.cogs.tournaments.conftest import Cup
from tests.sim import text

RECOVERY = 6 * MINUTE  # longer than any wait between retries


def refuse_every_write(sim):
    for method in ("POST", "PATCH", "DELETE"):
        sim.refuse(method, "*", 503)


async def seated(sim, *, dms):
    """The one match of a live tournament with a minute in each bank."""
    cup = Cup(sim)
    if not dms:
        sim.refuse("POST", "/users/@me/channels", 403, 50007)
    await cup.begin(3, pace="live", bank="1m")
    (match,) = await cup.matches()
    return match


async def seconds_left_once_running(sim, match):
    for _ in range(RECOVERY // 10):
        if not (match := await sim.match(match)).clock.held:
            break
        await sim.env.advance_time(10)
    assert match.running
    return sim.snapshot(match).deadline - sim.host.now()


@pytest.mark.parametrize("dms", [True, False])
async def test_writes_that_fail_unnoticed_are_given_back_and_then_an_absentee_loses(sim, dms):
    match = await seated(sim, dms=dms)
    refuse_every_write(sim)
    await sim.env.advance_time(3 * MINUTE - 1)
    sim.relent()
    left = await seconds_left_once_running(sim, match)
    assert 0 < left <= MINUTE
    await sim.env.advance_time(left + 1)
    assert not (await sim.match(match)).running


async def test_no_computer_moves_for_a_driver_while_writes_fail(sim):
    track = Track(sim)
    match = await track.lined_up(2, pace="live")
    refuse_every_write(sim)
    await sim.env.advance_time(5 * MINUTE)
    sim.relent()
    left = await seconds_left_once_running(sim, match)
    assert (await sim.match()).log == match.log
    assert left >= match.terms.turn_seconds - 10
    await sim.env.advance_time(left + 1)
    assert (await sim.match()).turn > match.turn


async def test_a_nudge_that_fails_stops_the_clock_though_the_table_had_nothing_to_say(sim):
    match = await sim.challenge(pace="live")
    refuse_every_write(sim)
    await sim.env.advance_time(170)
    sim.relent()
    assert await seconds_left_once_running(sim, match) >= 170


async def miss_the_hand(sim):
    for player in (sim.alice, sim.bob):
        await sim.prefer(player, "DMs: on")
    mover, waiting, match = await sim.turn(await sim.challenge(pace="live"))
    sim.refuse("POST", "/interactions/*", 503)
    await mover.click(sim.table(match), label="My hand")
    await sim.env.advance_time(20 * MINUTE)
    sim.relent()
    await sim.env.advance_time(RECOVERY)
    assert "The clock is stopped" in text(sim.table(match))
    return mover, waiting, match


async def test_the_clock_is_held_until_a_private_hand_is_shown(sim):
    mover, _, match = await miss_the_hand(sim)
    await mover.click(sim.table(match), label="My hand")
    assert sim.snapshot(await sim.match()).deadline == pytest.approx(sim.host.now() + 180, abs=8)


async def test_someone_who_never_asks_again_does_not_hold_the_clock_once_answers_work(sim):
    _, waiting, match = await miss_the_hand(sim)
    await waiting.click(sim.table(match), label="My hand")
    assert await seconds_left_once_running(sim, match) > 160


async def test_a_match_with_nothing_to_send_hears_of_an_outage_from_another(sim):
    quiet, busy = await sim.challenge(pace="live"), await sim.challenge(sim.carol, pace="live")
    await sim.env.advance_time(70)  # past the nudges
    refuse_every_write(sim)
    await sim.tap_turn(busy)
    await sim.env.advance_time(100)
    sim.relent()
    assert await seconds_left_once_running(sim, quiet) >= 105
