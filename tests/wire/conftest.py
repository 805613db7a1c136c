import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

import pytest

from tests.standin import Channel, StandIn
from tests.wire.players import Duel
from tests.wire.process import BOT, BotProcess
from tests.wire.stage import add_channels, commands_synced


@pytest.fixture
def speed() -> dict[str, float]:
    """Quicker than the benchmarks' Discord, but quick play still runs into its limits."""
    return {"latency": 0.02, "window": 0.5}


@pytest.fixture
async def discord(speed: dict[str, float]) -> AsyncIterator[StandIn]:
    async with StandIn(**speed) as stand_in:
        stand_in.routes.acknowledge_seconds = 60  # Discord's three are for the benchmarks
        yield stand_in
    assert stand_in.invalid == []


@pytest.fixture
def unhurried(monkeypatch: pytest.MonkeyPatch) -> None:
    """Or a busy machine would defer what a test expects as the first response."""
    monkeypatch.setattr("cogs.app.router.QUICK_SECONDS", 50)
    monkeypatch.setattr("cogs.app.router.LATE_SECONDS", 50)


@pytest.fixture
def channels(discord: StandIn) -> list[Channel]:
    return add_channels(discord, 3)


@pytest.fixture
def script() -> Path:
    return BOT


@pytest.fixture
async def bot(
    discord: StandIn, channels: list[Channel], tmp_path: Path, script: Path
) -> AsyncIterator[BotProcess]:
    async with BotProcess(discord, tmp_path, script, LOG_LEVEL="DEBUG") as process:
        await commands_synced(discord)
        yield process


@pytest.fixture
async def duels(discord: StandIn, channels: list[Channel], bot: BotProcess) -> list[Duel]:
    """A match of one round in each channel, two moves in."""
    started = [Duel(discord.world, channel, length="round") for channel in channels]
    async with asyncio.timeout(60):
        await asyncio.gather(*(duel.play(2) for duel in started))
    return started
