import asyncio
import os
import signal
import threading
from concurrent.futures.process import BrokenProcessPool
from functools import partial

import pytest

from host.runtime.thinker import PATIENCE, WORKERS, Thinker
from tests.marks import posix_only


@pytest.fixture
def thinker():
    thinker = Thinker()
    yield thinker
    thinker.close()


async def test_a_crowd_shortens_each_thought(thinker):
    assert await thinker.think(float, 1.0) == 1.0
    budgets = await asyncio.gather(*(thinker.think(float, 1.0) for _ in range(20)))
    assert budgets[-1] == WORKERS / 20
    assert sum(budgets) < 3 * WORKERS


async def test_a_dead_worker_is_replaced(thinker):
    await thinker.think(float, 1.0)
    for pid in thinker._pool._processes:
        os.kill(pid, 9)
    assert await thinker.think(partial(max, 0.5), 0.1) == 0.5


@posix_only
async def test_a_hung_worker_is_killed_and_replaced(thinker, monkeypatch, caplog):
    monkeypatch.setattr("host.runtime.thinker.WORKERS", 1)
    hung = await thinker.run(os.getpid)
    os.kill(hung, signal.SIGSTOP)
    watchdogs = asyncio.Queue()
    monkeypatch.setattr(threading.Timer, "start", lambda timer: watchdogs.put_nowait(timer))
    thought = asyncio.create_task(thinker.run(os.getpid))
    first = await watchdogs.get()
    assert (first.interval, thinker.trouble) == (PATIENCE, None)
    first.function(*first.args)  # its time has come
    assert (await watchdogs.get()).interval > PATIENCE
    assert "stopped thinking" in thinker.trouble
    assert await thought != hung
    assert (thinker.trouble, "killed" in caplog.text) == (None, True)


async def test_workers_that_keep_dying_are_trouble(thinker):
    with pytest.raises(BrokenProcessPool):
        await thinker.run(partial(os._exit, 1))
    assert "stopped thinking" in thinker.trouble
