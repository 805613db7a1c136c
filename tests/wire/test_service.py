"""What Discord's documentation promises of threads, permissions and resumed sessions."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from discord import Client, Intents
from discord.http import Route

from cogs.app.application import set_install_defaults
from cogs.app.router import LATE_SECONDS
from tests.standin import BOT_TOKEN, INVITED, Channel, Permission, StandIn
from tests.wire.audit import eventually
from tests.wire.inline import InlineBot, inline_bot  # noqa: F401
from tests.wire.players import Duel

ADMIN, PLAYER = 1, 2
GUILD, USER = "01"
NEW = {"scopes": ["applications.commands"], "permissions": "0"}
OURS = (["bot", "applications.commands"], INVITED)


def has_table(channel: Channel) -> bool:
    return any(each.attachments and not each.only_for for each in channel.messages.values())


async def test_two_matches_in_a_channel_both_get_threads_under_the_long_bucket(
    discord: StandIn, channels: list[Channel], bot: InlineBot
) -> None:
    world, channel = discord.world, channels[0]
    world.permit(channel, INVITED | Permission.CREATE_THREADS)
    asked = world.slash(ADMIN, channel, "server")
    await eventually(lambda: asked.original and asked.original.controls)
    panel = asked.replies[0]
    (switch,) = (each for each in panel.controls if "server.threads" in each["custom_id"])
    world.press(ADMIN, panel, switch)
    await eventually(lambda: switch not in panel.controls)

    for count in (1, 2):
        await asyncio.wait_for(Duel(world, channel).play(0), 60)
        await eventually(lambda n=count: sum(map(has_table, world.threads(channel))) == n)
    assert not has_table(channel)


async def test_commands_that_timed_out_before_a_resume_replayed_them_open_no_match(
    discord: StandIn, channels: list[Channel], bot: InlineBot
) -> None:
    world = discord.world
    async with world.gateway.outage():
        for _ in range(3):
            world.slash(PLAYER, channels[0], "jaipur practice", level="easy")
        await asyncio.sleep(LATE_SECONDS + 0.1)
        usual, discord.routes.acknowledge_seconds = discord.routes.acknowledge_seconds, 0
    await eventually(lambda: discord.refusals[404, 10062] == 3)
    discord.routes.acknowledge_seconds = usual
    world.slash(PLAYER, channels[1], "jaipur practice", level="easy")
    await eventually(lambda: any(each.attachments for each in channels[1].messages.values()))
    with closing(sqlite3.connect(bot.database)) as db:
        assert db.execute("SELECT status FROM matches").fetchall() == [("running",)]
    assert not channels[0].messages


async def test_a_command_that_a_quick_resume_replays_is_answered(
    discord: StandIn, channels: list[Channel], bot: InlineBot
) -> None:
    async with discord.world.gateway.outage():
        asked = discord.world.slash(PLAYER, channels[0], "help")
    await eventually(asked.acknowledged.is_set)


async def test_a_missing_permission_is_named_and_goods_are_suggested(
    discord: StandIn, channels: list[Channel], bot: InlineBot
) -> None:
    world, (bare, usual, _) = discord.world, channels
    world.permit(bare, INVITED ^ Permission.ATTACH)
    refused = world.slash(PLAYER, bare, "jaipur challenge")
    await eventually(lambda: any("Attach Files" in each.text for each in refused.replies))

    duel = Duel(world, usual)
    await asyncio.wait_for(duel.play(2), 60)
    await eventually(duel.offers)
    moves = [each.move.replace("camels", "take camel").split() for each in duel.offers()]
    takes = {move[1] for move in moves if move[0] == "take"}
    typing = world.autocomplete(duel.offers()[0].user, usual, "jaipur take", "good")
    await eventually(typing.acknowledged.is_set)
    assert {choice["value"] for choice in typing.choices} == takes != set()
    assert discord.uploaded
    assert "bot" in world.application["install_params"]["scopes"]  # seen to at the start


async def test_a_command_that_the_bot_no_longer_has_is_explained(
    discord: StandIn, channels: list[Channel], bot: InlineBot
) -> None:
    await eventually(lambda: discord.world.commands)
    bot.client.tree.remove_command("leaderboard")
    asked = discord.world.slash(PLAYER, channels[0], "leaderboard")
    await eventually(lambda: any("Reload Discord" in each.text for each in asked.replies))


async def installs_after_a_start(discord: StandIn, monkeypatch, ticked: dict) -> dict:
    """The application's kinds of install, once the bot has seen to the `ticked` ones."""
    discord.world.application["integration_types_config"] = {
        kind: {"oauth2_install_params": link} for kind, link in ticked.items()
    }
    monkeypatch.setattr(Route, "BASE", discord.url)
    async with Client(intents=Intents.none()) as client:
        await client.login(BOT_TOKEN)
        await set_install_defaults(client.application)
    config = discord.world.application["integration_types_config"]
    return {
        kind: (link["scopes"], int(link["permissions"]))
        for kind, each in config.items()
        for link in each.values()
    }


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({GUILD: NEW, USER: NEW}, {GUILD: OURS, USER: (NEW["scopes"], 0)}),
        ({GUILD: NEW}, {GUILD: OURS}),
        ({GUILD: {"scopes": ["bot"], "permissions": "8"}}, {GUILD: (["bot"], 8)}),
        ({USER: NEW}, {USER: (NEW["scopes"], 0)}),
    ],
)
async def test_add_app_is_made_to_add_the_bot_and_the_hosts_choices_stay(
    discord: StandIn, monkeypatch, caplog, before: dict, after: dict
) -> None:
    assert await installs_after_a_start(discord, monkeypatch, before) == after
    assert ("Tick Guild Install" in caplog.text) == (GUILD not in before)
