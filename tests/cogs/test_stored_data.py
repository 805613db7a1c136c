"""Backups, erasure and `check`, against what players see."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot import GAMES
from data import database
from host import Person, Refusal, StoreError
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
    await sim.env.advance_time(120)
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


@pytest.mark.parametrize("order", [1, -1])
async def test_a_challenge_accepted_during_an_erasure_does_not_run_on(sim, order):
    await sim.alice.slash(sim.channel, "jaipur challenge")
    lobby, host = await sim.match(), sim.host
    with sim.as_bot():
        both = [host.privacy.erase(sim.alice.id), host.lobbies.join(lobby.id, Person(7, "Dev"))]
        errors = filter(None, await asyncio.gather(*both[::order], return_exceptions=True))
    await sim.env.settle()
    assert not any(isinstance(e, Exception) and not isinstance(e, Refusal) for e in errors)
    assert not (await sim.match()).status.open


async def test_writes_that_queue_on_a_locked_database_wait_once_between_them(sim, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    waits, transaction = [], database.Transaction
    monkeypatch.setattr(
        database,
        "Transaction",
        lambda writer, wait: waits.append(wait) or transaction(writer, wait),
    )
    with closing(sqlite3.connect(sim.path)) as other, sim.as_bot():
        other.execute("BEGIN IMMEDIATE")
        writes = (sim.host.facts.set("fact", str(n)) for n in range(10))
        errors = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(error) for error in errors] == [StoreError] * 10
    assert waits == [0.05] + [0] * 9


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ("UPDATE standings SET points = 99", "the standings of user"),
        ("DELETE FROM standings WHERE period != 'all'", "the standings of user"),
        ("UPDATE results SET rating = 1", "result or rating"),
        ("DELETE FROM credits", "added to user"),
        ("UPDATE matches SET places = '[2, 1]' WHERE finish", "the places in match"),
        ("UPDATE timers SET due_at = NULL", "no timer"),
    ],
)
async def test_check_says_what_differs_and_a_rebuild_mends_it(sim, damage, complaint):
    await sim.win(sim.alice, sim.bob)
    match, board = await sim.challenge(pace="live"), await sim.leaderboard(by="rating")
    await sim.bots[-1].close()
    assert (await upkeep.check(sim.path, GAMES)).problems == []
    sim.sql(damage)
    report = await upkeep.check(sim.path, GAMES)
    assert complaint in report.drift[0]
    await upkeep.rebuild(sim.path, GAMES)
    assert (await upkeep.check(sim.path, GAMES)).problems == []
    await sim.restart()
    assert await sim.leaderboard(by="rating") == board
    await sim.env.advance_time(190)
    assert "Claim win" in buttons(sim.table(match))


async def test_a_rebuild_takes_up_work_whose_timer_is_gone(sim):
    await sim.challenge()
    await sim.bots[-1].close()
    sim.sql("INSERT INTO voidings SELECT id FROM matches")
    (problem,) = (await upkeep.check(sim.path, GAMES)).drift
    assert "no timer" in problem
    await upkeep.rebuild(sim.path, GAMES)
    await sim.restart()
    assert sim.sql("SELECT * FROM voidings") == []


async def test_the_log_has_a_line_for_the_start_and_the_end_of_a_match(sim, caplog):
    caplog.set_level("INFO", "host")
    match = await sim.win(sim.alice, sim.bob)
    assert caplog.messages == [
        f"Match {match.name} began (jaipur, lobby, relaxed)",
        f"Match {match.name} ended after 10 turns, and counts",
    ]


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
    assert any(isinstance(part, secrets) for part in everything_in(match.position))
    for seat in (None, 0, 1):
        assert not any(
            isinstance(part, secrets) for part in everything_in(sim.snapshot(match, seat))
        )


async def test_check_finds_a_left_server_that_would_never_be_forgotten(sim):
    await sim.win(sim.alice, sim.bob)
    await sim.remove_bot()
    await sim.bots[-1].close()
    sim.sql("UPDATE timers SET due_at = NULL")
    (problem,) = (await upkeep.check(sim.path, GAMES)).problems
    assert "no timer to forget it" in problem
    await upkeep.rebuild(sim.path, GAMES)
    await sim.restart(down=31 * DAY)
    assert sim.sql("SELECT * FROM matches") == []
