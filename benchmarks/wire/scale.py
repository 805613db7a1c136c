"""Starting with a great many open matches."""

import asyncio
import time
from itertools import pairwise

from benchmarks.wire import seeding
from benchmarks.wire.process import BARE_BOT, BotProcess
from benchmarks.wire.stage import add_channels, commands_synced, report, stage
from benchmarks.wire.standin import Channel, StandIn
from host.schedule import HOUR

SIZES = (10_000, 100_000)
CHANNELS = 1000
WATCH_SECONDS = 12


async def run() -> bool:
    for size in SIZES:
        async with stage() as (discord, folder):
            channels = add_channels(discord, CHANNELS)
            bot = BotProcess(discord, folder)
            async with bot:  # a first run, which makes the database and registers the commands
                await commands_synced(discord)
                await asyncio.sleep(1)
            await asyncio.to_thread(seeding.open_matches, bot.database, size, channels)
            await _watch(f"jaipur-bot, {size:,} open matches", discord, bot, channels[0])
            if size == SIZES[-1]:
                await asyncio.to_thread(seeding.downtime, bot.database, 3 * HOUR)
                await _watch("the same, with a tenth of them overdue", discord, bot, channels[0])
                await _watch(
                    "bare bot", discord, BotProcess(discord, folder, BARE_BOT), channels[0]
                )
    return True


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
