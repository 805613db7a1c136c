"""`/server void` and `/server player`, and the log of what admins do there."""

import json
import re

import pytest

from bot import GAMES
from host.admin import upkeep
from host.match.clock import DAY
from tests.sim import answer, enabled, menu, said, text


@pytest.fixture
def admin(sim):
    return sim.admin()


@pytest.fixture
async def log(sim, admin):
    channel = sim.guild.create_text_channel("log")
    settings = answer(await admin.slash(sim.channel, "server"))
    await admin.select(settings, [channel], custom_id=menu(settings, "log").custom_id)
    return channel


async def look_into(sim, admin, player):
    return answer(await admin.slash(sim.channel, "server", player=player))


async def void(sim, admin, match):
    asked = await admin.slash(sim.channel, "server", void=match.name)
    return await admin.click(answer(asked), label="Void the match")


def ranking(board):
    return re.findall(r"`#(\d+)`\W+(\w+)", board)


async def test_any_match_is_completed_by_name_and_voided_once(sim, backroom, admin, log):
    finished = await backroom.throw(sim.alice, sim.bob)
    running = await backroom.seat(sim.alice, sim.carol)
    for match in (finished, running):
        typed = match.name.replace("-", " ").title()[:-1]
        assert match.name in [
            choice["value"]
            for choice in await admin.autocomplete(sim.channel, "server", "void", typed)
        ]
        await void(sim, admin, match)
        assert "already void" in said(await admin.slash(sim.channel, "server", void=match.name))
    assert await admin.autocomplete(sim.channel, "server", "void", "") == []
    assert not (await sim.match(running)).running
    assert [line.content for line in log.history()] == [
        f"{admin.mention} voided **{finished.name}**, played by **Alice** and **Bob**.",
        f"{admin.mention} voided **{running.name}**, played by **Alice** and **Carol**.",
    ]
    sent = (call for call in sim.calls() if call.path == f"/channels/{log.id}/messages")
    assert [call.json["allowed_mentions"] for call in sent] == [{"parse": []}] * 2


async def test_a_log_that_refuses_or_is_deleted_stops_nothing(sim, backroom, admin, log):
    sim.refuse("POST", f"/channels/{log.id}/messages", 403, 50013)
    match = await backroom.seat(sim.alice, sim.bob)
    assert "could not post it" in said(await void(sim, admin, match))
    assert not (await sim.match(match)).running
    sim.env.backend.delete_channel(log.id)
    await sim.env.settle()
    assert "is void" in said(await void(sim, admin, await backroom.seat(sim.alice, sim.bob)))


async def test_a_line_for_the_log_outlasts_a_passing_fault(sim, backroom, admin, log):
    sim.env.inject_error("POST", f"/channels/{log.id}/messages", status=503, times=1)
    match = await backroom.seat(sim.alice, sim.bob)
    await void(sim, admin, match)
    assert match.name in text(sim.public(log)[-1])


async def test_a_players_results_and_opponents_are_shown_to_the_admin(sim, backroom, admin):
    lost = await backroom.throw(sim.carol, sim.alice)
    await sim.env.advance_time(60)
    await backroom.throw(sim.alice, sim.bob)
    won = await backroom.throw(sim.alice, sim.bob)
    record = await look_into(sim, admin, sim.alice)
    assert record.flags.ephemeral
    facts = (f"Won {won.name} against Bob", f"Lost {lost.name} against Carol")
    facts += ("Against **Bob**: won 2, lost 0", "Against **Carol**: won 0, lost 1")
    positions = [text(record).index(fact) for fact in facts]
    assert positions == sorted(positions)
    assert enabled(await look_into(sim, admin, admin)) == ["Bar from standings"]
    both = await admin.slash(sim.channel, "server", player=sim.bob, void=won.name)
    assert "not both" in said(both)


async def test_a_bar_takes_a_player_off_every_board_until_it_is_lifted(sim, backroom, admin, log):
    await backroom.throw(sim.alice, sim.bob)
    await backroom.throw(sim.alice, sim.carol)
    await backroom.throw(sim.carol, sim.bob)
    before = await sim.leaderboard()
    record, stale = [await look_into(sim, admin, sim.alice) for _ in range(2)]
    record = answer(await admin.click(record, label="Bar from standings"))
    await admin.click(stale, label="Bar from standings")
    await sim.restart()
    for options in ({}, {"by": "rating"}, {"by": "wins", "period": "this month"}):
        assert ranking(await sim.leaderboard(**options)) == [("1", "Carol"), ("2", "Bob")]
    assert ("1", "Alice") not in ranking(
        text(answer(await sim.alice.slash(sim.channel, "leaderboard")))
    )
    profile = text(answer(await sim.alice.slash(sim.channel, "profile")))
    assert "Barred" in profile
    assert "rank" not in profile
    await admin.click(record, label="Lift the bar")
    assert await sim.leaderboard() == before
    assert [line.content for line in log.history()] == [
        f"{admin.mention} barred {sim.alice.mention} from the standings.",
        f"{admin.mention} lifted the bar on {sim.alice.mention}.",
    ]


