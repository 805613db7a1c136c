"""The limits on matches between the same two people, tried as colluding players would."""

from host import Pace, Uncounted
from host.match.clock import DAY, HOUR


def has_a_seal(match):
    return any(match.position.state.points)


async def test_only_two_thrown_matches_a_day_count_between_the_same_two(hosting):
    alice, bob = hosting.alice, hosting.bob
    await hosting.win(alice, bob)
    await hosting.win(bob, alice)  # taking turns to lose changes nothing
    await hosting.restart()
    assert (await hosting.win(alice, bob)).uncounted is Uncounted.TOO_MANY_GIVEN_UP
    assert (await hosting.win(alice, hosting.carol)).uncounted is None
    assert (await hosting.skip(await hosting.challenge(length="round"))).uncounted is None
    await hosting.advance(DAY + 60)
    assert (await hosting.win(alice, bob)).uncounted is None


async def test_running_out_of_time_is_throwing_but_resigning_a_later_round_is_not(hosting):
    late = [
        await hosting.skip(await hosting.challenge(pace=Pace.RELAXED), lambda m: m.turn >= 10)
        for _ in range(3)
    ]
    await hosting.advance(DAY + HOUR)
    later = await hosting.skip(await hosting.challenge(), has_a_seal)
    ended = [
        await hosting.host.claim(m.id, m.seats[1 - m.awaited[0]].user_id, m.turn) for m in late
    ]
    ended.append(await hosting.resign(hosting.bob, later))
    assert [match.uncounted for match in ended] == [None, None, Uncounted.TOO_MANY_GIVEN_UP, None]


async def test_deleting_ones_data_does_not_start_the_count_afresh(hosting):
    alice, bob = hosting.alice, hosting.bob
    await hosting.win(hosting.carol, bob)
    await hosting.advance(60)
    for _ in range(2):
        await hosting.win(alice, bob)
    await hosting.host.privacy.erase(bob.id)
    await hosting.advance(60)
    assert (await hosting.win(alice, bob)).uncounted is Uncounted.TOO_MANY_GIVEN_UP
    assert (await hosting.win(alice, hosting.carol)).uncounted is None
