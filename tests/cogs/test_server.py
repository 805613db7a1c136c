import pytest
import simcord

from host import Pace
from tests.sim import answer, menu, said, text

DAY = 24 * 3600


async def panel(sim):
    admin = sim.admin()
    return admin, answer(await admin.slash(sim.channel, "server"))


async def test_only_those_with_manage_server_get_in(sim):
    with pytest.raises(simcord.SetupError, match="not visible"):
        await sim.alice.slash(sim.channel, "server")
    commands = await sim.bots[-1].tree.fetch_commands()
    server = next(command for command in commands if command.name == "server")
    sim.guild.set_command_permissions(server, {sim.alice: True})
    assert "Manage Server" in said(await sim.alice.slash(sim.channel, "server"))


async def test_matches_start_only_in_the_chosen_channels_at_the_default_pace(sim):
    admin, settings = await panel(sim)
    elsewhere = sim.guild.create_text_channel("elsewhere")
    await admin.select(settings, [elsewhere], custom_id=menu(settings, "channel").custom_id)
    await admin.select(settings, ["live"], custom_id=menu(settings, "pace").custom_id)
    await sim.restart()
    for command in ("jaipur challenge", "jaipur practice"):
        assert elsewhere.mention in said(await sim.alice.slash(sim.channel, command))
    assert (await sim.challenge(channel=elsewhere)).terms.pace is Pace.LIVE
    assert (await sim.challenge(channel=elsewhere, pace="relaxed")).terms.pace is Pace.RELAXED
    await admin.select(settings, [], custom_id=menu(settings, "channel").custom_id)
    assert (await sim.challenge()).running


async def test_a_thread_per_match_and_in_place_where_none_can_be_made(sim, threads_allowed):
    await sim.challenge(sim.carol)
    assert sim.channel.threads == []
    admin, settings = await panel(sim)
    await admin.click(settings, label="Threads: off")
    match = await sim.challenge()
    (thread,) = sim.channel.threads
    assert match.name in thread.name
    await sim.tap_turn()
    assert "took" in text(sim.table(match, thread)) or "sold" in text(sim.table(match, thread))
    sim.env.inject_error("POST", "*/threads", status=400, code=160006)
    assert sim.table(await sim.challenge())
    assert len(sim.channel.threads) == 1


async def test_voiding_takes_a_match_out_of_the_standings(sim):
    voided = await sim.win(sim.alice, sim.bob)
    await sim.win(sim.bob, sim.carol)
    running = await sim.challenge()
    admin = sim.admin()
    offered = await admin.autocomplete(sim.channel, "server", "void", voided.name)
    assert [choice["value"] for choice in offered] == [voided.name]
    for match in (voided, running):
        asked = await admin.slash(sim.channel, "server", void=match.name)
        await admin.click(answer(asked), label="Void the match")
        assert "voided" in text(sim.table(match))
    assert "Alice" not in await sim.leaderboard()
    assert "**Bob** · **1553?**\n-# won 1 of 1" in await sim.leaderboard(by="rating")
    assert "no such match" in said(await admin.slash(sim.channel, "server", void="no-such"))


async def test_a_server_is_forgotten_30_days_after_the_bot_leaves_it(sim):
    await sim.win(sim.alice, sim.bob)
    await sim.remove_bot()
    await sim.restart(down=29 * DAY)
    assert sim.sql("SELECT * FROM standings")
    await sim.env.advance_time(DAY + 60)
    for table in ("servers", "matches", "seats", "moves", "posts", "results", "standings"):
        assert sim.sql(f"SELECT * FROM {table}") == []


async def test_a_match_goes_on_in_dms_after_the_bot_is_removed(sim):
    await sim.challenge()
    await sim.remove_bot()
    await sim.tap_turn()
    await sim.tap_turn()
    assert (await sim.match()).turn == 2


async def test_a_rematch_from_a_dm_keeps_to_the_servers_channels(sim):
    match = await sim.resign(sim.alice, await sim.challenge())
    admin, settings = await panel(sim)
    elsewhere = sim.guild.create_text_channel("elsewhere")
    await admin.select(settings, [elsewhere], custom_id=menu(settings, "channel").custom_id)
    hand = sim.hand(sim.bob, match)
    assert elsewhere.mention in said(await sim.bob.user.click(hand, label="Rematch"))
    await sim.remove_bot()
    assert "no longer post" in said(await sim.bob.user.click(hand, label="Rematch"))


async def test_a_servers_own_commands_are_not_offered_in_dms(sim):
    assert {"leaderboard", "profile", "server"}.isdisjoint(sim.alice.user.available_commands())


async def test_the_log_channel_gets_a_line_that_pings_nobody_and_may_refuse_it(sim):
    admin, settings = await panel(sim)
    log = sim.guild.create_text_channel("log")
    await admin.select(settings, [log], custom_id=menu(settings, "log").custom_id)

    async def void():
        asked = await admin.slash(sim.channel, "server", void=(await sim.challenge()).name)
        return await admin.click(answer(asked), label="Void the match")

    await void()
    (line,) = log.history()
    assert line.content.startswith(f"{admin.mention} voided")
    (sent,) = (call for call in sim.calls() if call.path == f"/channels/{log.id}/messages")
    assert sent.json["allowed_mentions"] == {"parse": []}
    sim.refuse("POST", f"/channels/{log.id}/messages", 403, 50013)
    assert "could not post it" in said(await void())
    assert not (await sim.match()).running
