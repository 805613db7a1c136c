import sqlite3
from contextlib import closing

import pytest

from bot import GAMES
from cogs.delivery.state import SCROLLED_AWAY
from data import database
from host.admin import upkeep
from tests import pseudo
from tests.sim import alts, answer, said, text


def in_step(sim, match):
    """Whether the table and both hands show the saved position."""
    shown = [sim.table(match), sim.hand(sim.alice, match), sim.hand(sim.bob, match)]
    picture = sim.bots[-1].services.presenters["jaipur"].table(sim.snapshot(match)).uploads[0]
    return all(alts(message)[0] == picture.alt for message in shown)


def counted_calls(sim, since):
    """Calls that count against Discord's global limit."""
    paths = (request.path for request in sim.env.http_requests[since:])
    return [path for path in paths if not path.startswith(("/interactions", "/webhooks"))]


async def test_a_live_move_costs_one_counted_call_by_button_and_three_at_most_typed(sim):
    await sim.challenge(pace="live")
    for number in range(8):
        since = len(sim.env.http_requests)
        await sim.tap_turn()
        assert len(counted_calls(sim, since)) == (1 if number else 2)  # no token for one hand yet
    await sim.restart()  # which forgets every token
    for in_dm in (False, True, True, False):
        mover, _, match = await sim.turn()
        since = len(sim.env.http_requests)
        await sim.type(mover, sim.choose(match), in_dm=in_dm)
        assert len(counted_calls(sim, since)) <= 3


async def test_closed_dms_are_told_once_and_play_goes_on_through_my_hand(sim):
    dm = f"/channels/{sim.bob.user.dm_channel.id}/messages"
    sim.env.inject_error("POST", dm, status=403, code=50007, times=None)
    match = await sim.challenge()
    await sim.bob.click(sim.table(match), label="My hand")
    for _ in range(6):
        mover, _, match = await sim.turn()
        if mover is sim.bob:
            await sim.tap(sim.bob, lambda: sim.private(sim.bob)[0], sim.choose(match))
        else:
            await sim.tap_turn()
    await sim.restart()
    await sim.env.advance_time(120)
    assert (await sim.match()).turn == 6
    assert len([m for m in sim.public() if "can't send you DMs" in m.content]) == 1
    assert (
        len([request for request in sim.env.http_requests if request.path == dm]) == 2
    )  # and as text


async def test_dms_that_close_in_mid_match_are_not_retried_every_turn(sim):
    match = await sim.challenge()
    dm = f"/channels/{sim.bob.user.dm_channel.id}/messages"
    sim.env.inject_error("*", f"{dm}*", status=400, code=50007, times=None)
    await sim.skip(match, lambda m: m.turn == 1)
    since = len(sim.env.http_requests)
    await sim.skip(match, lambda m: m.turn == 4)
    assert not any(path.startswith(dm) for path in counted_calls(sim, since))
    assert "My hand" in sim.public()[-1].content


async def test_a_buried_table_comes_back_down_and_leaves_no_trail(sim):
    match, other = await sim.challenge(), await sim.challenge(opponent=sim.carol)
    before = sim.table(match).id
    await sim.tap_turn(other)
    await sim.tap_turn(match)
    assert sim.table(match).id == before
    for _ in range(SCROLLED_AWAY):
        await sim.carol.send(sim.channel, "chatter")
    await sim.alice.send_dm("hello?")
    await sim.tap_turn(match)
    assert sim.table(match).id == sim.public()[-1].id
    assert sim.hand(sim.alice, match).id == sim.alice.user.dm_channel.last_message.id


async def test_a_deleted_table_is_posted_again(sim):
    match = await sim.challenge()
    await sim.admin(manage_messages=True).delete(sim.table(match))
    assert in_step(sim, match)


async def test_a_table_deleted_in_an_outage_is_posted_again_after_a_restart(sim):
    match = await sim.challenge()
    sim.refuse("POST", "/channels/*/messages", 503)
    await sim.admin(manage_messages=True).delete(sim.table(match))
    sim.relent()
    await sim.crash()
    assert in_step(sim, match)


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (429, 30046), (400, 50083)])
async def test_a_message_that_cannot_be_edited_is_replaced(sim, status, code):
    match = await sim.challenge()
    old = sim.table(match).id
    sim.env.inject_error("PATCH", f"*/messages/{old}", status=status, code=code, times=None)
    await sim.tap_turn()
    assert sim.table(match).id != old
    assert in_step(sim, await sim.match())


