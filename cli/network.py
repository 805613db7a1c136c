"""The way to Discord, and one line on why it is shut."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from yarl import URL

from cli.settings import SettingError, Settings

log = logging.getLogger(__name__)

FEW_STARTS = 200
"""Of the day's 1,000 sessions. Discord resets the token of a bot that starts them all."""
SPARE_STARTS = 20
"""Left for reconnections."""


class TokenRefused(SettingError):
    def __init__(self) -> None:
        super().__init__(
            "DISCORD_TOKEN was refused by Discord. Choose Reset Token on the application's Bot "
            "page and put the new one in .env."
        )


class Unreachable(Exception):
    """Discord did not answer. The message is one line."""


async def log_in(client: discord.Client, settings: Settings) -> None:
    """Over HTTP only. The client's gateway, if it opens one, takes the same proxy."""
    assert settings.discord_token is not None
    if settings.discord_api_url:
        discord.http.Route.BASE = settings.discord_api_url
    client.http.proxy = proxy(settings)
    await client.login(settings.discord_token.get_secret_value())


async def log_in_to_connect(client: discord.Client, settings: Settings) -> float:
    """Gives the seconds to wait before connecting, so that a crash loop cannot cost the token.

    It finds the gateway meanwhile, which `connect` would spend a round trip of its own on.
    """
    # It runs once the login first waits, and by then the client has its session and token.
    finding = asyncio.create_task(client.http.get_bot_gateway())
    try:
        await log_in(client, settings)
        shards, gateway, limit = await finding
    finally:
        finding.cancel()
        await asyncio.gather(finding, return_exceptions=True)
    # Else discord.py connects, and reconnects, to a built-in address.
    DiscordWebSocket.DEFAULT_GATEWAY = URL(gateway)
    client.shard_count = shards
    if wait := pause_before_start(limit["remaining"], limit["reset_after"] / 1000, shards):
        log.warning(
            "Discord allows only %s more log-ins today, so waiting %.0f s to connect. "
            "Something keeps restarting the bot, or another one has its token",
            *(limit["remaining"], wait),
        )
    return wait


def pause_before_start(remaining: int, resets_in: float, shards: int) -> float:
    """Once few starts remain, they are spread over the time until there are more."""
    if remaining >= FEW_STARTS:
        return 0
    return resets_in / max(1, (remaining - SPARE_STARTS) // shards)


def proxy(settings: Settings) -> str | None:
    """HTTPS_PROXY with any login in it, unless NO_PROXY names the API's host."""
    api = URL(settings.discord_api_url or discord.http.Route.BASE)
    exempt = {"no": settings.no_proxy}
    if not settings.https_proxy or proxy_bypass_environment(f"{api.host}:{api.port}", exempt):
        return None
    # Other programs share this setting, so it is judged only when it is about to be used.
    typed = settings.https_proxy.get_secret_value()
    with suppress(ValueError):
        url = URL(typed if "://" in typed else f"http://{typed}")
        if url.scheme in ("http", "https") and url.host and url.port and url.path == "/":
            return str(url)
    raise SettingError(
        "HTTPS_PROXY should look like http://user:password@proxy.example:3128, with any / ? or # "
        "in the password percent-encoded. To connect without it, set NO_PROXY=*."
    )


@contextmanager
def diagnosing(settings: Settings) -> Iterator[None]:
    """Turn a failure to reach Discord into a line that says which setting to look at."""
    try:
        yield
    except discord.LoginFailure:
        raise TokenRefused from None
    except discord.ConnectionClosed as error:
        if error.code == 4004:
            raise TokenRefused from None
        raise Unreachable(f"Discord closed the connection with code {error.code}.") from None
    except (discord.HTTPException, aiohttp.ClientResponseError) as error:
        if error.status == 429:
            raise Unreachable(
                "Discord has banned this address for a while, because some program on it made too "
                "many calls. A ban usually ends within an hour."
            ) from None
        raise _unreachable(settings, f"the answer was {error.status}") from None
    except (aiohttp.ClientError, discord.GatewayNotFound, ConnectionError, TimeoutError) as error:
        reason = getattr(error, "strerror", None) or type(error).__name__
        raise _unreachable(settings, reason) from None


def _unreachable(settings: Settings, reason: str) -> Unreachable:
    route = {"HTTPS_PROXY": proxy(settings), "DISCORD_API_URL": settings.discord_api_url}
    suspects = " and ".join(name for name, used in route.items() if used) or "the network"
    return Unreachable(f"Discord cannot be reached ({reason}). Check {suspects}.")
