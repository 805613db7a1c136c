"""The processes in which computers think, so that the event loop never does."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")

SHORTEST_THOUGHT = 0.01
PATIENCE, SECOND_PATIENCE = 30.0, 120.0
"""Seconds before a thought is killed. It gets longer the next time, for a slow machine's sake."""
WORKERS = min(4, max(1, (os.cpu_count() or 1) - 1))
_LOST = "The computers have stopped thinking: their process hangs or dies. See the log."


class Thinker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._free = asyncio.Semaphore(WORKERS)
        self._waiting = 0
        self.trouble: str | None = None
        """A line for the operator, from a lost thought until one succeeds."""

    async def think(self, thought: Callable[[float], T], seconds: float) -> T:
        """Call a picklable `thought` with its budget: `seconds`, shared among all who wait."""
        crowd = self._waiting + 1

        def share() -> float:
            return max(SHORTEST_THOUGHT, seconds * min(1, WORKERS / max(crowd, self._waiting)))

        return await self._in_turn(lambda: partial(thought, share()))

    async def run(self, work: Callable[[], T]) -> T:
        """Call picklable `work` whose result must not depend on how many others wait."""
        return await self._in_turn(lambda: work)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    async def _in_turn(self, prepare: Callable[[], Callable[[], T]]) -> T:
        """Wait for a free worker, and only then prepare its work."""
        self._waiting += 1
        try:
            async with self._free:
                with suppress(BrokenProcessPool):
                    return await self._watched(work := prepare(), PATIENCE)
                log.warning("A thinking process has ended, so its thought goes to a new one")
                return await self._watched(work, SECOND_PATIENCE)
        finally:
            self._waiting -= 1

    async def _watched(self, work: Callable[[], T], patience: float) -> T:
        watchdog = threading.Timer(patience, self._kill, [patience])
        watchdog.daemon = True
        watchdog.start()
        try:
            result = await self._submit(work)
        except BrokenProcessPool:
            self.trouble = _LOST
            raise
        finally:
            watchdog.cancel()
        self.trouble = None
        return result

    def _kill(self, patience: float) -> None:
        """All of them, since one that hangs may hold the lock on the queue that they share."""
        log.error("A thought has taken over %.0f s, so the thinking processes are killed", patience)
        # The pool has no public way to do this before Python 3.14.
        for process in list(getattr(self._pool, "_processes", {}).values()):
            process.kill()

    async def _submit(self, work: Callable[[], T]) -> T:
        pool = self._pool = self._pool or ProcessPoolExecutor(
            WORKERS, multiprocessing.get_context("spawn"), initializer=_prepare_worker
        )
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work)
        except BrokenProcessPool:
            if pool is self._pool:
                self.close()
            raise


def _prepare_worker() -> None:
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then stops us
    if hasattr(os, "nice"):
        os.nice(5)  # acknowledgements come first
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