async def test_a_table_in_an_archived_thread_gives_way_to_one_whose_buttons_work(
    sim, threads_allowed
):
    admin = sim.admin()
    await admin.click(answer(await admin.slash(sim.channel, "server")), label="Threads: off")
    match = await sim.challenge()
    (thread,) = sim.channel.threads
    old = sim.table(match, thread).id
    sim.env.inject_error("PATCH", f"*/messages/{old}", status=400, code=50083, times=None)
    await sim.tap_turn()
    assert sim.table(match, thread).id != old
    pressed = await sim.alice.click(sim.table(match, thread), label="My hand")
    assert alts(answer(pressed))[0] == alts(sim.hand(sim.alice, match))[0]


async def test_a_private_hand_still_plays_long_after_its_token_has_expired(sim):
    await sim.challenge()
    mover, _, match = await sim.turn()
    await mover.click(sim.table(match), label="My hand")
    await sim.crash(down=2 * 3600)
    await sim.tap(mover, lambda: sim.private(mover)[0], sim.choose(match))
    assert (await sim.match()).turn == 1
    assert alts(sim.private(mover)[0]) == alts(sim.hand(mover, match))


@pytest.mark.parametrize("restart", [False, True])
async def test_messages_catch_up_after_an_outage(sim, restart):
    await sim.challenge()
    for path in ("/channels/*", "/webhooks/*"):
        sim.env.inject_error("*", path, status=503, times=None)
    await sim.tap_turn()
    match = await sim.match()
    assert match.turn == 1
    assert not in_step(sim, match)
    sim.env.backend.faults.clear()
    await (sim.restart() if restart else sim.env.advance_time(10))
    assert in_step(sim, match)
    assert sim.sql("SELECT id FROM matches WHERE delivered < revision") == []


@pytest.mark.parametrize("typed", [False, True])
async def test_a_saved_move_is_shown_even_if_its_reply_fails(sim, typed):
    await sim.challenge()
    mover, _, match = await sim.turn()
    sim.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await (sim.type(mover, sim.choose(match), in_dm=True) if typed else sim.tap_turn())
    match = await sim.match()
    assert match.turn == 1
    assert in_step(sim, match)


async def test_a_dead_token_falls_back_to_the_channel(sim):
    await sim.challenge()
    sim.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=None)
    await sim.tap_turn()
    assert in_step(sim, await sim.match())


@pytest.mark.parametrize(("status", "code"), [(404, 10003), (403, 50001)])
async def test_with_its_channel_lost_play_goes_on_and_board_moves_the_table(sim, status, code):
    match = await sim.challenge()
    lost = f"/channels/{sim.channel.id}/"
    sim.env.inject_error("*", f"{lost}*", status=status, code=code, times=None)
    await sim.tap_turn()
    since = len(sim.env.http_requests)
    await sim.tap_turn()
    assert not any(path.startswith(lost) for path in counted_calls(sim, since))
    _, waiting, _ = await sim.turn()
    assert "/jaipur board" in text(sim.hand(waiting, match))
    elsewhere = sim.guild.create_text_channel("elsewhere")
    await sim.alice.slash(elsewhere, "jaipur board")
    await sim.tap_turn()
    assert alts(sim.table(match, elsewhere))[0] == alts(sim.hand(sim.bob, match))[0]
    _, waiting, _ = await sim.turn()
    assert "/jaipur board" not in text(sim.hand(waiting, match))


async def test_board_brings_the_one_table_down_and_shows_others_a_copy(sim):
    match = await sim.challenge()
    assert answer(await sim.alice.slash(sim.channel, "jaipur board")).id == sim.table(match).id
    copy = answer(await sim.carol.slash(sim.channel, "jaipur board", match=match.name))
    assert copy.flags.ephemeral
    assert alts(copy) == alts(sim.table(match))


