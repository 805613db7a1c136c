"""A newcomer's first minute, and the way on from a dead end."""

import re

import discord
import pytest

from cogs.core.controls import Control
from tests.backstage import forge
from tests.sim import alts, answer, buttons, said, text

WAYS_IN = ["Find a game", "Today's deal", "Learn", "Leaderboard"]


@pytest.fixture
async def added(sim):
    """Add the bot to a server whose system channel is this one. Gives what it then holds."""

    async def add(channel):
        sim.env.backend.edit_guild(sim.guild.id, {"system_channel_id": channel and channel.id})
        await sim.env.settle()
        await sim.dispatch("guild_join", sim.bots[-1].get_guild(sim.guild.id))
        return sim.public(channel)

    return add


async def test_help_is_buttons_and_each_command_in_a_topic_can_be_tapped(sim):
    await sim.restart()  # the ids must be known without a sync too
    ids = {each["name"]: each["id"] for each in sim.env.backend.commands[None].values()}
    front = answer(await sim.alice.user.slash("help"))
    assert list(buttons(front))[:4] == WAYS_IN
    assert "/" not in text(front)
    for topic in list(buttons(front))[4:]:
        page = said(await sim.alice.user.click(front, label=topic))
        mentions = re.findall(r"</(\w+)[ \w]*:(\d+)>", page)
        assert "`" not in page
        assert mentions == [(name, str(ids[name])) for name, _ in mentions] != []


async def test_the_welcome_is_posted_once_and_silently_and_leads_on_in_one_tap(sim, added):
    (welcome,) = await added(sim.channel)
    assert welcome.flags.silent
    await sim.restart()
    assert len(sim.public()) == 1
    assert alts(answer(await sim.carol.click(welcome, label="Learn")))
    await sim.alice.click(welcome, label="Find a game")
    await sim.bob.click(sim.public()[-1], label="Accept")
    assert (await sim.match()).running


async def test_there_is_no_welcome_where_the_bot_may_not_post(sim, added):
    muted = {sim.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    before = len(sim.env.http_requests)
    await added(sim.guild.create_text_channel("news", overwrites=muted))
    await added(None)
    assert sim.calls(before) == []


@pytest.mark.parametrize(
    ("command", "options"),
    [("jaipur challenge", {}), ("jodhpur race", {}), ("tournament create", {"name": "Cup"})],
)
async def test_a_command_that_needs_a_server_shows_the_way_to_one(sim, command, options):
    assert "any server that I am in" in said(await sim.alice.user.slash(command, **options))
    await sim.resign(sim.alice, await sim.challenge())
    way = answer(await sim.alice.user.slash(command, **options))
    assert f"<#{sim.channel.id}>" in text(way)
    assert alts(answer(await sim.alice.user.click(way, label="Learn")))


async def press(sim, actor, message, custom_id):
    stored = sim.env.backend.get_message(message.channel.id, message.id)
    await forge(actor, stored, {"custom_id": str(custom_id), "component_type": 2})


async def test_an_unknown_button_changes_nothing_and_shows_the_hand_or_table(sim):
    mover, _, match = await sim.turn(await sim.challenge())
    for player, pictures in ((mover, 2), (sim.carol, 1)):
        await press(sim, player, sim.table(match), Control.on(match, "jaipur.gone"))
        note, shown = sim.private(player)
        assert "out of date, so nothing changed" in text(note)
        assert len(alts(shown)) == pictures
    await press(sim, sim.carol, sim.table(match), "not ours")
    assert "nothing changed. </matches:" in text(sim.private(sim.carol)[-1])


async def test_so_does_a_known_button_with_an_unknown_argument(sim):
    mover, _, match = await sim.turn(await sim.challenge())
    await press(sim, mover.user, sim.hand(mover, match), Control.on(match, "jaipur.play", "zz-qq"))
    *_, note, hand = mover.user.dm_channel.history(viewer=mover.user)
    assert "out of date, so nothing changed" in text(note)
    assert hand.id == sim.hand(mover, match).id
    assert (await sim.match()).turn == 0


async def test_the_way_to_a_server_is_never_a_deleted_channel(sim):
    gone = sim.guild.create_text_channel("gone")
    await sim.env.settle()
    for channel in (sim.channel, gone):
        await sim.resign(sim.alice, await sim.challenge(channel=channel))
    sim.env.backend.delete_channel(gone.id)
    await sim.env.settle()
    assert f"<#{sim.channel.id}>" in said(await sim.alice.user.slash("jaipur challenge"))


async def test_standings_in_the_dm_of_someone_in_no_tournament_show_the_way(sim):
    await sim.admin().slash(sim.channel, "tournament create", name="Cup")
    assert "any server that I am in" in said(await sim.alice.user.slash("tournament standings"))


async def test_the_text_board_has_no_emoji_outside_a_match_either(sim):
    await sim.admin().slash(sim.channel, "tournament create", name="Cup")
    await sim.prefer(sim.alice, "Text board: off")
    for command in ("help", "tournament standings"):
        shown = said(await sim.alice.slash(sim.channel, command))
        assert not re.search("[\U0001f000-\U0001faff]", shown)
