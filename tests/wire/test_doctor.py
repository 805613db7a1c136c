"""`jaipur-bot doctor` against the stand-in."""

import asyncio
import time
from types import SimpleNamespace

import pytest
from discord.http import Route

from bot import GAMES, create_bot
from cli.main import run
from tests.standin import BOT_TOKEN, INVITED, Keeping, Permission, Refusal, payloads
from tests.standin.model import snowflake


@pytest.fixture(autouse=True)
def application(discord):
    """As the bot leaves it after its first start."""
    install = {"scopes": ["bot", "applications.commands"], "permissions": str(INVITED.value)}
    discord.world.application["integration_types_config"]["0"] = {"oauth2_install_params": install}
    return discord.world.application


@pytest.fixture
async def doctor(discord, tmp_path, monkeypatch, capsys, translated_once):
    """Runs the command on a bot whose commands are synced, and gives its lines by verdict."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", BOT_TOKEN)
    monkeypatch.setenv("DISCORD_API_URL", discord.url)
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr("cli.main.set_up_logging", lambda *_: None)  # pytest's handlers stay
    discord.world.commands = await create_bot().command_payloads()

    async def examine(*arguments):
        status = await asyncio.to_thread(run, create_bot, GAMES, ["doctor", *map(str, arguments)])
        output = capsys.readouterr().out
        assert BOT_TOKEN not in output
        lines = {"ok": {}, "FAIL": {}}
        for verdict, name, finding in (line.split(maxsplit=2) for line in output.splitlines()):
            lines.get(verdict, {})[name] = finding
        assert status == (1 if lines["FAIL"] else 0)
        return lines["ok"], lines["FAIL"]

    return examine


async def test_sound_bot_passes_and_leaves_nothing(doctor, discord, channels, tmp_path):
    world, channel, seen = discord.world, channels[0], []
    world.permit(channel, INVITED | Permission.CREATE_THREADS)
    world.watchers[channel.id].append(lambda message: seen.append(message.pictures))
    passed, failed = await doctor(f"https://discord.com/channels/{channel.guild}/{channel.id}")
    assert (len(passed), failed) == (11, {})
    posted, edited, _ = seen
    assert posted[0] != edited[0] and posted[1] == edited[1]
    assert not any(each.messages for each in world.channels.values())
    assert [thread.archived for thread in world.threads(channel)] == [True]
    assert world.gateway.identifies == 0
    assert list(tmp_path.iterdir()) == []


async def test_wrong_token_ends_the_checks(doctor, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "wrong")
    passed, failed = await doctor()
    assert passed == {}
    assert "Reset Token" in failed["Token"]


async def test_each_fault_is_named_with_its_cure(doctor, discord, channels, monkeypatch):
    discord.world.application = payloads.application()
    discord.world.permit(channels[0], INVITED ^ Permission.ATTACH)
    discord.world.gateway.identifies = 1000
    next(each for each in discord.world.commands if each["name"] == "jaipur")["options"].pop()
    slow = SimpleNamespace(time=lambda: time.time() - 300)
    monkeypatch.setattr("cli.doctor.application.time", slow)
    _, failed = await doctor(channels[0].id)
    assert "wait 24.0 hours" in failed["Gateway"]
    assert "bot scope" in failed["Install"]
    assert ": jaipur. Restart" in failed["Commands"]
    assert "behind" in failed["Clock"]
    assert "Attach Files" in failed["Permissions"]


async def test_refused_edit_fails_and_is_still_cleared_up(doctor, discord, channels):
    edit = "PATCH /channels/{channel}/messages/{message}"
    discord.faults.refusing[edit] = Refusal(400, 12345, "A new kind of refusal")
    passed, failed = await doctor(f"<#{channels[0].id}>")
    assert list(failed) == ["Move"]
    assert "12345" in failed["Move"]
    assert "Not tried" in passed["Thread"]
    assert not channels[0].messages


@pytest.mark.parametrize("keeping", [Keeping.REFUSED, Keeping.LOST])
async def test_a_picture_that_is_not_kept_is_reported(doctor, discord, channels, keeping):
    discord.faults.keeping = keeping
    _, failed = await doctor(channels[0].id)
    assert list(failed) == ["Move"] and "would not keep a picture" in failed["Move"]


async def test_id_of_no_channel_is_explained(doctor):
    _, failed = await doctor(snowflake())
    assert "Copy Channel ID" in failed["Permissions"]


async def test_a_private_bot_needs_no_install_link(doctor, application):
    application |= {"integration_types_config": {"0": {}}, "install_params": None}
    passed, failed = await doctor()
    assert "invite link" in passed["Install"] and not failed


async def test_unticked_guild_install_is_named(doctor, application):
    del application["integration_types_config"]["0"]
    assert "Tick Guild Install" in (await doctor())[1]["Install"]


async def test_a_gateway_that_is_silent_or_refuses_fails(doctor, discord, monkeypatch):
    monkeypatch.setattr("cli.doctor.application.HELLO_SECONDS", 0.05)
    async with discord.world.gateway.outage():
        assert "WebSocket" in (await doctor())[1]["Gateway"]
    discord.world.gateway.url += "/nowhere"
    assert "WebSocket" in (await doctor())[1]["Gateway"]


async def test_commands_are_compared_in_where_and_by_whom_they_may_be_used(doctor, discord):
    commands = {each["name"]: each for each in discord.world.commands}
    commands["server"]["default_member_permissions"] = "32"
    commands["matches"]["contexts"].reverse()
    assert (await doctor())[1] == {}
    commands["server"]["default_member_permissions"] = None
    commands["matches"]["contexts"] = [0]
    commands["help"]["integration_types"] = [0, 1]
    commands["privacy"]["nsfw"] = True
    commands["replay"]["options"][0]["max_length"] = 3
    assert ": help, matches, privacy, replay, server." in (await doctor())[1]["Commands"]


async def test_a_discord_that_does_not_answer_is_given_up_on(doctor, monkeypatch):
    monkeypatch.setattr("cli.doctor.checklist.PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr("cli.network.log_in", lambda *_: asyncio.Event().wait())
    assert list((await doctor())[1]) == ["Token"]
