"""Twenty practice matches against `hard` at once, beside one."""

import asyncio
import math
import time

from benchmarks.wire.stage import report, spread, stage
from tests.standin import Json, Message, StandIn
from tests.standin.model import snowflake
from tests.wire.audit import eventually
from tests.wire.process import BotProcess
from tests.wire.stage import add_channels, commands_synced

CROWDS = (1, 20)
MOVES_EACH = 8
PATIENCE_SECONDS = 30


async def run() -> bool:
    async with stage() as (discord, folder):
        add_channels(discord, 1)
        async with BotProcess(discord, folder):
            await commands_synced(discord)
            for crowd in CROWDS:
                played = await asyncio.gather(*(_practise(discord) for _ in range(crowd)))
                acknowledged, answered = zip(*(m for moves in played for m in moves), strict=True)
                report(f"{crowd} at once: acknowledgement", spread(list(acknowledged)))
                report(f"{crowd} at once: the computer's answer is shown", spread(list(answered)))
    return True


async def _practise(discord: StandIn) -> list[tuple[float, float]]:
    """Move as soon as the computer has. Gives the seconds to each acknowledgement and answer."""
    world, user = discord.world, snowflake()
    shown: list[Message] = []
    world.watchers[world.dm(user).id].append(shown.append)
    tapped: set[str] = set()

    def offers() -> list[tuple[Message, Json]]:
        return [
            (hand, control)
            for hand in shown[-1:]
            for control in hand.controls
            if control["custom_id"].startswith("jaipur.play") and control["custom_id"] not in tapped
        ]

    world.slash(user, world.dm(user), "jaipur practice", level="hard")
    await eventually(offers, PATIENCE_SECONDS)
    timings = []
    for _ in range(MOVES_EACH):
        hand, control = offers()[0]
        tapped |= {each["custom_id"] for each in hand.controls}
        values = [option["value"] for option in control.get("options", [])[:1]]
        press = world.press(user, hand, control, *values)
        await eventually(offers, PATIENCE_SECONDS)
        timings.append((press.delay or math.inf, time.monotonic() - press.created))
    return timings
