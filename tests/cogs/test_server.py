import pytest
import simcord

from host import Pace
from tests import pseudo
from tests.sim import alts, answer, buttons, menu, said, text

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
    assert "**Bob** · **1553?**" in await sim.leaderboard(by="rating")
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
    assert "server" not in sim.alice.user.available_commands()


async def test_play_goes_on_and_the_panel_is_true_once_the_only_channel_is_deleted(sim):
    admin, settings = await panel(sim)
    only = sim.guild.create_text_channel("only")
    await admin.select(settings, [only], custom_id=menu(settings, "channel").custom_id)
    sim.env.backend.delete_channel(only.id)
    await sim.env.settle()
    assert (await sim.challenge()).running
    settings = answer(await admin.slash(sim.channel, "server"))
    assert menu(settings, "Any channel").default_values == []
    assert only.mention not in text(settings)


async def choose_role(sim, **fields):
    admin, settings = await panel(sim)
    role = sim.guild.create_role("Traders", **fields)
    chosen = await admin.select(settings, [role], custom_id=menu(settings, "role").custom_id)
    return role, text(answer(chosen))


async def test_open_challenges_mention_the_role_at_most_once_in_ten_minutes(sim):
    role, shown = await choose_role(sim, mentionable=True)
    assert "⚠️" not in shown

    async def notifies(player, **options):
        since = len(sim.env.http_requests)
        invitation = answer(await player.slash(sim.channel, "jaipur challenge", **options))
        sent = sim.env.http_requests[since].json["data"]
        allowed = sent["allowed_mentions"].get("roles", []) == [role.id]
        assert allowed == (role.mention in sent["content"])
        if "Withdraw" in buttons(invitation):
            await player.click(invitation, label="Withdraw")
        return allowed

    assert not await notifies(sim.alice, opponent=sim.bob)
    assert await notifies(sim.alice)
    await sim.restart(down=9 * 60)
    assert not await notifies(sim.bob)
    await sim.env.advance_time(61)
    assert await notifies(sim.bob)
    await sim.env.advance_time(601)
    sim.env.backend.delete_role(sim.guild.id, role.id)
    await sim.env.settle()
    assert not await notifies(sim.carol)


async def test_the_panel_warns_of_a_role_that_a_mention_would_not_notify(sim):
    _, shown = await choose_role(sim, mentionable=False)
    assert "Allow anyone to @mention this role" in shown
    admin, settings = await panel(sim)
    roles = menu(settings, "role").custom_id
    everyone = await admin.select(settings, [sim.guild.default_role], custom_id=roles)
    assert "never mention everyone" in said(everyone)
    assert "⚠️" not in text(answer(await admin.select(settings, [], custom_id=roles)))
    assert sim.sql("SELECT role_id FROM servers") == [(None,)]


async def test_a_slow_default_holds_for_races_too(sim):
    admin, settings = await panel(sim)
    await sim.pick(admin, settings, "pace", ["Pace: slow"])
    assert "3 days a turn" in text(answer(await sim.alice.slash(sim.channel, "jodhpur race")))


async def test_shared_messages_take_the_servers_language_and_private_ones_do_not(
    sim, backroom, tmp_path, monkeypatch
):
    pseudo.install(tmp_path, monkeypatch)
    admin, settings = await panel(sim)
    log = sim.guild.create_text_channel("log")
    await admin.select(settings, [log], custom_id=menu(settings, "log").custom_id)
    await admin.select(settings, [pseudo.PSEUDO], custom_id=menu(settings, "Language").custom_id)
    await backroom.throw(sim.alice, sim.bob)
    record = answer(await admin.slash(sim.channel, "server", player=sim.alice))
    await admin.click(record, label="Bar from standings")
    (match,) = sim.sql("SELECT name FROM matches")[0]
    await sim.bob.slash(sim.channel, "leaderboard", period="this month")
    await sim.bob.slash(sim.channel, "profile", player=sim.carol)
    shown = [*sim.public()[-2:], *log.history()]
    words = " ".join(each for message in shown for each in (text(message), *alts(message)))
    starts = ("/jaipur challenge", "/jodhpur race")
    assert pseudo.english_in(words, "Alice", "Bob", "Carol", "Jaipur", match, *starts) == []
