"""The bot in the test's own process, which spares a test the seconds that a start costs."""

import asyncio
import logging
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot import create_bot
from cli.network import log_in_to_connect
from cli.settings import load_settings
from cogs.app.client import Client
from tests.standin import BOT_TOKEN, Channel, StandIn
from tests.wire.stage import commands_synced


@dataclass
class InlineBot:
    client: Client
    database: Path
    _caplog: pytest.LogCaptureFixture

    @property
    def log(self) -> str:
        return self._caplog.text


@pytest.fixture(name="bot")
async def inline_bot(
    discord: StandIn,
    channels: list[Channel],
    tmp_path: Path,
    monkeypatch: pytest.MonkeyPatch,
    caplog: pytest.LogCaptureFixture,
    no_fsync: None,
    translated_once: None,
) -> AsyncIterator[InlineBot]:
    """A module that imports this gets it for `bot`, in place of a process."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_PATH", str(database := tmp_path / "jaipur.db"))
    monkeypatch.setenv("DISCORD_TOKEN", BOT_TOKEN)
    monkeypatch.setenv("DISCORD_API_URL", discord.url)
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    monkeypatch.setattr("cogs.core.drawing.LONG_QUEUE", 0)  # always the quick encoding
    caplog.set_level(logging.INFO, "cogs")
    async with create_bot(settings := load_settings()) as client:
        await log_in_to_connect(client, settings)
        connection = asyncio.create_task(client.connect())
        await asyncio.wait_for(client.wait_until_ready(), 60)
        await commands_synced(discord)
        yield InlineBot(client, database, caplog)
    connection.cancel()
    await asyncio.gather(connection, return_exceptions=True)
