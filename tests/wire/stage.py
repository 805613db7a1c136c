"""Getting the stand-in and a bot ready to play."""

import math

from tests.standin import Channel, StandIn
from tests.standin.model import snowflake
from tests.wire.audit import eventually

CHANNELS_A_SERVER = 10


def add_channels(discord: StandIn, count: int) -> list[Channel]:
    """Call this before the bot starts, which is when it learns of its servers."""
    servers = [snowflake() for _ in range(math.ceil(count / CHANNELS_A_SERVER))]
    return [discord.world.add_channel(servers[n // CHANNELS_A_SERVER]) for n in range(count)]


async def commands_synced(discord: StandIn) -> None:
    await eventually(lambda: discord.world.commands)
