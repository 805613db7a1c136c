"""SIGKILL at moments that a seed picks."""

import asyncio
import signal
from random import Random

from tests.wire.audit import eventually, wrong_moves
from tests.wire.players import Duel
from tests.wire.process import BotProcess

LONGEST_DELAY = 1.0
EARLY_SHARE = 0.25


async def kill_repeatedly(bot: BotProcess, duels: list[Duel], times: int) -> list[str]:
    """Kill and restart the bot, checking the database as each kill left it."""
    rng, wrong = Random(1), []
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
