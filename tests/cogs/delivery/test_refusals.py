"""Whatever Discord refuses, known or not, play steps down to something that works."""

import discord
import pytest
from simcord import BackendError, ChannelHandle

from host import Status
from host.match.clock import DAY
from tests.sim import alts, answer, buttons, said, text

REFUSALS = pytest.mark.parametrize(("status", "code"), [(403, 20026), (400, 200000), (418, 987654)])


def dm_path(player):
    return f"/channels/{player.user.dm_channel.id}/messages"


def refuse_pictures(watch, code):
    """SimCord's own faults go by route alone."""

    def refuse(method, path, body, files):
        if files:
            raise BackendError(403, code, "No uploads")

    watch(refuse)


def refuse_words(watch, words):
    """As AutoMod does. Gives the calls that it refuses."""
    refused = []

    def refuse(method, path, body, files):
        if words in str(body):
            refused.append(path)
            raise BackendError(400, 200000, "Blocked")

    watch(refuse)
    return refused


async def gateway_event(sim, change, *arguments):
    change(*arguments)
    await sim.env.settle()


@REFUSALS
@pytest.mark.parametrize("opening", [False, True])
async def test_a_refused_dm_is_told_once_and_not_tried_again(sim, status, code, opening):
    sim.refuse("POST", "/users/@me/channels" if opening else dm_path(sim.bob), status, code)
    match = await sim.challenge()
    since = len(sim.env.http_requests)
    await sim.skip(match, lambda m: m.turn == 4)
    assert {call.path.split("/")[2] for call in sim.calls(since)} <= {
        str(sim.channel.id),
        str(sim.alice.user.dm_channel.id),
    }
    assert (
        len([m for m in sim.public() if f"{sim.bob.id}>, I can't send you DMs" in m.content]) == 1
    )
    assert match.name in said(await sim.bob.click(sim.table(match), label="My hand"))


async def test_a_stored_dm_channel_that_is_refused_is_opened_afresh(sim):
    await sim.challenge()
    sim.sql("UPDATE players SET dm_channel_id = 12345 WHERE id = ?", sim.bob.id)
    sim.refuse("*", "/channels/12345/*", 403, 50001)
    assert sim.hand(sim.bob, await sim.challenge())
    assert len([call for call in sim.calls() if "12345" in call.path]) == 1


@pytest.mark.parametrize("code", [400001, 987654])
async def test_refused_pictures_give_way_to_the_text_board(sim, watch, code):
    refuse_pictures(watch, code)
    match = await sim.challenge()
    for board in (sim.public()[-1], sim.dms(sim.alice)[-1], sim.dms(sim.bob)[-1]):
        assert not alts(board)
        assert ("refuses my pictures" in text(board)) != ("Your move" in text(board))
    mover, _, _ = await sim.turn()
    await sim.restart()
    since = len(sim.env.http_requests)
    await sim.tap(mover.user, lambda: sim.dms(mover)[-1], sim.choose(match))
    assert (await sim.match()).turn == 1
    assert [call.method for call in sim.calls(since)] == ["PATCH", "PATCH"]
    assert "Market" in said(await mover.click(sim.public()[-1], label="My hand"))
    assert "Market" in said(await mover.slash(sim.channel, "jaipur tutorial"))


@REFUSALS
async def test_a_refused_edit_gives_way_to_a_fresh_message(sim, status, code):
    match = await sim.challenge()
    old = sim.table(match).id
    sim.refuse("PATCH", f"*/messages/{old}", status, code)
    await sim.tap_turn()
    assert sim.table(match).id != old


@REFUSALS
async def test_with_no_way_to_move_the_clock_is_held_until_there_is_one(sim, status, code):
    match = await sim.challenge(pace="live")
    sim.refuse("*", "/channels/*", status, code)
    await sim.skip(match, lambda m: m.turn == 1)
    since = len(sim.env.http_requests)
    await sim.env.advance_time(3 * DAY)
    assert len(sim.calls(since)) < 30
    assert not (await sim.match()).clock.overdue
    sim.relent()
    await sim.alice.slash(sim.channel, "jaipur board")
    await sim.env.advance_time(170)
    assert "Claim win" not in buttons(sim.table(match))
    await sim.env.advance_time(20)
    assert "Claim win" in buttons(sim.table(match))


