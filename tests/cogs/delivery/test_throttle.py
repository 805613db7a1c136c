import asyncio
import selectors

import pytest

from cogs.delivery.throttle import CALLS_A_SECOND, URGENT, Throttle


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
        URGENT.set(urgent)
        return await throttle.wait()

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
        await throttle.wait()
        return prepared, clock()

    async def all_at_once():
        throttle = Throttle()
        return await asyncio.gather(*(call(throttle) for _ in range(10 * CALLS_A_SECOND)))

    with asyncio.Runner(loop_factory=SkippingLoop) as runner:
        times = runner.run(all_at_once())
    assert max(made - prepared for prepared, made in times) <= 1.01
    assert times[-1][1] - times[0][1] == pytest.approx(9, abs=0.5)


@pytest.mark.parametrize("stall", [0.1, 0.3, 0.7])
def test_calls_that_a_stall_bunches_up_still_arrive_within_the_limit(stall):
    arrivals = []

    async def call(throttle, after):
        clock = asyncio.get_running_loop().time
        await asyncio.sleep(after)
        made_at = await throttle.wait()
        await asyncio.sleep(0.05)
        await asyncio.sleep(max(0, stall - clock() % 10))
        arrivals.append(clock())
        await asyncio.sleep(0.05)
        throttle.note_answer(made_at)

    async def twice_too_many():
        throttle = Throttle()
        await asyncio.gather(*(call(throttle, n / 100) for n in range(1100)))

    with asyncio.Runner(loop_factory=SkippingLoop) as runner:
        runner.run(twice_too_many())
    assert min(late - early for early, late in zip(arrivals, arrivals[50:], strict=False)) >= 1
    assert len(arrivals) / (arrivals[-1] - arrivals[0]) > 42


def test_after_a_pause_calls_begin_again_evenly():
    async def paused():
        throttle = Throttle()
        throttle.pause(2)
        return await asyncio.gather(*(throttle.wait() for _ in range(CALLS_A_SECOND)))

    with asyncio.Runner(loop_factory=SkippingLoop) as runner:
        times = runner.run(paused())
    assert times == pytest.approx([3 + n / CALLS_A_SECOND for n in range(CALLS_A_SECOND)], abs=0.01)
