"""What players are told of the limits on matches between the same two people."""

from tests.sim import text

TEN = "Only 10 matches a day count between the same two people"
TWO = "only 2 matches a day count that end in their first round"


async def test_a_third_thrown_match_earns_nothing_and_its_result_says_why(sim, backroom):
    await backroom.throw(sim.alice, sim.bob)
    await backroom.throw(sim.bob, sim.alice)
    before = await sim.leaderboard()
    assert TWO in text(sim.table(await sim.win(sim.alice, sim.bob)))
    assert await sim.leaderboard() == before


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
