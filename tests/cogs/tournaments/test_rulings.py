"""Corrections, voids and removals, and what each does to the others."""

from tests.sim import answer, enabled, text


async def trophies(sim, player):
    return await sim.host.tournaments.trophies(sim.guild.id, player.id)


async def test_a_correction_outlasts_the_void_that_the_panel_advises(sim, cup):
    await cup.begin(3, rounds=1)
    (match,) = await cup.matches()
    wronged, _ = cup.players(match)
    await cup.concede(match)
    await cup.manage()
    await sim.pick(cup.organiser, cup.panel(), "Pick a player", [wronged.name])
    await sim.pick(cup.organiser, cup.panel(), "Correct a result", [""])
    await cup.organiser.click(cup.panel(), label=f"{wronged.name} won")
    question = answer(await cup.organiser.slash(sim.channel, "server", void=match.name))
    await cup.organiser.click(question, label="Void the match")
    assert await trophies(sim, wronged) == ["Winter Cup"]


async def test_voiding_all_takes_a_trophy_won_by_early_resignations_and_says_so(sim, cup):
    await cup.begin(4)
    await cup.finish()
    (champion,) = (cup.members[e.user_id] for e in (await cup.state()).entrants if e.trophy)
    record = answer(await cup.organiser.slash(sim.channel, "server", player=champion))
    await cup.organiser.click(record, label="Void all results")
    assert "In a tournament" in text(cup.panel())
    await cup.organiser.click(cup.panel(), label="Void them all")
    await sim.env.advance_time(10)
    assert await trophies(sim, champion) == []


async def test_both_hands_say_why_a_removal_stopped_their_match(sim, cup):
    await cup.begin(4, rounds=2)
    match, _ = await cup.matches()
    removed, _ = players = cup.players(match)
    await cup.manage()
    await sim.pick(cup.organiser, cup.panel(), "Pick a player", [removed.name])
    for _ in range(2):
        await cup.organiser.click(cup.panel(), label="Remove")
    assert all(f"removed {removed.name}, whose" in text(sim.hand(p, match)) for p in players)


async def test_a_cancelled_tournaments_panel_offers_only_its_export(sim, cup):
    await cup.begin(4)
    await cup.manage()
    for _ in range(2):
        await cup.organiser.click(cup.panel(), label="Cancel the tournament")
    assert list(enabled(cup.panel())) == ["Export CSV"]
    assert "Pick a player" not in text(cup.panel())
