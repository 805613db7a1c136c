"""The limits on matches between the same two people, tried as colluding players would."""

from host import Uncounted
from host.match.clock import DAY, HOUR
from tests.sim import text

TEN = "Only 10 matches a day count between the same two people"
TWO = "only 2 matches a day count that end in their first round"


async def test_a_third_thrown_match_earns_nothing_and_its_result_says_why(sim, backroom):
    await backroom.throw(sim.alice, sim.bob)
    await backroom.throw(sim.bob, sim.alice)  # taking turns to lose changes nothing
    await sim.restart()
    before = await sim.leaderboard()
    assert TWO in text(sim.table(await sim.win(sim.alice, sim.bob)))
    assert await sim.leaderboard() == before
    assert (await backroom.throw(sim.alice, sim.carol)).uncounted is None
    played_out = await backroom.play(await backroom.seat(sim.alice, sim.bob, length="round"))
    assert played_out.uncounted is None
    await sim.env.advance_time(DAY + 60)
    assert (await backroom.throw(sim.alice, sim.bob)).uncounted is None


async def test_running_out_of_time_is_throwing_but_resigning_a_later_round_is_not(sim, backroom):
    late = [
        await backroom.play(await backroom.seat(sim.alice, sim.bob), lambda m: m.turn >= 10)
        for _ in range(3)
    ]
    await sim.env.advance_time(DAY + HOUR)
    later = await backroom.seat(sim.alice, sim.bob)
    later = await backroom.play(later, lambda match: any(match.position.state.points))
    with sim.as_bot():
        ended = [
            await sim.host.claim(m.id, m.seats[1 - m.awaited[0]].user_id, m.turn) for m in late
        ]
        ended.append(await sim.host.resign(later.id, sim.bob.id))
    assert [match.uncounted for match in ended] == [None, None, Uncounted.TOO_MANY_GIVEN_UP, None]


async def test_an_eleventh_match_is_announced_as_uncounted_even_while_ten_still_run(sim, backroom):
    first, *_ = [await backroom.seat(sim.alice, sim.bob) for _ in range(10)]
    lobby = (await sim.bob.slash(sim.channel, "jaipur challenge", opponent=sim.alice)).response
    assert TEN in text(lobby.message)
    await sim.alice.click(lobby, label="Accept")
    (opening,) = (m for m in sim.public() if "begins" in m.content)
    assert TEN in opening.content
    eleventh = await sim.skip(await sim.match(), lambda match: any(match.position.state.points))
    assert TEN in text(sim.table(await sim.resign(sim.bob, eleventh)))
    assert "Nobody is on this board" in await sim.leaderboard()
    assert (await backroom.play(first, lambda match: any(match.position.state.points))).running
    assert "1 seal" in await sim.leaderboard()


async def test_a_race_is_no_way_round_and_its_lobby_says_so_while_both_are_in_it(sim, backroom):
    for _ in range(10):
        await backroom.seat(sim.alice, sim.bob)
    lobby = (await sim.carol.slash(sim.channel, "jodhpur race")).response
    for player in (sim.alice, sim.bob):
        await player.click(lobby, label="Join")
    assert TEN in text(sim.public()[-1])
    await sim.bob.click(lobby, label="Leave")
    assert TEN not in text(sim.public()[-1])


async def test_deleting_ones_data_does_not_start_the_count_afresh(sim, backroom):
    await backroom.throw(sim.carol, sim.bob)
    await sim.env.advance_time(60)
    for _ in range(2):
        await backroom.throw(sim.alice, sim.bob)
    with sim.as_bot():
        await sim.host.privacy.erase(sim.bob.id)
    await sim.env.advance_time(60)
    assert (await backroom.throw(sim.alice, sim.bob)).uncounted is Uncounted.TOO_MANY_GIVEN_UP
    assert (await backroom.throw(sim.alice, sim.carol)).uncounted is None