async def test_a_bar_is_exported_erased_and_purged(sim, backroom, admin):
    await backroom.throw(sim.alice, sim.bob)
    stale = await look_into(sim, admin, sim.alice)
    for player in (sim.alice, sim.bob):
        await admin.click(await look_into(sim, admin, player), label="Bar from standings")
    with sim.as_bot():
        exported = json.loads(await anext(sim.host.privacy.export(sim.alice.id)))
        await sim.host.privacy.erase(sim.alice.id)
    assert "no results" in said(await admin.click(stale, label="Bar from standings"))
    assert [bar["guild_id"] for bar in exported["bars"]] == [sim.guild.id]
    assert sim.sql("SELECT user_id FROM bars") == [(sim.bob.id,)]
    await sim.remove_bot()
    await sim.env.advance_time(31 * DAY)
    assert sim.sql("SELECT * FROM bars") == []


async def test_all_of_a_players_results_go_in_one_step_and_through_a_restart(
    sim, backroom, admin, log, monkeypatch
):
    monkeypatch.setattr("host.admin.moderation.VOIDS_A_BATCH", 2)
    monkeypatch.setattr("host.admin.moderation.BATCH_PAUSE", 60)
    for loser in (sim.bob, sim.bob, sim.carol):
        await backroom.throw(sim.alice, loser)
    await backroom.throw(sim.carol, sim.bob)
    running = await backroom.seat(sim.bob, sim.alice)
    asked = answer(
        await admin.click(await look_into(sim, admin, sim.alice), label="Void all results")
    )
    assert "all 4 matches" in text(asked)
    afterwards = await backroom.seat(sim.alice, sim.carol)
    await admin.click(asked, label="Void them all")
    assert "Alice" in await sim.leaderboard()
    await sim.crash()
    await sim.env.advance_time(70)
    board = await sim.leaderboard(by="rating")
    assert ranking(board) == [("1", "Carol"), ("2", "Bob")]
    assert "**1553?**" in board
    assert [(await sim.match(each)).running for each in (running, afterwards)] == [False, True]
    (line,) = log.history()
    assert line.content == f"{admin.mention} voided all 4 matches of {sim.alice.mention}."
    assert (await upkeep.check(sim.path, GAMES)).problems == []


async def test_every_step_needs_manage_server_at_the_time(sim, backroom, admin):
    match = await backroom.throw(sim.alice, sim.bob)
    record, other = [await look_into(sim, admin, sim.alice) for _ in range(2)]
    steps = [
        (record, "Bar from standings"),
        (record, "Void all results"),
        (answer(await admin.click(other, label="Void all results")), "Void them all"),
        (answer(await admin.slash(sim.channel, "server", void=match.name)), "Void the match"),
        (answer(await admin.slash(sim.channel, "server")), "Threads: off"),
    ]
    sim.guild.remove_member(admin)
    admin = sim.guild.add_member(admin.user)  # back, with no role
    for message, label in steps:
        assert "Manage Server" in said(await admin.click(message, label=label))
    assert "Alice" in await sim.leaderboard()


@pytest.mark.parametrize("begun_here", [True, False])
async def test_a_daily_attempt_is_void_on_the_admins_own_server(
    hasty_computers, sim, admin, begun_here
):
    other = sim.env.create_guild("Other")
    visits = [
        (sim.alice, sim.channel),
        (other.add_member(sim.alice.user), other.create_text_channel("games")),
    ]
    for player, channel in visits if begun_here else visits[::-1]:
        await player.slash(channel, "jaipur daily")
    match, daily = await sim.match(), sim.host.daily
    (offered,) = await admin.autocomplete(sim.channel, "server", "void", "")
    assert offered["value"] == match.name
    await void(sim, admin, match)
    assert "already void" in said(await admin.slash(sim.channel, "server", void=match.name))
    for player, channel in visits[::-1]:  # which would put it on each board again
        await player.slash(channel, "jaipur daily")
    sim.sql("UPDATE attempts SET margin = 5")
    boards = [await daily.board(guild.id, daily.today, 10) for guild in (sim.guild, other)]
    assert [len(each) for each in boards] == [0, 1]


async def test_voiding_all_takes_a_players_daily_attempts_too(hasty_computers, sim, admin):
    await sim.alice.slash(sim.channel, "jaipur daily")
    record = await look_into(sim, admin, sim.alice)
    asked = answer(await admin.click(record, label="Void all results"))
    assert "voided 1 match" in said(await admin.click(asked, label="Void them all"))
    sim.sql("UPDATE attempts SET margin = 5")
    assert await sim.host.daily.board(sim.guild.id, sim.host.daily.today, 10) == []
