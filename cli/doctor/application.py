"""Checks that need no channel: the gateway, install settings, commands and the system clock."""

import asyncio
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from yarl import URL

from cli.doctor.checklist import Failed
from cogs.app.application import NO_GUILD_INSTALL, lacks_guild_install, out_of_step, registered
from cogs.core.permissions import missing

CLOCK_TOLERANCE_SECONDS = 10
HELLO_SECONDS = 10


async def gateway(client: discord.Client) -> str:
    """Discord says HELLO before anyone identifies, so this spends none of the day's sessions."""
    _, address, sessions = await client.http.get_bot_gateway()
    if not await _says_hello(client, URL(address).with_query(v=10, encoding="json")):
        raise Failed(
            f"{URL(address).host} does not answer, so the bot would hear no commands. "
            "Allow WebSocket connections to it through any firewall or proxy."
        )
    if not sessions["remaining"]:
        raise Failed(
            f"All {sessions['total']:,} of the day's sessions are spent. Stop whatever keeps "
            f"restarting with this token, and wait {sessions['reset_after'] / 3_600_000:.1f} hours."
        )
    return f"It answers, and {sessions['remaining']:,} of the day's sessions are left."


async def _says_hello(client: discord.Client, url: URL) -> bool:
    # The last two are what aiohttp raises for a first frame that is not JSON.
    with suppress(aiohttp.ClientError, OSError, TypeError, ValueError):
        async with asyncio.timeout(HELLO_SECONDS), await client.http.ws_connect(str(url)) as socket:
            return bool((await socket.receive_json()).get("op") == DiscordWebSocket.HELLO)
    return False


async def install(client: discord.Client) -> str:
    app = client.application
    assert app is not None
    if app.interactions_endpoint_url:
        raise Failed(
            "Commands go to a web address and never reach the bot. "
            "Clear Interactions Endpoint URL on the application's General Information page."
        )
    if app.bot_require_code_grant:
        raise Failed("Invite links fail. Turn off Requires OAuth2 Code Grant on the Bot page.")
    if lacks_guild_install(app):
        raise Failed(NO_GUILD_INSTALL)
    if app.custom_install_url:
        return "Add App opens a link of your own, which was not checked."
    config = app.guild_integration_config
    params = (config and config.oauth2_install_params) or app.install_params
    if params is None:
        return "There is no Add App link, as suits a private bot. Use the invite link."
    if "bot" not in params.scopes:
        raise Failed(
            "Add App does not add the bot. Start the bot once, or add the bot scope under "
            "Guild Install on the application's Installation page."
        )
    granted = discord.Permissions.all() if params.permissions.administrator else params.permissions
    lacking = [name for each in (False, True) for name in missing(granted, in_thread=each)]
    if lacking:
        raise Failed(
            f"Add App does not ask for {', '.join(dict.fromkeys(lacking))}. "
            "Add that under Guild Install on the application's Installation page."
        )
    return "Add App adds the bot with the permissions it needs."


async def commands(client: discord.Client, ours: list[dict[str, Any]]) -> str:
    if differing := out_of_step(ours, await registered(client)):
        raise Failed(
            f"Discord's commands differ from this release's: {', '.join(differing)}. "
            "Restart the bot, which syncs them, and stop any other program that uses its token."
        )
    return f"All {len(ours)} are synced."


class ClockCheck:
    """Compares the system clock with the Date header of Discord's answers."""

    def __init__(self) -> None:
        self._ahead: float | None = None
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._note)

    async def compare(self) -> str:
        if self._ahead is None:
            return "Not compared, since the answers carried no date."
        if abs(self._ahead) > CLOCK_TOLERANCE_SECONDS:
            side = "ahead of" if self._ahead > 0 else "behind"
            raise Failed(
                f"This machine is {abs(self._ahead):,.0f} seconds {side} Discord, so deadlines "
                "will look wrong. Turn on its automatic time (timedatectl set-ntp true)."
            )
        return f"Within {CLOCK_TOLERANCE_SECONDS} seconds of Discord's."

    async def _note(self, _: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        with suppress(ValueError):
            sent = parsedate_to_datetime(end.response.headers.get("Date", ""))
            self._ahead = time.time() - sent.timestamp()
