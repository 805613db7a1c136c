"""Deleting one's data is final, whatever else is happening."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from bot import GAMES
from data import erasures
from host import Pace, Person, Post, Preferences, Refusal, StoreError, Terms
from host.admin import upkeep
from host.admin.privacy import REWRITE_WITHIN
from host.match.clock import DAY, HOUR, MINUTE
from tests.hosting import GUILD, HERE

ERASED, HER_DM = Person(0x0123456789ABCDEF, "Zubeida"), 0x0FEDCBA987654321
HAND = Post(0, "hand", HER_DM, 77, "")


def traces(hosting):
    stored = b"".join(path.read_bytes() for path in hosting.path.parent.glob("*.db*"))
    wanted = (ERASED.id.to_bytes(8), HER_DM.to_bytes(8), ERASED.name.encode())
    return [each for each in wanted if each in stored]


async def assert_gone(hosting):
    await hosting.advance(HOUR)
    assert traces(hosting) == []
    assert hosting.sql("SELECT event FROM timers WHERE event != 'match'") == []
    assert (await upkeep.check(hosting.path, GAMES)).problems == []


async def erase_during(hosting, work):
    """`work` reads what it needs just before the erasure commits, and writes just after."""
    started, anonymise = [], erasures.anonymise

    async def start_first(*arguments):
        if not started:
            started.append(asyncio.create_task(work()))
            await asyncio.sleep(0)
        await anonymise(*arguments)

    with patch.object(erasures, "anonymise", start_first):
        await hosting.host.privacy.erase(ERASED.id)
    return await started[0]


async def deliver(hosting, match, *posts):
    await hosting.host.posts.save(match.id, posts, (await hosting.match(match)).revision)


async def test_a_race_that_ends_during_an_erasure_does_not_write_the_person_back(hosting):
    host = hosting.host
    terms = Terms(game=GAMES["jodhpur"], options={}, pace=Pace.SLOW, guild_id=GUILD)
    lobby = await host.lobbies.open(ERASED, terms, HERE)
    for other in (hosting.bob, hosting.carol):
        await host.players.prefer(other.id, Preferences(routine=False))
        await host.lobbies.join(lobby.id, other)
    match = await host.lobbies.start(lobby.id, ERASED.id)
    while True:
        seat = match.awaited[0]
        move = match.game.choose(match.view(seat), "normal", Random(1), 0)
        if ERASED.id not in (match.seats[n].user_id for n in match.present):
            if not match.play(seat, move).running:
                break
        elif match.turn >= 3:
            match = await host.resign(match.id, ERASED.id)
            continue
        match = await host.play(match.id, match.seats[seat].user_id, move)
    ended = await erase_during(
        hosting, lambda: host.play(match.id, match.seats[seat].user_id, move)
    )
    assert (ended.running, ended.seats[0].erased) == (False, True)
    assert hosting.sql("SELECT user_id < 0 FROM results ORDER BY 1") == [(0,), (0,), (1,)]
    await deliver(hosting, match)
    await assert_gone(hosting)


async def test_a_void_during_an_erasure_still_voids(hosting):
    match = await hosting.win(ERASED, hosting.bob)
    voided = await erase_during(hosting, lambda: hosting.host.moderation.void(GUILD, match.id))
    assert (voided.uncounted, voided.seats[0].erased) == ("voided", True)
    await assert_gone(hosting)


async def test_a_rematch_asked_for_during_an_erasure_does_not_invite_the_person(hosting):
    match = await hosting.win(ERASED, hosting.bob)
    with pytest.raises(Refusal, match="nothing changed"):
        await erase_during(hosting, lambda: hosting.host.lobbies.rematch(match, hosting.bob, HERE))
    await assert_gone(hosting)


@pytest.mark.parametrize("later", [0, 2 * DAY])
async def test_a_message_that_was_being_written_is_not_filed(hosting, later):
    match = await hosting.win(ERASED, hosting.bob)
    await hosting.host.privacy.erase(ERASED.id)
    await hosting.advance(later)
    table, his = Post(-1, "table", 10, 78, ""), Post(1, "hand", 11, 79, "")
    await deliver(hosting, match, table, HAND, his)
    assert await hosting.host.posts.of(match.id) == [table, his]
    await assert_gone(hosting)


async def test_a_message_to_someone_who_was_only_invited_goes_too(hosting):
    terms = Terms(
        game=GAMES["jaipur"], options={}, pace=Pace.LIVE, guild_id=GUILD, invited_id=ERASED.id
    )
    lobby = await hosting.host.lobbies.open(hosting.bob, terms, HERE)
    await hosting.host.lobbies.leave(lobby.id, hosting.bob.id)
    await deliver(hosting, lobby, replace(HAND, audience=1))
    await hosting.host.privacy.erase(ERASED.id)
    await assert_gone(hosting)


async def test_a_hand_that_cannot_be_deleted_is_on_file_for_a_day_at_most(hosting):
    match = await hosting.challenge(ERASED)
    await deliver(hosting, match, HAND)
    await hosting.host.privacy.erase(ERASED.id)
    await hosting.advance(MINUTE)
    assert await hosting.host.posts.of(match.id) == [HAND]
    async with hosting.host.db.transaction() as tx:
        await tx.run("UPDATE hands_to_delete SET give_up_at = give_up_at - ?", DAY)
    await assert_gone(hosting)


async def stop_after(hosting, monkeypatch, commits):
    """Erase, stopping the host after so many transactions. False if it needed no more."""
    db, transaction, left = hosting.host.db, hosting.host.db.transaction, iter(range(commits))

    def failing():
        if next(left, None) is None:
            raise StoreError
        return transaction()

    monkeypatch.setattr("host.admin.privacy.MATCHES_A_SLICE", 1)
    hosting.tasks.closing, db.transaction = True, failing
    return not await hosting.host.privacy.erase(ERASED.id)


@pytest.mark.parametrize("commits", range(1, 9))
async def test_an_erasure_ends_after_a_stop_at_any_step(hosting, monkeypatch, commits):
    for rival in (hosting.bob, hosting.carol):
        await deliver(hosting, await hosting.win(ERASED, rival), HAND)
    running = await hosting.challenge(ERASED)
    await deliver(hosting, running, HAND)
    assert await stop_after(hosting, monkeypatch, commits) == (commits < 8)
    assert (await upkeep.check(hosting.path, GAMES)).problems == []
    await hosting.restart()
    assert running.id in await hosting.host.posts.undelivered()
    assert await hosting.host.posts.of(running.id) == [HAND]
    await deliver(hosting, running)
    await assert_gone(hosting)
    assert hosting.sql("SELECT count(DISTINCT user_id) FROM seats WHERE user_id < 0") == [(1,)]


async def test_an_erasure_that_cannot_begin_changes_nothing(hosting, monkeypatch):
    await hosting.win(ERASED, hosting.bob)
    with pytest.raises(StoreError):
        await stop_after(hosting, monkeypatch, 0)
    await hosting.restart()
    assert hosting.sql("SELECT 1 FROM players WHERE id = ?", ERASED.id)


async def test_one_rewrite_serves_the_hours_deletions_and_runs_on_nobodys_clock(hosting):
    host, rewrite, took = hosting.host, hosting.host.db.rewrite, []

    async def slow_rewrite():
        before = host.play_time.now()
        hosting.elapsed += 5 * MINUTE
        took.append(host.play_time.now() - before)
        return await rewrite()

    host.db.rewrite = slow_rewrite
    for person in (hosting.alice, hosting.bob, hosting.carol):
        await host.privacy.erase(person.id)
        await hosting.advance(20 * MINUTE)
    assert (took, host.play_time.running) == ([0], True)
    await host.privacy.erase(ERASED.id)
    await hosting.advance(HOUR)
    assert took == [0, 0]


async def test_a_deletion_is_made_though_the_backup_folder_is_out_of_reach(hosting, caplog):
    hosting.path.with_name("backups").write_text("in the way")
    await hosting.win(ERASED, hosting.bob)
    assert await hosting.host.privacy.erase(ERASED.id)
    assert "Cannot write the list of deletions" in caplog.text
    await assert_gone(hosting)


async def test_a_backup_under_way_puts_off_the_rewrite(hosting):
    await hosting.win(ERASED, hosting.bob)
    with closing(sqlite3.connect(hosting.path)) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM seats").fetchall()
        await hosting.host.privacy.erase(ERASED.id)
        await hosting.advance(REWRITE_WITHIN)
        assert traces(hosting)
    await assert_gone(hosting)


async def test_no_copy_of_a_deleted_row_stays_in_the_unused_part_of_a_page(hosting):
    with closing(sqlite3.connect(hosting.path, isolation_level=None)) as db:
        db.execute("PRAGMA secure_delete=OFF")  # as when SQLite moves a row to another page
        db.execute("INSERT INTO members VALUES (?, 9, 'Zubeida'), (1, 9, '')", (ERASED.id,))
        db.execute("DELETE FROM members WHERE user_id = ?", (ERASED.id,))
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert traces(hosting)
    await hosting.host.privacy.erase(ERASED.id)
    await assert_gone(hosting)


@pytest.mark.parametrize("order", [1, -1])
async def test_a_challenge_accepted_during_an_erasure_does_not_run_on(hosting, host, order):
    terms = Terms(game=GAMES["jaipur"], options={}, pace=Pace.LIVE, guild_id=GUILD)
    lobby = await host.lobbies.open(ERASED, terms, HERE)
    both = [host.privacy.erase(ERASED.id), host.lobbies.join(lobby.id, hosting.bob)]
    errors = filter(None, await asyncio.gather(*both[::order], return_exceptions=True))
    assert not any(isinstance(e, Exception) and not isinstance(e, Refusal) for e in errors)
    assert not (await hosting.match()).status.open
