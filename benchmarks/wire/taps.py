"""A tap that changes no picture, and a crowd that presses Log, beside the bare bot."""

import asyncio
import statistics
from pathlib import Path

from benchmarks.wire.stage import BARE_BOT, checkouts, report, stage
from tests.standin import StandIn
from tests.standin.routes import FOLLOW_UP
from tests.wire.players import Duel
from tests.wire.process import BotProcess
from tests.wire.stage import add_channels, commands_synced
from tests.wire.taps import begin_an_exchange, reach_an_exchange, read_the_log

TAPS = 20
CROWD, GAP_SECONDS = 40, 0.1
SETTLE_SECONDS = 1


async def run() -> bool:
    for name, script in checkouts().items():
        print(name, flush=True)
        await _measure(script)
    return True


async def _measure(script: Path) -> None:
    async with stage() as (discord, folder):
        duels = [Duel(discord.world, channel) for channel in add_channels(discord, TAPS)]
        async with BotProcess(discord, folder, script):
            await commands_synced(discord)
            await asyncio.gather(*map(reach_an_exchange, duels))
            await asyncio.sleep(SETTLE_SECONDS)
            ours = await _tap(discord, duels)
            await _crowd(discord, duels[0])
        async with BotProcess(discord, folder, BARE_BOT):
            presses = await read_the_log(discord, duels[0], TAPS, GAP_SECONDS)
        bare = statistics.median(each.delay for each in presses)
        report("the bare bot, from tap to screen, p50", f"{bare * 1000:.0f} ms")
        report("from tap to screen, over the bare bot", f"{ours / bare:.2f}×")


async def _tap(discord: StandIn, duels: list[Duel]) -> float:
    uploaded = discord.uploaded
    taps, waits = zip(*[await begin_an_exchange(duel) for duel in duels], strict=True)
    await asyncio.sleep(SETTLE_SECONDS)
    report("requests for a tap", f"{statistics.mean(tap.requests for tap in taps):.2f}")
    report("uploaded for a tap", f"{(discord.uploaded - uploaded) / TAPS / 1000:.0f} kB")
    report("from tap to screen, p50", f"{statistics.median(waits) * 1000:.0f} ms")
    return statistics.median(waits)


async def _crowd(discord: StandIn, duel: Duel) -> None:
    discord.exempt.clear()
    discord.refusals.clear()
    await read_the_log(discord, duel, CROWD, GAP_SECONDS)
    report(f"{CROWD} people press Log: follow-ups", discord.exempt[FOLLOW_UP])
    report(f"{CROWD} people press Log: 429s", discord.rate_limited)
