"""Corrections, voids and removals, and what each does to the others."""

from host import ServerSettings
from host.tournaments import Stage, rulings
from tests.sim import alts, answer, enabled, menu, said, text


async def trophies(sim, player):
    return await sim.host.tournaments.trophies(sim.guild.id, player.id)


async def test_a_correction_outlasts_the_void_that_the_panel_advises(sim, cup):
    await cup.begin(3, rounds=1)
    (match,) = await cup.matches()
    wronged, _ = cup.players(match)
    state = await cup.state()
    await sim.host.tournaments.change(state.id, rulings.remove, state.pairings[-1].first)  # bye
    await cup.concede(await sim.skip(match, lambda match: match.turn == 2))
    await cup.manage()
    await sim.pick(cup.organiser, cup.panel(), "Pick a player", [wronged.name])
    await sim.pick(cup.organiser, cup.panel(), "Correct a result", [""])
    await cup.organiser.click(cup.panel(), label=f"{wronged.name} won")
    question = answer(await cup.organiser.slash(sim.channel, "server", void=match.name))
    assert "unless an organiser corrects its result" in text(question)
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
    await cup.organiser.click(cup.panel(), label="Remove")
    assert "They forfeit the match" in text(cup.panel()) and "end the" not in text(cup.panel())
    await cup.organiser.click(cup.panel(), label="Remove")
    for hand in (sim.hand(each, match) for each in players):
        assert f"removed {removed.name}, who forfeits" in text(hand)
        assert "Standings" in enabled(hand)


async def test_a_cancelled_tournaments_panel_offers_only_its_export(sim, cup):
    await cup.begin(4)
    await cup.manage()
    for _ in range(2):
        await cup.organiser.click(cup.panel(), label="Cancel the tournament")
    assert list(enabled(cup.panel())) == ["Export CSV"]
    assert "Pick a player" not in text(cup.panel())


async def test_one_of_two_sams_is_removed_and_let_back_in_and_a_latecomer_is_logged(sim, cup):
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

    await cup.manage()
    labels = [each.label for each in menu(cup.panel(), "Pick a player").options]
    assert labels[-2:] == ["Sam (1)", "sam (2)"]
    for label, foretold in (
        ("Remove", "leave the standings"),
        ("Let them back in", "a forfeit stands"),
    ):
        await sim.pick(cup.organiser, cup.panel(), "Pick a player", ["sam (2)"])
        assert f"<@{sam.id}>" in text(cup.panel())
        await cup.organiser.click(cup.panel(), label=label)
        assert foretold in text(cup.panel())
        await cup.organiser.click(cup.panel(), label=label)
    assert "sam (2)" in said(await sam.click(cup.live(), label="Standings"))

    late = cup.member("Late")
    await late.click(cup.live(), label="Join")
    assert [text(each) for each in log.history()][1:] == [
        f"<@{cup.organiser.id}> let **sam (2)** back into **Winter Cup**.",
        f"<@{late.id}> joined **Winter Cup** after its start.",
    ]


async def ask_to_remove(sim, cup, player):
    await cup.manage()
    await sim.pick(cup.organiser, cup.panel(), "Pick a player", [player.name])
    await cup.organiser.click(cup.panel(), label="Remove")
    return text(cup.panel())


async def test_the_confirmation_says_that_a_removal_will_end_it(sim, cup):
    await cup.begin(3, rounds=3)
    (match,) = await cup.matches()
    quitter, removed = cup.players(await sim.skip(match, lambda match: match.turn == 2))
    assert "may end the tournament early" in await ask_to_remove(sim, cup, removed)
    await quitter.slash(sim.channel, "tournament leave")
    question = await ask_to_remove(sim, cup, removed)
    assert "will end the tournament** now" in question
    await cup.organiser.click(cup.panel(), label="Remove")
    assert "It ended early" in text(cup.live()) and cup.saying("champion")
    assert any("has removed you" in text(each) for each in sim.dms(removed))


async def test_a_player_with_no_match_hears_once_of_their_removal(sim, cup):
    await cup.begin(3)
    (match,) = await cup.matches()
    (resting,) = (each for each in cup.members.values() if each not in cup.players(match))
    assert "will end the tournament** after this round" in await ask_to_remove(sim, cup, resting)
    await cup.organiser.click(cup.panel(), label="Remove")
    await sim.restart()
    await cup.finish()
    assert [text(each) for each in sim.dms(resting)] == [
        "An organiser has removed you from **Winter Cup**."
    ]


async def test_a_confirmation_that_gave_no_warning_does_not_end_the_tournament(sim, cup):
    await cup.begin(4, rounds=1)
    theirs, other = await cup.matches()
    assert "end the tournament" not in await ask_to_remove(sim, cup, cup.players(theirs)[0])
    await cup.concede(other)
    await cup.organiser.click(cup.panel(), label="Remove")
    assert (await cup.state()).stage is Stage.RUNNING
    assert "will end the tournament** now" in text(cup.panel())


async def test_the_opponent_of_a_removed_player_is_not_told_that_nobody_won(sim, cup):
    await cup.begin(4, rounds=2)
    match, _ = await cup.matches()
    removed, opponent = cup.players(match)
    await ask_to_remove(sim, cup, removed)
    await cup.organiser.click(cup.panel(), label="Remove")
    assert not [each for each in sim.dms(opponent) if not alts(each) and "no winner" in text(each)]
