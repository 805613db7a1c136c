import asyncio
import os
from functools import partial

import pytest

from host.runtime.thinker import WORKERS, Thinker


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
