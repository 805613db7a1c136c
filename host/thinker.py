"""The processes in which computers think, so that the event loop never does."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

T = TypeVar("T")

SHORTEST_THOUGHT = 0.01
WORKERS = min(4, max(1, (os.cpu_count() or 1) - 1))


class Thinker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._free = asyncio.Semaphore(WORKERS)
        self._waiting = 0

    async def think(self, thought: Callable[[float], T], seconds: float) -> T:
        """Call a picklable `thought` with its budget: `seconds`, shared among all who wait."""
        self._waiting += 1
        try:
            crowd = self._waiting
            async with self._free:
                share = min(1, WORKERS / max(crowd, self._waiting))
                budget = max(SHORTEST_THOUGHT, seconds * share)
                try:
                    return await self._run(thought, budget)
                except BrokenProcessPool:
                    return await self._run(thought, budget)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    async def _run(self, thought: Callable[[float], T], budget: float) -> T:
        pool = self._pool = self._pool or ProcessPoolExecutor(
            WORKERS, multiprocessing.get_context("spawn"), initializer=_prepare_worker
        )
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, thought, budget)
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
