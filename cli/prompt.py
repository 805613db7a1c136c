"""Asking for the bot's token at a terminal, until Discord has no objection to it."""

import asyncio
import getpass
import os
import sys
from contextlib import suppress

import discord

from cli import env_file, network
from cli.settings import SettingError, Settings, load_settings, unquote

PORTAL = "https://discord.com/developers/applications"
_GUIDE = f"""\
jaipur-bot needs a Discord bot token (DISCORD_TOKEN). To get one:

  1. Open {PORTAL} and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.

It will be saved in {env_file.ENV_FILE}, where only you can read it.
"""
_REFUSED = (
    "Discord refused that token, so it was not saved. "
    "The right one is on the Bot page, and is not the client secret or the public key."
)
NO_TOKEN = (
    f"DISCORD_TOKEN is not set. Get a bot token at {PORTAL} "
    f"and put it in {env_file.ENV_FILE} or the environment."
)


def can_ask() -> bool:
    """Not if the environment has a token, which would win over the saved one at the next start."""
    given = any(name.upper() == "DISCORD_TOKEN" and it.strip() for name, it in os.environ.items())
    return sys.stdin is not None and sys.stdin.isatty() and not given


def ask_for_token() -> Settings:
    """The settings once a token has been typed in and saved."""
    if not can_ask():
        raise SettingError(NO_TOKEN + env_file.near_misses())
    print(_GUIDE, flush=True)
    if near_misses := env_file.near_misses():
        print(near_misses.strip(), flush=True)
    while asyncio.run(_is_refused(settings := _typed())):
        print(_REFUSED, flush=True)
    try:
        env_file.save(env_file.ENV_FILE, "DISCORD_TOKEN", *settings.secrets)
    except OSError as error:
        file, why = env_file.ENV_FILE, error.strerror
        raise SettingError(f"DISCORD_TOKEN cannot be saved in {file}: {why}.") from None
    return settings


def _typed() -> Settings:
    while True:
        typed = ""
        with suppress(EOFError):
            typed = getpass.getpass("Paste the token (it stays hidden): ")
        if not unquote(typed):
            raise SettingError(NO_TOKEN)
        try:
            return load_settings(discord_token=typed)
        except SettingError as error:
            print(error, flush=True)


async def _is_refused(settings: Settings) -> bool:
    """With Discord out of reach it is kept, since the portal shows a token only once."""
    try:
        with suppress(network.Unreachable), network.diagnosing(settings):
            async with discord.Client(intents=discord.Intents(guilds=True)) as client:
                await network.log_in(client, settings)
    except network.TokenRefused:
        return True
    return False
