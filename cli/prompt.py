"""Asking for the bot's token on the first run."""

import getpass
import sys

from cli import env_file
from cli.settings import SettingError, Settings, load_settings

PORTAL = "https://discord.com/developers/applications"
_GUIDE = f"""\
jaipur-bot needs a Discord bot token (DISCORD_TOKEN). To get one:

  1. Open {PORTAL} and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.

It will be saved in {env_file.ENV_FILE}, where only you can read it.
"""
NO_TOKEN = (
    f"DISCORD_TOKEN is not set. Get a bot token at {PORTAL} "
    f"and put it in {env_file.ENV_FILE} or the environment."
)


def ask_for_token() -> Settings:
    """The settings once a token has been typed in and saved."""
    if sys.stdin is None or not sys.stdin.isatty():
        raise SettingError(NO_TOKEN + env_file.near_misses())
    print(_GUIDE, flush=True)
    if near_misses := env_file.near_misses():
        print(near_misses.strip(), flush=True)
    try:
        typed = getpass.getpass("Paste the token (it stays hidden): ")
    except EOFError:
        typed = ""
    settings = load_settings(discord_token=typed)
    if settings.discord_token is None:
        raise SettingError(NO_TOKEN)
    try:
        env_file.save(env_file.ENV_FILE, "DISCORD_TOKEN", settings.discord_token.get_secret_value())
    except OSError as error:
        raise SettingError(
            f"DISCORD_TOKEN cannot be saved in {env_file.ENV_FILE}: {error.strerror}."
        ) from None
    return settings
