import asyncio
import selectors

import pytest

from cogs.delivery.throttle import CALLS_A_SECOND, Throttle


class SkippingLoop(asyncio.SelectorEventLoop):
    """Its time jumps over every wait."""

    def __init__(self):
        self.now, selector = 1.0, selectors.DefaultSelector()
        selector.select = self._skip
        super().__init__(selector)

    def _skip(self, seconds):
        self.now += seconds or 0
        return []

    def time(self):
        return self.now


def made_at(urgencies):
    async def call(throttle, urgent):
        await throttle.wait(urgent=urgent)
        return asyncio.get_running_loop().time()

    async def all_at_once():
        throttle = Throttle()
        return await asyncio.gather(*(call(throttle, urgent) for urgent in urgencies))

    with asyncio.Runner(loop_factory=SkippingLoop) as runner:
        return runner.run(all_at_once())


def test_no_second_holds_more_calls_than_the_limit_and_none_is_wasted():
    times = sorted(made_at([False] * 5 * CALLS_A_SECOND))
    assert (
        min(late - early for early, late in zip(times, times[CALLS_A_SECOND:], strict=False)) >= 1
    )
    assert times[-1] - times[0] == pytest.approx(4, abs=0.05)


def test_an_urgent_call_overtakes_those_that_wait():
    *others, urgent = made_at([False] * 4 * CALLS_A_SECOND + [True])
    assert urgent - others[0] == pytest.approx(1, abs=0.05)
    assert others[-1] - others[0] == pytest.approx(4, abs=0.05)


def test_in_a_crowd_a_call_is_prepared_only_shortly_before_it_is_made():
    async def call(throttle):
        clock = asyncio.get_running_loop().time
        await throttle.wait_for_room()
        prepared = clock()
        await throttle.wait(urgent=False)
        return prepared, clock()

    async def all_at_once():
        throttle = Throttle()
        return await asyncio.gather(*(call(throttle) for _ in range(10 * CALLS_A_SECOND)))

    with asyncio.Runner(loop_factory=SkippingLoop) as runner:
        times = runner.run(all_at_once())
    assert max(made - prepared for prepared, made in times) <= 1.01
    assert times[-1][1] - times[0][1] == pytest.approx(9, abs=0.5)
