"""Corrections, voids and removals, and what each does to the others."""

from host import ServerSettings
from host.tournaments.timing import UNDO_PAUSE
from tests.sim import answer, enabled, menu, said, text


async def trophies(sim, player):
    return await sim.host.tournaments.trophies(sim.guild.id, player.id)


async def test_a_correction_outlasts_the_void_that_the_panel_advises(sim, cup):
    await cup.begin(3, rounds=1)
    (match,) = await cup.matches()
    wronged, _ = cup.players(match)
    await cup.concede(await sim.skip(match, lambda match: match.turn == 2))
    await cup.manage()
    await sim.pick(cup.organiser, cup.panel(), "Pick a player", [wronged.name])
    await sim.pick(cup.organiser, cup.panel(), "Correct a result", [""])
    assert f"- {wronged.name} · #2 → #1 · 0 → 1 point" in text(cup.panel())
    assert f"The trophy goes to {wronged.name}" in text(cup.panel())
    await cup.organiser.click(cup.panel(), label=f"{wronged.name} won")
    question = answer(await cup.organiser.slash(sim.channel, "server", void=match.name))
    assert "keeps its point" in text(question) and "nobody a point" not in text(question)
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
    for hand in (sim.hand(each, match) for each in players):
        assert "is adjourned" in text(hand) and f"removed {removed.name}, whose" in text(hand)
        assert list(enabled(hand)) == ["Log", "Standings"]
    assert "is adjourned" in text(sim.table(match))
    assert "adjourned" in said(await removed.slash(sim.channel, "matches"))
    assert "is adjourned, so nothing" in said(await removed.slash(sim.channel, "jaipur camels"))


async def test_a_cancelled_tournaments_panel_offers_only_its_export(sim, cup):
    await cup.begin(4)
    await cup.manage()
    for _ in range(2):
        await cup.organiser.click(cup.panel(), label="Cancel the tournament")
    assert list(enabled(cup.panel())) == ["Export CSV"]
    assert "Pick a player" not in text(cup.panel())


async def test_one_of_two_sams_is_removed_and_put_back_and_a_latecomer_is_logged(sim, cup):
    log = sim.guild.create_text_channel("log")
    await sim.host.servers.configure(sim.guild.id, ServerSettings(log_channel_id=log.id))
    await cup.create(rounds=3)
    await cup.enter(4)
    for sam in (cup.member("Sam"), cup.member("sam")):
        joined = await sam.click(cup.live(), label="Join")
    assert "listed as **sam (2)**" in said(joined)
    await cup.organiser.click(cup.live(), label="Start")
    other, *_ = (each for each in await cup.matches() if each.seat_of(sam.id) is None)
    await cup.concede(other)
    before = text(cup.live()).partition("### Standings")[2]

    await cup.manage()
    labels = [each.label for each in menu(cup.panel(), "Pick a player").options]
    assert labels[-2:] == ["Sam (1)", "sam (2)"]
    for label, foretold in (
        ("Remove", "leaves the standings"),
        ("Undo removal", "where it stopped"),
    ):
        await sim.pick(cup.organiser, cup.panel(), "Pick a player", ["sam (2)"])
        assert f"<@{sam.id}>" in text(cup.panel())
        await cup.organiser.click(cup.panel(), label=label)
        assert foretold in text(cup.panel())
        await cup.organiser.click(cup.panel(), label=label)
    assert text(cup.live()).partition("### Standings")[2] == before != ""
    (again,) = (each for each in await cup.matches() if each.seat_of(sam.id) is not None)
    assert "sam (2)" in text(sim.table(again)) and "to move" in text(sim.table(again))

    late = cup.member("Late")
    await late.click(cup.live(), label="Join")
    assert [text(each) for each in log.history()][1:] == [
        f"<@{cup.organiser.id}> put **sam (2)** back in **Winter Cup**.",
        f"<@{late.id}> joined **Winter Cup** after its start.",
    ]


async def test_undoing_the_removal_that_ended_it_takes_the_podium_down(sim, cup):
    await cup.begin(4, rounds=1)
    decided, stopped = await cup.matches()
    await cup.concede(decided)
    await cup.manage()
    for label, foretold in (("Remove", "The trophy goes to"), ("Undo removal", "is taken back")):
        await sim.pick(cup.organiser, cup.panel(), "Pick a player", [cup.players(stopped)[0].name])
        await cup.organiser.click(cup.panel(), label=label)
        assert foretold in text(cup.panel())
        await cup.organiser.click(cup.panel(), label=label)
        await sim.env.advance_time(UNDO_PAUSE + 1)
    assert "Round 1 of 1" in text(cup.live()) and not cup.saying("champion")
    await cup.finish()
    assert len(cup.saying("champion")) == 1
