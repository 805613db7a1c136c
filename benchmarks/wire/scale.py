"""Starting with a great many open matches."""

import asyncio
import time
from itertools import pairwise
from pathlib import Path

from benchmarks.wire.stage import BARE_BOT, report, stage
from tests.standin import Channel, StandIn
from tests.wire import seeding
from tests.wire.process import BotProcess
from tests.wire.stage import add_channels, commands_synced

SIZES = (10_000, 100_000)
CHANNELS = 1000
WATCH_SECONDS = 12


async def run() -> bool:
    for size in SIZES:
        async with stage() as (discord, folder):
            channels = add_channels(discord, CHANNELS)
            bot = await _seeded(discord, folder, size, channels)
            async with bot:  # a first run, which registers the commands
                await commands_synced(discord)
                await asyncio.sleep(1)
            await _watch(f"jaipur-bot, {size:,} open matches", discord, bot, channels[0])
            if size == SIZES[-1]:
                bot = await _seeded(discord, folder / "late", size, channels, 3 * seeding.HOUR)
                await _watch("the same, after three hours down", discord, bot, channels[0])
                await _watch(
                    "bare bot", discord, BotProcess(discord, folder, BARE_BOT), channels[0]
                )
    return True


async def _seeded(
    discord: StandIn, folder: Path, size: int, channels: list[Channel], downtime: float = 0
) -> BotProcess:
    bot = BotProcess(discord, folder)
    await asyncio.to_thread(seeding.open_matches, bot.database, size, channels, downtime)
    await seeding.migrate(bot.database)
    return bot


async def _watch(name: str, discord: StandIn, bot: BotProcess, channel: Channel) -> None:
    print(name, flush=True)
    discord.counted.clear()
    async with bot:
        asked = discord.world.slash(seeding.FIRST_USER + 2, channel, "matches")
        await asyncio.wait_for(asked.acknowledged.wait(), 3)
        report("from launch to answering /matches", f"{time.monotonic() - bot.started:.2f} s")
        totals = [0]
        for _ in range(WATCH_SECONDS):
            await asyncio.sleep(1)
            totals.append(discord.counted.total())
        busiest = max(after - before for before, after in pairwise(totals))
        report(
            f"counted calls in the first {WATCH_SECONDS} s, login included",
            f"{totals[-1]}; at most {busiest} in a second",
        )
        report("peak memory", f"{bot.peak_megabytes:.0f} MB")
