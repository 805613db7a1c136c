import io
from contextlib import suppress

import discord

from tests.standin import INVITED


async def test_simcords_bot_has_only_what_its_invite_asks_for(sim):
    channel = sim.bots[-1].get_channel(sim.channel.id)
    assert channel.permissions_for(channel.guild.me).value == INVITED


async def test_a_message_that_breaks_a_limit_in_simcord_is_noticed(sim, broken_limits):
    with sim.as_bot(), suppress(discord.HTTPException):
        channel = sim.bots[-1].get_channel(sim.channel.id)
        await channel.send(file=discord.File(io.BytesIO(), "empty.png"))
    assert broken_limits.pop().endswith("a file is empty")
