"""Restores and erasure, against what players see."""

import asyncio
import shutil

from bot import GAMES, create_bot
from cli.main import run
from host.admin import upkeep
from host.match.clock import DAY
from tests.engine.test_contract import everything_in
from tests.sim import alts, answer, buttons, text


async def erase(sim, player):
    privacy = answer(await player.slash(sim.channel, "privacy"))
    await player.click(privacy, label="Delete my data")
    await player.click(privacy, label="Delete everything")


async def test_a_restore_puts_every_message_back_to_the_restored_position(sim, tmp_path):
    match = await sim.challenge()
    lobby = (await sim.carol.slash(sim.channel, "jodhpur race", pace="relaxed")).response
    await sim.carol.click(lobby, label="Start")
    race, then = sim.public()[-1], alts(sim.table(match))
    await upkeep.backup(sim.path, tmp_path / "copy")
    await sim.carol.click(race, label="Left lane")
    await sim.tap_turn(match)
    await sim.bots[-1].close()
    shutil.copy(tmp_path / "copy", sim.path)
    await upkeep.check(sim.path, GAMES)
    await sim.restart()
    assert alts(sim.table(match)) == then == alts(sim.hand(sim.bob, match))[:1]
    assert "Left lane" in buttons(sim.public()[-1])
    await sim.tap_turn(match)
    assert (await sim.match(match)).turn == 1


async def test_a_match_that_a_restore_reopens_says_why_it_no_longer_counts(sim):
    match = await sim.skip(await sim.challenge(), lambda m: m.turn == 10)
    await upkeep.backup(sim.path, sim.path.with_name("copy"))
    await sim.resign(sim.alice, match)
    await sim.bots[-1].close()
    assert await asyncio.to_thread(run, create_bot, GAMES, ["restore", "copy"]) == 0
    await sim.restart()
    assert "went back to a backup" in text(sim.table(match))
    assert "unrated" in text(sim.hand(sim.alice, match))
    for message in (sim.table(match), sim.hand(sim.alice, match)):
        assert "Rematch" not in buttons(message)


async def test_preferences_changed_after_a_restart_reach_an_untouched_match(sim):
    await sim.challenge()
    await sim.restart()
    await sim.bob.click(answer(await sim.bob.slash(sim.channel, "preferences")), label="DMs: on")
    assert sim.dms(sim.bob) == []


async def test_erased_data_leaves_the_file_and_an_opponents_press_does_not_bring_it_back(sim):
    finished = await sim.win(sim.bob, sim.alice)
    await sim.challenge()
    await sim.alice.user.slash("jaipur practice", level="easy")
    assert sim.traces_of(sim.alice)
    await erase(sim, sim.alice)
    await sim.bob.user.click(sim.hand(sim.bob, finished), label="Replay")
    with sim.as_bot():
        await sim.host.matches.refresh(finished.id)
    await sim.env.advance_time(3600)
    assert sim.traces_of(sim.alice) == []


async def test_a_hand_is_removed_after_an_erasure_during_an_outage_and_a_restart(sim):
    await sim.challenge()
    sim.refuse("*", "/channels/*", 503)
    await erase(sim, sim.alice)
    await sim.bots[-1].close()
    sim.relent()
    await sim.restart()
    assert sim.dms(sim.alice) == []
    await sim.env.advance_time(DAY)
    assert sim.traces_of(sim.alice) == []


async def test_a_deletion_that_the_store_cuts_short_says_so_and_is_finished(sim, caplog):
    await sim.challenge()
    (in_the_way := sim.path.with_name("jaipur.db.deletions")).mkdir()
    await erase(sim, sim.alice)
    assert "is being deleted" in text(sim.private(sim.alice)[-1])
    assert "Cannot write the list of deletions" in caplog.text
    caplog.clear()
    in_the_way.rmdir()
    await sim.env.advance_time(3600)
    assert sim.traces_of(sim.alice) == []


async def test_lists_of_matches_replay_nothing(sim):
    match = await sim.skip(await sim.challenge(), lambda m: m.awaited == (0,) and m.turn)
    sim.sql("UPDATE moves SET move = 'no move at all'")
    await sim.restart()
    listed = text(answer(await sim.alice.slash(sim.channel, "matches")))
    assert match.name in listed
    assert "your move" in listed.casefold()
    assert await sim.alice.autocomplete(sim.channel, "jaipur hand", "match", "")


async def test_a_presenter_is_given_no_seed_state_or_log(sim):
    match = await sim.skip(await sim.challenge(), lambda m: m.turn == 3)
    secrets = (bytes, type(match), type(match.position), type(match.position.state))
    assert any(isinstance(part, secrets) for part in everything_in(match.position, {}))
    for seat in (None, 0, 1):
        assert not any(
            isinstance(part, secrets) for part in everything_in(sim.snapshot(match, seat), {})
        )
