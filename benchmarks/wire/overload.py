"""Twice the calls that Discord allows are wanted, and something stalls every ten seconds."""

import asyncio
import itertools
import math
import time
from signal import Signals

from benchmarks.wire.load import CATCH_UP_SECONDS, CHANNELS, MATCHES, offer_moves, seat
from benchmarks.wire.stage import report, report_problems, spread, stage
from tests.wire.audit import eventually, untidy, wrong_moves
from tests.wire.players import TABLE, Duel, Style
from tests.wire.process import BotProcess
from tests.wire.stage import add_channels, commands_synced

RATE = 34  # each move wants three counted calls: the table and two DMs
SECONDS = 60
STALL_SECONDS, STALL_EVERY = 0.3, 10


async def run(matches: int = MATCHES) -> bool:
    async with stage() as (discord, folder):
        channels = add_channels(discord, CHANNELS)
        style = Style.SLASH_IN_SERVER
        duels = [Duel(discord.world, channels[n % CHANNELS], style) for n in range(matches)]
        async with BotProcess(discord, folder) as bot:
            await commands_synced(discord)
            await seat(duels)
            discord.refusals.clear()
            calls, stalls = discord.counted.total(), asyncio.create_task(_stall(bot))
            taps = await offer_moves(duels, RATE, SECONDS, plays=True)
            stalls.cancel()
            refused, calls = discord.rate_limited, discord.counted.total() - calls
            ended = time.monotonic()
            await eventually(lambda: all(map(_all_shown, duels)), CATCH_UP_SECONDS)
            report("moves made", f"{len(taps):,}")
            report("counted calls a second", f"{calls / SECONDS:.1f}")
            report("refusals a minute", f"{refused * 60 / SECONDS:.0f}")
            report("missed 3 s deadlines", sum(tap.acknowledged == math.inf for tap in taps))
            report("both players see the move", spread([t.seen_by(*t.duel.users) for t in taps]))
            report("the table shows it", spread([tap.seen_by(TABLE) for tap in taps]))
            report("every message caught up after", f"{time.monotonic() - ended:.1f} s")
            sound = report_problems("moves lost or doubled", wrong_moves(bot.database, duels))
            return sound & report_problems("messages behind or doubled", untidy(duels))


def _all_shown(duel: Duel) -> bool:
    """The DMs too, which give way to the private hands."""
    messages = (each for place in duel.places for each in place.messages.values())
    return duel.in_step and {duel.turn_of(each) for each in messages} <= {None, duel.turn}


async def _stall(bot: BotProcess) -> None:
    """The bot and the stand-in by turns, since a network that stalls bunches calls up too."""
    for the_bot in itertools.cycle((True, False)):
        await asyncio.sleep(STALL_EVERY - STALL_SECONDS)
        if the_bot:
            bot.signal(Signals.SIGSTOP)
            asyncio.get_running_loop().call_later(STALL_SECONDS, bot.signal, Signals.SIGCONT)
            await asyncio.sleep(STALL_SECONDS)
        else:
            time.sleep(STALL_SECONDS)  # noqa: ASYNC251 (that is the stall)
