"""Taps that make no move."""

import asyncio
import time

from tests.standin import Interaction, StandIn
from tests.standin.model import snowflake
from tests.wire.audit import eventually
from tests.wire.players import TABLE, Duel, controls


async def reach_an_exchange(duel: Duel) -> None:
    """Play until whoever is to move can exchange."""
    while not (duel.offers() and controls(duel.offers()[0].hand, "jaipur.take")):
        await duel.play(duel.turn + 1, patience=30)
        await duel.wait(lambda: duel.in_step)


async def begin_an_exchange(duel: Duel) -> tuple[Interaction, float]:
    """Choose what to take, which changes no picture. Gives the seconds from tap to screen too."""
    offer = duel.offers()[0]
    tap = await duel.choose(offer.user, offer.hand, controls(offer.hand, "jaipur.take")[0])
    return tap, time.monotonic() - tap.created


async def read_the_log(discord: StandIn, duel: Duel, people: int, gap: float) -> list[Interaction]:
    """So many onlookers press Log under the table, `gap` seconds apart, and all get an answer."""
    table, presses = duel.live[TABLE], []
    for _ in range(people):
        presses.append(discord.world.press(snowflake(), table, controls(table, "jaipur.log")[0]))
        await asyncio.sleep(gap)
    await eventually(lambda: all(each.replies for each in presses), 90)
    return presses
