"""`jaipur-bot doctor`: trying the bot's ways on the real Discord.

It uses a bare client with no session, database or lock, so that a running bot does not notice it.
"""

import discord

from cli import __version__, env_file, network
from cli.doctor import application, channel
from cli.doctor.checklist import Checklist, Failed
from cli.prompt import NO_TOKEN
from cli.settings import Settings
from cogs.app.client import Client


async def examine(bot: Client, settings: Settings, channel_id: int | None) -> bool:
    """Print a line for each check, and say whether all passed. `bot` is never logged in."""
    print(f"jaipur-bot {__version__}, discord.py {discord.__version__}")
    checklist, clock = Checklist(settings), application.ClockCheck()
    client = discord.Client(intents=discord.Intents(guilds=True), http_trace=clock.trace)
    async with client:
        if not await checklist.check("Token", _log_in(client, settings)):
            return False
        await checklist.check("Gateway", application.gateway(client))
        commands = await bot.command_payloads()
        await checklist.check("Install", application.install(client))
        await checklist.check("Commands", application.commands(client, commands))
        await checklist.check("Clock", clock.compare())
        if channel_id is None:
            print("To try a table in a channel as well: jaipur-bot doctor CHANNEL_ID")
        else:
            await channel.Trial(client, channel_id).run(checklist)
    return checklist.passed


async def _log_in(client: discord.Client, settings: Settings) -> str:
    if settings.discord_token is None:
        raise Failed(NO_TOKEN + env_file.near_misses())
    with network.diagnosing(settings):
        await network.log_in(client, settings)
    return f"Logged in as {client.user}."
