"""Making sure that the bot still hears Discord. discord.py takes a minute to notice silence."""

import asyncio
import time
from contextlib import suppress
from itertools import count

import discord

from cogs.core.faults import DISCORD_FAULTS, Outage
from host.runtime.play_time import PlayTime

ASK_EVERY = 5  # a tenth of the 120 frames a minute that Discord allows
ANSWER_WITHIN = 3  # a tap that takes longer has expired
MISSES_TO_LOG = 4
_POLL_SECONDS = 0.1


async def listen(client: discord.AutoShardedClient, play_time: PlayTime, outage: Outage) -> None:
    """Keep the clocks running for as long as Discord answers heartbeats. This never returns."""
    while True:
        play_time.confirm(next_within=ASK_EVERY + ANSWER_WITHIN)
        outage.mended(listen)
        await asyncio.sleep(ASK_EVERY)
        for misses in count(1):
            if await _heard(client):
                break
            if misses == MISSES_TO_LOG and client.is_ready():
                outage.broke(listen, "Discord has gone silent")


async def _heard(client: discord.AutoShardedClient) -> bool:
    """Whether every shard gets a frame soon after a heartbeat, for which discord.py has no API."""
    asked_at = time.perf_counter()
    sockets = (client._get_websocket(shard_id=id_) for id_ in client.shards)
    pulses = [socket._keep_alive for socket in sockets]
    for pulse in filter(None, pulses):
        with suppress(discord.ConnectionClosed, *DISCORD_FAULTS):
            await pulse.ws.send_heartbeat(pulse.beat())
    while time.perf_counter() < asked_at + ANSWER_WITHIN:
        await asyncio.sleep(_POLL_SECONDS)
        if pulses and all(pulse and pulse._last_recv > asked_at for pulse in pulses):
            return True
    return False
