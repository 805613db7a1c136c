"""Time counts only up to the last moment at which the bot is known to have heard Discord."""

import pytest

from host import Refusal
from host.match.clock import DAY, HOUR

BEAT = 5


async def hear(hosting, seconds):
    """Time passes with a gateway that answers."""
    for _ in range(seconds // BEAT):
        await hosting.advance(BEAT)
        hosting.host.play_time.confirm(next_within=8)
    await hosting.settle()


async def overdue(hosting, match):
    return (await hosting.match(match)).clock.overdue


@pytest.mark.parametrize("gap", [9, 160, 3 * DAY])
@pytest.mark.parametrize("paused", [False, True])
async def test_a_silence_or_a_pause_over_a_deadline_is_given_back_whole(hosting, gap, paused):
    match = await hosting.challenge()
    await hear(hosting, 175)
    if paused:
        hosting.elapsed += gap
    await hosting.advance(0 if paused else gap)
    assert not await overdue(hosting, match)
    hosting.host.play_time.confirm(next_within=8)
    assert hosting.host.snapshot(match).deadline == pytest.approx(hosting.host.now() + 5)
    await hear(hosting, 15)
    assert await overdue(hosting, match)


async def test_a_move_made_on_waking_from_a_pause_is_not_charged_for_it(hosting):
    match = await hosting.challenge()
    await hear(hosting, 20)
    hosting.elapsed += HOUR
    match = await hosting.skip(match, lambda m: m.turn == 1)
    assert sorted(match.clock.used) == [0, 20]


async def test_a_claim_waits_for_proof_that_the_late_player_could_be_heard(hosting, host):
    _, waiting, match = await hosting.turn(await hosting.challenge())
    await hear(hosting, 175)
    await hosting.advance(7)
    with pytest.raises(Refusal, match="still has time"):
        await host.claim(match.id, waiting.id, match.turn)
    host.play_time.confirm(next_within=8)
    await hosting.advance(1.1)
    assert not (await host.claim(match.id, waiting.id, match.turn)).running


@pytest.mark.parametrize("backed_up_after", [179, 200])
async def test_a_restored_clock_waits_for_a_player_and_then_gives_a_whole_turn(
    hosting, backed_up_after
):
    _, waiting, match = await hosting.turn(await hosting.challenge())
    await hosting.advance(backed_up_after)
    await hosting.restore()
    await hosting.host.hold(match.id, None)  # as delivery does once every message is shown
    await hosting.host.attend(await hosting.match(match), hosting.carol.id)
    await hosting.advance(90 * DAY)
    match = await hosting.match(match)
    assert match.running and match.clock.held and not match.clock.overdue

    await hosting.host.attend(match, waiting.id)
    await hosting.advance(179)
    assert not await overdue(hosting, match)
    await hosting.advance(2)
    assert await overdue(hosting, match)


@pytest.mark.parametrize("how", ["restart", "crash"])
async def test_a_silence_that_ends_in_a_restart_is_given_back(hosting, how):
    match = await hosting.challenge()
    await hear(hosting, 175)
    await hosting.advance(7)
    await hosting.host.play_time.save()  # as the beat does every ten seconds
    await getattr(hosting, how)(down=60)
    await hosting.advance(1)
    assert not await overdue(hosting, match)
