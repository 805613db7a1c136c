import asyncio
import time

import discord
import pytest
import simcord

from cli.simulator import Simulator


class SlowBot(discord.AutoShardedClient):
    """Its start and each answer take an hour by the event loop's clock."""

    def __init__(self):
        super().__init__(intents=discord.Intents.default())
        self.done = 0

    async def on_ready(self, *_):
        loop = asyncio.get_running_loop()
        await asyncio.to_thread(time.sleep, 0.02)
        read = loop.time
        loop.time = lambda: read() + 3600
        await asyncio.to_thread(time.sleep, 0.1)
        self.done += 1

    on_message = on_ready


async def test_simcord_alone_gives_up_on_a_slow_start():
    with pytest.raises(TimeoutError):
        await simcord.Env(SlowBot(), shard_count=1, settle_timeout=10**6).start()


async def test_neither_a_slow_start_nor_a_slow_action_ends_the_demos_simulator():
    env = Simulator(bot := SlowBot(), real_time=True)
    await env.start()
    guild = env.create_guild()
    await guild.add_member(env.create_user("Asha")).send(guild.create_text_channel("here"), "Hello")
    await env.shutdown()
    assert bot.done == 2


async def test_near_timers_are_skipped_to_and_far_ones_wait(env):
    fired = []
    with env.as_bot():
        for seconds in (5, 2, 6):
            asyncio.get_running_loop().call_later(seconds, fired.append, seconds)
    await env.settle()
    assert fired == [2, 5]
    await env.advance_time(2)
    assert fired == [2, 5, 6]
