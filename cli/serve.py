"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from cli import health, network
from cli.settings import Settings
from cli.watch import Watch
from cogs.app.client import Client

log = logging.getLogger(__name__)

EXIT_SECONDS = 4.5
# With fewer, the objects of moves in flight are taken for old, which brings on full collections.
YOUNG_OBJECTS = 3000
UNWELL_BEAT_SECONDS = 2
# SIGBREAK is how a Windows service manager asks a console program to stop.
_STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)
]


async def serve(create_bot: Callable[[Settings], Client], settings: Settings) -> None:
    """Log in and play until a signal comes or Discord ends the connection for good."""
    stop = asyncio.Event()
    with _stopping_on_signal(stop):
        while not stop.is_set():
            bot = create_bot(settings)
            try:
                await _run(bot, settings, stop)
                return
            except network.Unreachable:
                if not (ban := bot.throttle.silent_for):  # which the throttle has logged
                    raise
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), ban)


async def _run(bot: Client, settings: Settings, stop: asyncio.Event) -> None:
    opened = asyncio.Event()
    running = asyncio.create_task(_connect(bot, settings, opened))
    heartbeat = asyncio.create_task(_beat(bot, settings, opened))
    stopped = asyncio.create_task(stop.wait())
    await asyncio.wait((running, stopped), return_when=asyncio.FIRST_COMPLETED)
    if stop.is_set():
        log.info("Stopping")
    await _end(heartbeat)
    if not bot.is_ready():  # start-up must not go on to open what `close` has just shut
        await _end(running)
    await bot.close()
    await _end(running)
    if not stop.is_set():
        running.result()


async def _connect(bot: Client, settings: Settings, opened: asyncio.Event) -> None:
    path = settings.database_path
    is_new = not (path.exists() and path.stat().st_size)
    with network.diagnosing(settings):
        wait = await network.log_in_to_connect(bot, settings)  # which opens the database
        opened.set()
        if is_new:
            log.warning("Made a new, empty database at %s", path.resolve())
        gc.freeze()  # what start-up built lasts for good, and walking it pauses every reply
        gc.set_threshold(YOUNG_OBJECTS)
        await asyncio.sleep(wait)
        await bot.connect()


async def _beat(bot: Client, settings: Settings, opened: asyncio.Event) -> None:
    """Tell `jaipur-bot health` how the bot is: regularly, and whenever its connection changes."""
    changed = asyncio.Event()

    async def on_change() -> None:
        changed.set()

    for event in ("on_ready", "on_resumed", "on_disconnect"):
        bot.add_listener(on_change, event)
    await opened.wait()
    database, watch = settings.database_path, Watch(settings, bot.services.host)
    watching, listening = map(asyncio.create_task, (watch.run(), bot.watch_gateway()))
    try:
        while True:
            changed.clear()
            well = await bot.beat()
            await asyncio.to_thread(health.write_beat, database, *watch.troubles(), well=well)
            with suppress(TimeoutError):
                async with asyncio.timeout(health.BEAT_SECONDS if well else UNWELL_BEAT_SECONDS):
                    await changed.wait()
    finally:
        health.forget(database)
        await _end(watching, listening)


async def _end(*tasks: asyncio.Task[None]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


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
