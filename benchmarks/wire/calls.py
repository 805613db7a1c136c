"""Calls that count against the global limit per move, over a whole match."""

import asyncio
import statistics

from benchmarks.wire.stage import report, report_problems, stage
from tests.standin import StandIn
from tests.wire.audit import eventually, untidy, wrong_moves
from tests.wire.players import Duel, Style
from tests.wire.process import BotProcess
from tests.wire.stage import add_channels, commands_synced

SETTLE_SECONDS = 0.15


async def run() -> bool:
    return all(await asyncio.gather(*map(_count, Style)))


async def _count(style: Style) -> bool:
    # With no latency and no buckets a move's calls end before the next begins, as they do at a
    # person's pace. Moving faster than the table is edited would merge edits and flatter the count.
    async with stage(latency=0, window=0) as (discord, folder):
        (channel,) = add_channels(discord, 1)
        async with BotProcess(discord, folder) as bot:
            await commands_synced(discord)
            duel = Duel(discord.world, channel, style)
            start, *moves = await _match(discord, duel)
            report(
                style,
                f"median {statistics.median(moves):.0f}, mean {statistics.mean(moves):.2f} over "
                f"{len(moves)} moves; {start} to start a match",
            )
            return report_problems("  faults", wrong_moves(bot.database, [duel]) + untidy([duel]))


async def _match(discord: StandIn, duel: Duel) -> list[int]:
    """The calls for the start of the match, then for each move."""
    costs = []
    while not duel.over:
        before = discord.counted.total()
        await duel.play(duel.turn + 1, patience=30)
        await eventually(lambda: duel.in_step and not untidy([duel]))
        await asyncio.sleep(SETTLE_SECONDS)
        costs.append(discord.counted.total() - before)
    return costs
