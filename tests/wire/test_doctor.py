"""`jaipur-bot doctor` against the stand-in."""

import asyncio
import time
from types import SimpleNamespace

import pytest
from discord import Permissions
from discord.http import Route

from bot import GAMES, create_bot
from cli.doctor.expected import expected_of
from cli.main import run
from tests.standin import BOT_TOKEN, payloads
from tests.standin.model import Channel, Refusal, snowflake
from tests.standin.routes import Routes

NEEDED = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
THREADS = Permissions(create_public_threads=True)


@pytest.fixture(autouse=True)
def service(monkeypatch):
    """The routes that only the doctor uses, and what they answer."""
    params = {"scopes": ["bot", "applications.commands"], "permissions": str(NEEDED.value)}
    app = {"integration_types_config": {"0": {"oauth2_install_params": params}}}
    state = SimpleNamespace(app=app, install=params, granted=NEEDED, archived=[], refusing=None)
    usual = Routes.table

    def table(routes):
        channels = routes._world.channels

        def guild(call):
            id_ = call.path["guild"]
            everyone = {"id": id_, "name": "@everyone", "permissions": str(state.granted.value)}
            return {"id": id_, "name": "Bazaar", "owner_id": "1", "roles": [everyone]}

        def thread(id_):
            times = {"auto_archive_duration": 60, "archive_timestamp": "2020-01-01T00:00:00+00:00"}
            ids = {"id": id_, "guild_id": channels[id_].guild, "parent_id": 1, "owner_id": 1}
            counts = {"message_count": 0, "member_count": 1}
            metadata = times | {"archived": False}
            return ids | counts | {"type": 11, "name": "thread", "thread_metadata": metadata}

        def open_thread(call):
            id_ = int(call.path["message"])
            channels[id_] = Channel(guild=channels[int(call.path["channel"])].guild, id=id_)
            return thread(id_)

        def archive(call):
            state.archived.append(call.body["archived"])
            return thread(int(call.path["channel"]))

        def edit(call):
            if state.refusing:
                raise state.refusing
            return handlers[f"PATCH {message}"](call)

        handlers, message = usual(routes), "/channels/{channel}/messages/{message}"
        return handlers | {
            "GET /oauth2/applications/@me": lambda _: payloads.application() | state.app,
            "GET /guilds/{guild}": guild,
            "GET /guilds/{guild}/members/{user}": lambda _: payloads.member(payloads.BOT_ID),
            f"POST {message}/threads": open_thread,
            f"PATCH {message}": edit,
            "PATCH /channels/{channel}": archive,
        }

    monkeypatch.setattr(Routes, "table", table)
    return state


@pytest.fixture
async def doctor(discord, tmp_path, monkeypatch, capsys):
    """Runs the command on a bot whose commands are synced, and gives its lines by verdict."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", BOT_TOKEN)
    monkeypatch.setenv("DISCORD_API_URL", discord.url)
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr("cli.main.set_up_logging", lambda *_: None)  # pytest's handlers stay
    discord.world.commands = (await expected_of(create_bot())).commands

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


async def test_sound_bot_passes_and_leaves_nothing(doctor, discord, channels, service, tmp_path):
    service.granted = NEEDED | THREADS
    channel, seen = channels[0], []
    discord.world.watchers[channel.id].append(lambda message: seen.append(message.text))
    passed, failed = await doctor(f"https://discord.com/channels/{channel.guild}/{channel.id}")
    assert (len(passed), failed) == (10, {})
    posted, edited, _ = seen
    assert posted != edited
    assert not any(each.messages for each in discord.world.channels.values())
    assert service.archived == [True]
    assert not discord.world.gateway.connected.is_set()
    assert list(tmp_path.iterdir()) == []


async def test_wrong_token_ends_the_checks(doctor, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "wrong")
    passed, failed = await doctor()
    assert passed == {}
    assert "Reset Token" in failed["Token"]


async def test_each_fault_is_named_with_its_cure(doctor, discord, channels, service, monkeypatch):
    service.install["scopes"] = ["applications.commands"]
    service.granted = NEEDED & ~Permissions(attach_files=True)
    next(each for each in discord.world.commands if each["name"] == "jaipur")["options"].pop()
    slow = SimpleNamespace(time=lambda: time.time() - 300)
    monkeypatch.setattr("cli.doctor.application.time", slow)
    _, failed = await doctor(channels[0].id)
    assert "bot scope" in failed["Install"]
    assert ": jaipur. Restart" in failed["Commands"]
    assert "behind" in failed["Clock"]
    assert "Attach Files" in failed["Permissions"]


async def test_refused_edit_fails_and_is_still_cleared_up(doctor, channels, service):
    service.refusing = Refusal(400, 12345, "A new kind of refusal")
    passed, failed = await doctor(f"<#{channels[0].id}>")
    assert list(failed) == ["Move"]
    assert "12345" in failed["Move"]
    assert "Not tried" in passed["Thread"]
    assert not channels[0].messages


async def test_id_of_no_channel_is_explained(doctor):
    _, failed = await doctor(snowflake())
    assert "Copy Channel ID" in failed["Permissions"]


async def test_a_private_bot_needs_no_install_link(doctor, service):
    service.app = {"integration_types_config": {"0": {}}, "install_params": None}
    passed, failed = await doctor()
    assert "invite link" in passed["Install"] and not failed


async def test_a_discord_that_does_not_answer_is_given_up_on(doctor, monkeypatch):
    monkeypatch.setattr("cli.doctor.checklist.PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr("cli.network.log_in", lambda *_: asyncio.Event().wait())
    assert list((await doctor())[1]) == ["Token"]