async def test_a_locked_database_tells_the_player_that_the_move_was_not_made(sim, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.7)  # long enough that a command is deferred
    await sim.restart()
    match = await sim.challenge()
    mover, _, _ = await sim.turn()
    with closing(sqlite3.connect(sim.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        typed = await sim.type(mover, sim.choose(match))
    assert "move was not made" in said(typed)
    assert (await sim.match()).log == ()
    await sim.tap_turn()
    assert (await sim.match()).turn == 1


async def test_a_full_disk_tells_the_player_that_the_move_was_not_made(sim):
    await sim.challenge()
    # The trigger makes a move need new pages, and SQLite's page limit then fills the disk.
    sim.sql(
        "CREATE TRIGGER heavy AFTER INSERT ON moves"
        " BEGIN INSERT INTO facts VALUES (random(), zeroblob(99999)); END"
    )
    await sim.host.db.run("PRAGMA max_page_count = 1")
    assert "move was not made" in said(await sim.tap_turn())
    assert (await sim.match()).log == ()
    await sim.host.db.run("PRAGMA max_page_count = 100000")
    await sim.tap_turn()
    assert in_step(sim, await sim.match())


async def test_one_unreadable_match_does_not_stop_the_others(sim):
    broken, sound = await sim.challenge(), await sim.challenge()
    await sim.tap_turn(broken)
    sim.sql("UPDATE moves SET move = 'sell 9 camels'")
    await sim.restart()
    await sim.env.advance_time(120)
    assert "cannot be read" in said(await sim.alice.click(sim.table(broken), label="My hand"))
    mover, _, _ = await sim.turn(sound)
    await sim.type(mover, sim.choose(sound), match=sound.name)
    assert (await sim.match(sound)).turn == 1
    report = await upkeep.check(sim.path, GAMES)
    assert report.matches == 2
    assert [str(broken.id) in problem for problem in report.problems] == [True]


async def test_a_start_makes_no_calls_for_settled_matches_and_syncs_nothing_unchanged(sim):
    await sim.challenge()
    since = len(sim.env.http_requests)
    await sim.restart()
    assert {request.method for request in sim.env.http_requests[since:]} == {"GET"}
    sim.sql("UPDATE facts SET value = 'older commands'")
    await sim.restart()
    assert sim.env.http_requests[-1].method == "PUT"


async def test_a_changed_translation_is_synced(sim, tmp_path, monkeypatch):
    pseudo.install(tmp_path, monkeypatch)
    await sim.restart()
    assert sim.env.http_requests[-1].method == "PUT"


@pytest.mark.parametrize("restart", [False, True])
async def test_a_table_catches_up_by_itself_when_its_channel_is_back(sim, restart):
    match = await sim.challenge()
    sim.env.inject_error("*", f"/channels/{sim.channel.id}/*", status=403, code=50013, times=None)
    await sim.tap_turn()
    sim.env.backend.faults.clear()
    await sim.alice.user.click(answer(await sim.alice.user.slash("jaipur resign")), label="Resign")
    assert "resigned" not in text(sim.table(match))
    await (sim.restart() if restart else sim.env.advance_time(11 * 60))
    assert "resigned" in text(sim.table(match))


async def test_a_match_that_is_looked_at_keeps_its_place_in_the_catch_up(sim, monkeypatch):
    monkeypatch.setattr("cogs.delivery.delivery.CATCH_UP_BATCH", 1)
    older, _ = await sim.challenge(), await sim.challenge()
    sim.env.inject_error("PATCH", "*", status=503, times=None)
    await sim.tap_turn(older)
    await sim.tap_turn()
    await sim.bots[-1].close()
    sim.env.backend.faults.clear()
    await sim.restart()
    await sim.alice.slash(sim.channel, "matches")
    await sim.env.advance_time(10)
    assert in_step(sim, await sim.match(older))


async def test_a_command_is_answered_even_when_the_dm_is_shut(sim):
    dm = f"/channels/{sim.alice.user.dm_channel.id}/messages"
    sim.env.inject_error("POST", dm, status=403, code=50007, times=None)
    assert "Practice" in text(answer(await sim.alice.user.slash("jaipur practice", level="easy")))


async def test_a_private_answer_that_fails_is_tried_again(sim):
    match = await sim.challenge()
    mover, _, _ = await sim.turn()
    sim.env.inject_error("PATCH", "/webhooks/*", status=503, times=3)
    assert match.name in said(await sim.type(mover, sim.choose(match)))


async def test_a_hand_can_be_seen_while_the_database_is_locked(sim):
    match = await sim.challenge()
    mover, _, _ = await sim.turn()
    await sim.env.advance_time(70)  # a nudge is out, which looking would answer
    with closing(sqlite3.connect(sim.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Your move" in said(await mover.click(sim.table(match), label="My hand"))


@pytest.mark.parametrize("command", ["jaipur hand", "help"])
async def test_a_first_response_that_fails_once_is_made_again(sim, command):
    match = await sim.challenge()
    sim.env.inject_error("POST", "/interactions/*", status=503)
    assert ("Jaipur" if command == "help" else match.name) in said(
        await sim.alice.slash(sim.channel, command)
    )


async def test_a_clock_that_is_a_year_ahead_does_not_make_every_message_old(sim, step_clock):
    step_clock(365 * 24 * 3600)
    match = await sim.challenge()
    table = sim.table(match)
    await sim.tap_turn(match)
    assert sim.table(match).id == table.id


async def test_a_rate_limit_that_is_not_the_old_message_quota_is_waited_out(sim):
    match = await sim.challenge()
    table = sim.table(match)
    sim.refuse("PATCH", f"/channels/{sim.channel.id}/*", 429)
    await sim.tap_turn()
    sim.relent()
    await sim.env.advance_time(10)
    assert sim.table(match).id == table.id and in_step(sim, await sim.match())
