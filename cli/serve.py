"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from cli.settings import SettingError, Settings

log = logging.getLogger(__name__)

EXIT_SECONDS = 4.5
# SIGBREAK is how a Windows service manager asks a console program to stop.
_STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)
]


class Unreachable(Exception):
    """Discord did not answer at start-up. The message is one line."""


async def serve(create_bot: Callable[[Settings], discord.Client], settings: Settings) -> None:
    """Log in and play until a signal comes or Discord ends the connection for good."""
    stop = asyncio.Event()
    with _stopping_on_signal(stop):
        bot = create_bot(settings)
        running = asyncio.create_task(_connect(bot, settings))
        stopped = asyncio.create_task(stop.wait())
        await asyncio.wait((running, stopped), return_when=asyncio.FIRST_COMPLETED)
        if stop.is_set():
            log.info("Stopping")
        if bot.is_ready():
            await bot.close()
            await _end(running)
        else:
            # Start-up must not go on to open what `close` has just shut.
            await _end(running)
            await bot.close()
        if not stop.is_set():
            running.result()


async def _connect(bot: discord.Client, settings: Settings) -> None:
    assert settings.discord_token is not None
    if settings.discord_api_url:
        discord.http.Route.BASE = settings.discord_api_url
    try:
        await bot.login(settings.discord_token.get_secret_value())
        if settings.discord_api_url:
            # discord.py asks the API for the gateway once, then reconnects to a built-in address.
            _, gateway, _ = await bot.http.get_bot_gateway()
            DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
        gc.freeze()  # what start-up built lasts for good, and walking it pauses every reply
        await bot.connect()
    except discord.LoginFailure:
        raise _refused() from None
    except discord.ConnectionClosed as error:
        if error.code == 4004:
            raise _refused() from None
        raise Unreachable(f"Discord closed the connection with code {error.code}.") from None
    except discord.HTTPException as error:
        raise _unreachable(settings, f"it answered {error.status}") from None
    except (aiohttp.ClientError, discord.GatewayNotFound, ConnectionError, TimeoutError) as error:
        reason = getattr(error, "strerror", None) or type(error).__name__
        raise _unreachable(settings, reason) from None


def _refused() -> SettingError:
    return SettingError(
        "DISCORD_TOKEN was refused by Discord. Choose Reset Token on the application's Bot page "
        "and put the new one in .env."
    )


def _unreachable(settings: Settings, reason: str) -> Unreachable:
    suspect = "DISCORD_API_URL" if settings.discord_api_url else "the network"
    return Unreachable(f"Discord cannot be reached ({reason}). Check {suspect}.")


async def _end(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)


@contextmanager
def _stopping_on_signal(stop: asyncio.Event) -> Iterator[None]:
    """Uses `signal.signal`, since the loop's own handlers do not exist on Windows."""
    loop = asyncio.get_running_loop()

    def on_signal(*_: object) -> None:
        loop.call_soon_threadsafe(stop.set)
        # Every move is committed before it is shown, so cutting a slow exit short loses nothing.
        deadline = threading.Timer(EXIT_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()

    previous = {number: signal.signal(number, on_signal) for number in _STOP_SIGNALS}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
