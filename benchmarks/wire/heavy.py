"""Heavy jobs on one server's 100,000 matches, while another server plays."""

import asyncio
import os
import re
import signal
import time
from pathlib import Path

from benchmarks.wire import watched
from benchmarks.wire.stage import report, stage
from tests.standin import Channel, StandIn
from tests.standin.model import snowflake
from tests.wire import seeding
from tests.wire.players import Duel
from tests.wire.process import BotProcess
from tests.wire.stage import commands_synced

MATCHES = int(os.environ.get("MATCHES", "100000"))
PAUSE_SECONDS = 0.05
JOB_SECONDS = 900


async def run() -> bool:
    async with stage(latency=0, window=0) as (discord, folder):
        old, other = (discord.world.add_channel(snowflake()) for _ in range(2))
        bot = BotProcess(discord, folder, Path(watched.__file__))
        rounds = int(MATCHES * seeding.ROUNDS_A_MATCH)
        await asyncio.to_thread(seeding.finished_rounds, bot.database, rounds, old, logs=True)
        await seeding.migrate(bot.database)
        report("database", f"{bot.database.stat().st_size / 1e6:.0f} MB")
        async with bot:
            await commands_synced(discord)
            await Duel(discord.world, other).play()  # so that every sprite is drawn
            waits: list[float] = []
            playing = asyncio.create_task(_keep_playing(discord, other, waits))
            await asyncio.sleep(10)
            report("no job", f"a move waits {max(waits) * 1000:.0f} ms at most")
            for name in watched.JOBS:
                report(name, await _job(bot, waits))
            playing.cancel()
    return True


async def _job(bot: BotProcess, waits: list[float]) -> str:
    began, done = time.monotonic(), len(_stalls(bot))
    waits.clear()
    bot.signal(signal.SIGUSR1)
    async with asyncio.timeout(JOB_SECONDS):
        while len(_stalls(bot)) == done:  # noqa: ASYNC110 (it is about another process)
            await asyncio.sleep(0.2)
    took = time.monotonic() - began
    await asyncio.sleep(1)  # for a move that is still waiting
    return (
        f"{took:.1f} s; the loop stalls {_stalls(bot)[-1] * 1000:.0f} ms, "
        f"and of {len(waits)} moves one waits {max(waits) * 1000:.0f} ms"
    )


def _stalls(bot: BotProcess) -> list[float]:
    return [float(each) for each in re.findall(r"^stalled (.*)", bot.log, re.MULTILINE)]


async def _keep_playing(discord: StandIn, channel: Channel, waits: list[float]) -> None:
    """Notes the time from each press until a player sees its move."""
    while True:
        duel = Duel(discord.world, channel)
        await duel.play(0)
        while not duel.over:
            await duel.wait(duel.offers)
            turn, press = duel.turn, duel.move()
            await duel.wait(lambda: duel.turn > turn)  # noqa: B023 (used at once)
            waits.append(press.age)
            await asyncio.sleep(PAUSE_SECONDS)
