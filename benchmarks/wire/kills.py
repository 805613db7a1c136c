"""SIGKILL at random moments during play."""

import asyncio
import signal
from contextlib import suppress

from benchmarks.wire.stage import report, report_problems, stage
from tests.standin import Channel, StandIn
from tests.wire.audit import eventually, untidy, wrong_moves
from tests.wire.kills import kill_repeatedly
from tests.wire.players import Duel
from tests.wire.process import BotProcess
from tests.wire.stage import add_channels, commands_synced

KILLS = 200
TABLES = 8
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


async def _keep_playing(
    discord: StandIn, channel: Channel, duels: list[Duel], last_orders: asyncio.Event
) -> None:
    while not last_orders.is_set():
        duels.append(duel := Duel(discord.world, channel))
        await duel.play(pause=0.1, patience=0.7)
