"""Bytes uploaded over whole matches played by tapping, every tap included."""

import asyncio
from pathlib import Path
from random import Random

from benchmarks.wire.stage import checkouts, report, report_problems, stage
from tests.wire.audit import eventually, untidy, wrong_moves
from tests.wire.players import Duel, pick
from tests.wire.process import BOT, BotProcess
from tests.wire.stage import add_channels, commands_synced

MATCHES = 2
EXCHANGES = 0.23  # of all moves, when the computer plays itself
PAUSE_SECONDS = 0.25  # too slow for a rush, in which pictures are larger


async def run() -> bool:
    return all(await asyncio.gather(*(_count(*each) for each in checkouts().items())))


async def _count(name: str, script: Path) -> bool:
    async with stage(latency=0, window=0) as (discord, folder):
        duels = [Duel(discord.world, channel) for channel in add_channels(discord, MATCHES)]
        async with BotProcess(discord, folder, script) as bot:
            await commands_synced(discord)
            for duel in duels:
                await _play(duel)
            moves = sum(duel.turn for duel in duels)
            print(f"{name}: {moves} moves, {len(discord.world.interactions)} interactions")
            report("uploaded per move", f"{discord.uploaded / moves / 1000:.0f} kB")
            if script != BOT:  # the audit knows only this checkout's words
                return True
            return report_problems("faults", wrong_moves(bot.database, duels) + untidy(duels))


async def _play(duel: Duel) -> None:
    rng = Random(1)
    while not duel.over:
        if duel.offers() and rng.random() < EXCHANGES:
            await asyncio.wait_for(duel.exchange(pick(duel.offers(), rng)), 60)
        else:
            await duel.play(duel.turn + 1, patience=30)
        await eventually(lambda: duel.in_step and not untidy([duel]))
        await asyncio.sleep(PAUSE_SECONDS)
