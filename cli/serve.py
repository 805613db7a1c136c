"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Protocol, cast

import discord
from discord.ext import commands

from cli import health, network
from cli.settings import Settings
from host import StoreError
from host.admin import backups

log = logging.getLogger(__name__)

EXIT_SECONDS = 4.5
# With fewer, the objects of moves in flight are taken for old, which brings on full collections.
YOUNG_OBJECTS = 3000
UNWELL_BEAT_SECONDS = 2
BACKUP_CHECK_SECONDS = 3600
# SIGBREAK is how a Windows service manager asks a console program to stop.
_STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)
]


class _Beating(Protocol):
    async def beat(self) -> bool:
        """Whether the bot is connected and has just written to its database."""


async def serve(create_bot: Callable[[Settings], discord.Client], settings: Settings) -> None:
    """Log in and play until a signal comes or Discord ends the connection for good."""
    stop = asyncio.Event()
    with _stopping_on_signal(stop):
        bot = create_bot(settings)
        opened = asyncio.Event()
        running = asyncio.create_task(_connect(bot, settings, opened))
        heartbeat = asyncio.create_task(_beat(bot, settings.database_path, opened))
        backing_up = asyncio.create_task(_back_up_daily(settings, opened))
        stopped = asyncio.create_task(stop.wait())
        await asyncio.wait((running, stopped), return_when=asyncio.FIRST_COMPLETED)
        if stop.is_set():
            log.info("Stopping")
        backing_up.cancel()
        await _end(heartbeat)
        if bot.is_ready():
            await bot.close()
            await _end(running)
        else:
            # Start-up must not go on to open what `close` has just shut.
            await _end(running)
            await bot.close()
        await _end(backing_up)
        if not stop.is_set():
            running.result()


async def _connect(bot: discord.Client, settings: Settings, opened: asyncio.Event) -> None:
    path = settings.database_path
    is_new = not (path.exists() and path.stat().st_size)
    with network.diagnosing(settings):
        await network.log_in_to_connect(bot, settings)  # which opens the database
        opened.set()
        if is_new:
            log.warning("Made a new, empty database at %s", path.resolve())
        gc.freeze()  # what start-up built lasts for good, and walking it pauses every reply
        gc.set_threshold(YOUNG_OBJECTS)
        await bot.connect()


async def _beat(bot: discord.Client, database: Path, opened: asyncio.Event) -> None:
    """Tell `jaipur-bot health` how the bot is: regularly, and whenever its connection changes."""
    changed = asyncio.Event()

    async def on_change() -> None:
        changed.set()

    for event in ("on_ready", "on_resumed", "on_disconnect"):
        cast(commands.Bot, bot).add_listener(on_change, event)
    await opened.wait()
    try:
        while True:
            changed.clear()
            well = await cast(_Beating, bot).beat()
            await asyncio.to_thread(health.write_beat, database, well=well)
            with suppress(TimeoutError):
                async with asyncio.timeout(health.BEAT_SECONDS if well else UNWELL_BEAT_SECONDS):
                    await changed.wait()
    finally:
        health.forget(database)


async def _back_up_daily(settings: Settings, opened: asyncio.Event) -> None:
    if settings.backup_dir is None:
        return
    await opened.wait()
    while True:
        try:
            made = await backups.daily(
                settings.database_path,
                settings.backup_dir,
                settings.backups_kept,
                datetime.now(UTC).date(),
            )
        except StoreError as error:
            log.error("The daily backup to BACKUP_DIR failed; trying again in an hour. %s", error)
        else:
            if made:
                log.info("Backed up the database to %s", made)
        await asyncio.sleep(BACKUP_CHECK_SECONDS)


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