async def test_a_race_whose_channel_is_deleted_goes_on_by_dm(sim):
    lobby = (await sim.alice.slash(sim.channel, "jodhpur race")).response
    await sim.alice.click(lobby, label="Start")
    await gateway_event(sim, sim.env.backend.delete_channel, sim.channel.id)
    notice, race = sim.dms(sim.alice)
    assert "/jodhpur board" in notice.content
    await sim.alice.user.click(race, label="Left lane")
    assert "Left" in buttons(sim.dms(sim.alice)[-1])


async def test_challenges_in_a_deleted_channel_lapse(sim):
    for _ in range(10):
        await sim.alice.slash(sim.channel, "jaipur challenge")
    elsewhere = sim.guild.create_text_channel("elsewhere")
    await gateway_event(sim, sim.env.backend.delete_channel, sim.channel.id)
    assert sim.sql("SELECT DISTINCT status FROM matches") == [(Status.EXPIRED,)]
    assert (await sim.challenge(channel=elsewhere)).running


async def test_play_goes_on_when_the_only_allowed_channel_is_deleted(sim):
    admin, only = sim.admin(), sim.guild.create_text_channel("only")
    panel = answer(await admin.slash(sim.channel, "server"))
    await admin.select(panel, [only], custom_id="server.channels:0:0:")
    await gateway_event(sim, sim.env.backend.delete_channel, only.id)
    assert (await sim.challenge()).running


async def test_commands_without_the_bot_give_the_invite_link(sim):
    await gateway_event(sim, sim.env.backend.emit, "GUILD_DELETE", {"id": str(sim.guild.id)})
    assert "oauth2/authorize" in said(await sim.alice.slash(sim.channel, "jaipur challenge"))


def thread_in(sim, kind):
    made = sim.env.backend.create_thread(sim.channel.id, "aside", sim.alice.id, type=kind.value)
    for member in (sim.alice, sim.bob):
        sim.env.backend.add_thread_member(made.id, member.id)
    return ChannelHandle(sim.env, sim.guild, made)


async def test_a_private_thread_needs_the_bot_in_it(sim):
    thread = thread_in(sim, discord.ChannelType.private_thread)
    for command in ("jaipur challenge", "jaipur practice", "jodhpur race"):
        assert "Mention" in said(await sim.alice.slash(thread, command))
    assert sim.sql("SELECT * FROM matches") == []
    await gateway_event(sim, sim.env.backend.add_thread_member, thread.id, sim.bots[-1].user.id)
    assert sim.table(await sim.challenge(channel=thread), thread)


async def test_a_rematch_from_a_dm_starts_in_a_thread_that_was_archived(sim):
    thread = thread_in(sim, discord.ChannelType.public_thread)
    match = await sim.resign(sim.alice, await sim.challenge(channel=thread))
    sim.env.backend.get_channel(thread.id).thread_metadata.archived = True
    await gateway_event(sim, sim.env.backend.edit_channel, thread.id, {})
    assert sim.bots[-1].get_channel(thread.id) is None
    for player in (sim.bob, sim.alice):
        await player.user.click(sim.hand(player, match), label="Rematch")
    assert sim.table(await sim.match(), thread)


async def test_a_lobby_that_cannot_be_shown_closes_and_its_opener_is_told(sim, watch):
    lobby = (await sim.alice.slash(sim.channel, "jodhpur race")).response
    refuse_words(watch, "Bob")
    await sim.bob.click(lobby, label="Join")
    assert ["expired" in text(each) for each in sim.public()] == [True]
    assert ["so it is closed" in text(each) for each in sim.dms(sim.alice)] == [True]


async def test_a_refused_token_is_an_outage_and_closes_nobodys_dms(sim):
    match = await sim.challenge()
    sim.refuse("*", "/channels/*", 401)
    await sim.skip(match, lambda m: m.turn == 1)
    sim.relent()
    await sim.env.advance_time(60)
    mover, _, _ = await sim.turn()
    assert "Your move" in text(sim.hand(mover, match))
    assert not any("can't send you DMs" in text(each) for each in sim.public())
