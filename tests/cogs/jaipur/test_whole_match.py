from engine.jaipur.moves import Exchange
from tests.sim import alts, answer, buttons, text


async def assert_won_and_ranked(sim, match):
    view = match.view(None)
    winner = match.seats[view.winner].name
    assert view.seals[view.winner] == view.seals_to_win
    table = sim.table(match)
    assert table.id == sim.public()[-1].id
    assert f"**{winner}** wins the match" in text(table)
    assert "Rematch" in buttons(table)
    sheets = [m for m in sim.public() if "is scored" in text(m)]
    assert len(sheets) == len(view.results)
    for sheet, result in zip(sheets, view.results, strict=True):
        assert f"{max(result.rupees)} to {min(result.rupees)}" in text(sheet)
        assert all(f"total {rupees}" in alts(sheet)[0] for rupees in result.rupees)
    board = text(answer(await sim.carol.slash(sim.channel, "leaderboard")))
    seals = {1: "1 seal", 2: "2 seals"}[view.seals_to_win]
    assert f"`#1` 🥇 **{winner}** · **{seals}**\n" in board


async def test_a_whole_round_by_slash_commands_with_restarts(sim):
    match = await sim.challenge(length="round")
    while match.running:
        player, _, match = await sim.turn(match)
        in_dm = player is sim.bob
        result = await sim.type(player, sim.choose(match), in_dm=in_dm)
        turn, match = match.turn, await sim.match(match)
        assert match.turn == turn + 1
        assert not in_dm or answer(result).id == sim.hand(player, match).id
        assert alts(answer(result))[0] == alts(sim.table(match))[0]
        assert answer(result).flags.ephemeral is not in_dm
        if match.turn % 25 == 0:
            await sim.restart()
    assert len(sim.bots) > 1
    assert len(sim.private(sim.alice)) <= len(sim.bots)  # a restart forgets one private reply
    assert len(sim.dms(sim.bob)) == 1 + len(match.view(None).results)
    assert alts(sim.hand(sim.alice, match))[0] == alts(sim.table(match))[0]
    await assert_won_and_ranked(sim, match)


async def test_a_whole_match_by_tapping_with_restarts(sim):
    match = await sim.challenge(pace="live")
    while match.running:
        await sim.tap_turn(match)
        turn, match = match.turn, await sim.match(match)
        assert match.turn == turn + 1
        if match.turn % 45 == 0:
            await sim.restart()
    history = [turn.move for round_ in match.position.state.rounds for turn in round_.history]
    assert any(isinstance(move, Exchange) for move in history)
    assert len(sim.bots) > 1
    assert len(sim.dms(sim.alice)) == len(sim.dms(sim.bob)) == 1 + len(match.view(None).results)
    await assert_won_and_ranked(sim, match)
