"""SIGKILL at moments that a seed picks."""

import asyncio
import signal
from random import Random

from tests.wire.audit import eventually
from tests.wire.players import Duel
from tests.wire.process import BotProcess

LONGEST_DELAY = 1.0
EARLY_SHARE = 0.25


async def kill_in_play(bot: BotProcess, duels: list[Duel], rng: Random) -> None:
    # A new process takes a moment to draw its first picture. Most kills should fall in play.
    if rng.random() > EARLY_SHARE:
        await _next_move(duels)
    await asyncio.sleep(rng.uniform(0, LONGEST_DELAY))
    await bot.stop(signal.SIGKILL)


async def _next_move(duels: list[Duel]) -> None:
    shown = sum(len(duel.shown) for duel in duels)
    await eventually(lambda: sum(len(duel.shown) for duel in duels) > shown)
