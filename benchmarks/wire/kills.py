"""SIGKILL at random moments during play."""

import asyncio
import signal
from contextlib import suppress
from random import Random

from benchmarks.wire.audit import eventually, untidy, wrong_moves
from benchmarks.wire.players import Duel
from benchmarks.wire.process import BotProcess
from benchmarks.wire.stage import add_channels, commands_synced, report, report_problems, stage
from benchmarks.wire.standin import Channel, StandIn

KILLS = 200
TABLES = 8
LONGEST_DELAY = 1.0
EARLY_SHARE = 0.25
FINISH_SECONDS = 300


async def run() -> bool:
    async with stage() as (discord, folder):
        channels = add_channels(discord, TABLES)
        async with BotProcess(discord, folder) as bot:
            await commands_synced(discord)
            duels: list[Duel] = []
            last_orders = asyncio.Event()
            async with asyncio.timeout(None) as limit, asyncio.TaskGroup() as tables:
                for channel in channels:
                    tables.create_task(_keep_playing(discord, channel, duels, last_orders))
                wrong = await kill_repeatedly(bot, duels, KILLS)
                report("kills", KILLS)
                report("moves shown by the last kill", f"{sum(duel.turn for duel in duels):,}")
                last_orders.set()
                limit.reschedule(asyncio.get_running_loop().time() + FINISH_SECONDS)
            with suppress(TimeoutError):
                await eventually(lambda: not untidy(duels))
            await bot.stop(signal.SIGTERM)
            report("matches finished", f"{sum(duel.over for duel in duels)} of {len(duels)}")
            report("exit status of `jaipur-bot check`", status := await bot.run("check"))
            wrong += wrong_moves(bot.database, duels)
            sound = report_problems("moves lost or doubled", wrong)
            return (
                report_problems("messages behind or doubled", untidy(duels))
                and sound
                and not status
            )


async def kill_repeatedly(bot: BotProcess, duels: list[Duel], times: int) -> list[str]:
    """Kill and restart the bot, checking the database as each kill left it."""
    rng, wrong = Random(), []
    for _ in range(times):
        # A new process takes a moment to draw its first picture. Most kills should fall in play.
        if rng.random() > EARLY_SHARE:
            await _next_move(duels)
        await asyncio.sleep(rng.uniform(0, LONGEST_DELAY))
        await bot.stop(signal.SIGKILL)
        wrong += wrong_moves(bot.database, [duel for duel in duels if not duel.over])
        await bot.start()
    return wrong


async def _next_move(duels: list[Duel]) -> None:
    shown = sum(len(duel.shown) for duel in duels)
    await eventually(lambda: sum(len(duel.shown) for duel in duels) > shown)


async def _keep_playing(
    discord: StandIn, channel: Channel, duels: list[Duel], last_orders: asyncio.Event
) -> None:
    while not last_orders.is_set():
        duels.append(duel := Duel(discord.world, channel))
        await duel.play(pause=0.1, patience=0.7)
