"""Starting and stopping `python bot.py`."""

import asyncio
import signal
import stat
from pathlib import Path

import pytest

from tests.marks import posix_only
from tests.standin import StandIn
from tests.wire.audit import eventually, wrong_moves
from tests.wire.players import Duel
from tests.wire.process import BotProcess

pytestmark = posix_only


@pytest.fixture
def script() -> Path:
    return Path(__file__).with_name("patient_bot.py")


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_signal_lets_the_move_in_hand_be_shown(
    discord: StandIn, bot: BotProcess, duels: list[Duel], how: signal.Signals
) -> None:
    await eventually(lambda: all(duel.in_step for duel in duels))
    duel = duels[0]
    discord.faults.stuck.add(duel.channel.id)
    await asyncio.wait_for(duel.play(3), 60)
    stopped = asyncio.create_task(bot.stop(how))
    await eventually(lambda: "Stopping" in bot.log)
    discord.faults.stuck.clear()
    assert await stopped == 0
    await eventually(lambda: duel.in_step)
    assert wrong_moves(bot.database, duels) == []
    assert "Traceback" not in bot.log


async def test_second_process_is_refused_but_backup_and_check_are_not(
    discord: StandIn, bot: BotProcess, duels: list[Duel], tmp_path: Path
) -> None:
    second = BotProcess(discord, tmp_path)
    assert await second.run() == 2
    assert "in use by another" in second.log

    assert await second.run("backup", "copy.db") == 0
    assert wrong_moves(tmp_path / "copy.db", duels) == []
    assert stat.S_IMODE((tmp_path / "copy.db").stat().st_mode) == 0o600
    assert await second.run("check") == 0
    assert "3 matches replayed" in second.log


@pytest.mark.parametrize(
    ("setting", "value"),
    [("DISCORD_TOKEN", ""), ("DISCORD_TOKEN", "wrong"), ("DATABASE_PATH", "notes.txt")],
)
async def test_setting_that_cannot_work_gets_one_line(
    discord: StandIn, tmp_path: Path, setting: str, value: str
) -> None:
    (tmp_path / "notes.txt").write_text("This is no database. " * 100)
    bot = BotProcess(discord, tmp_path, **{setting: value})
    assert await bot.run() != 0
    (line,) = bot.log.splitlines()
    assert line.count(setting) == 1


async def test_the_gateway_is_asked_for_once(discord: StandIn, bot: BotProcess) -> None:
    assert discord.counted["GET /gateway/bot"] == 1


async def test_a_ban_is_named_and_waited_out(discord: StandIn, tmp_path: Path) -> None:
    discord.faults.banned_for = 1
    bot = BotProcess(discord, tmp_path)
    await bot.launch()
    try:
        await eventually(lambda: "has banned this address" in bot.log)
        discord.faults.banned_for = 0
        await eventually(discord.world.gateway.connected.is_set)
    finally:
        await bot.stop(signal.SIGKILL)
    assert "Check" not in bot.log and "ERROR" not in bot.log


async def test_unreachable_discord_gets_one_line(tmp_path: Path) -> None:
    async with StandIn() as gone:
        bot = BotProcess(gone, tmp_path)
    assert await bot.run() == 1
    (line,) = bot.log.splitlines()
    assert "DISCORD_API_URL" in line
