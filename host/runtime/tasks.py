"""Background work that can be waited for, and stopped, as a whole."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from functools import partial
from typing import Any

log = logging.getLogger(__name__)

Work = Callable[[], Coroutine[Any, Any, object]]


class Tasks:
    """Tasks that end when their work does, and timers that start more. Nothing polls."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()
        self._timers: dict[Hashable, asyncio.TimerHandle] = {}
        self.closing = False
        self.on_closing: list[Callable[[], None]] = []
        """Each may start some last work."""

    def start(self, work: Work) -> asyncio.Task[None]:
        task = asyncio.create_task(_logged(work))
        self.track(task)
        return task

    def track(self, task: asyncio.Task[Any] | None) -> None:
        if task is not None:
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def run(self, work: Work) -> None:
        """Work that something outside has set off. A stop waits for it, and lets no more begin."""
        if not self.closing:
            self.track(asyncio.current_task())
            await work()

    def later(self, key: Hashable, seconds: float, work: Work) -> None:
        """Start work after a delay, in place of whatever was waiting under that key."""
        self.call_later(key, seconds, partial(self.start, work))

    def call_later(self, key: Hashable, seconds: float, call: Callable[[], object]) -> None:
        def begin() -> None:
            del self._timers[key]
            call()

        self.cancel(key)
        if not self.closing:
            self._timers[key] = asyncio.get_running_loop().call_later(max(seconds, 0), begin)

    def cancel(self, key: Hashable) -> None:
        if timer := self._timers.pop(key, None):
            timer.cancel()

    async def close(self, patience: float) -> None:
        """Let the work in hand finish, for at most this many seconds."""
        self.closing = True
        while self.on_closing:
            self.on_closing.pop()()
        for key in list(self._timers):
            self.cancel(key)
        loop = asyncio.get_running_loop()
        give_up = loop.time() + patience
        while self._tasks and loop.time() < give_up:
            await asyncio.wait(self._tasks, timeout=give_up - loop.time())
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


async def _logged(work: Work) -> None:
    try:
        await work()
    except Exception:
        log.exception("Background work failed")
