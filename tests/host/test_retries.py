"""A timer whose handler fails."""

import pytest

from host import StoreError
from host.match.clock import DAY, HOUR


@pytest.fixture(autouse=True)
def tracebacks_are_expected(monkeypatch):
    monkeypatch.setattr("host.runtime.timers.log.disabled", True)


async def put(hosting, due_at):
    async with hosting.host.db.transaction() as tx:
        await hosting.host.timers.put(tx, "test", 1, due_at)
    await hosting.settle()


def failing(hosting, error, times=1000):
    tries = []

    async def fail(_):
        tries.append(hosting.elapsed)
        if len(tries) <= times:
            raise error

    hosting.host.timers.handlers["test"] = fail
    return tries


@pytest.mark.parametrize("error", [ValueError, StoreError])
async def test_it_backs_off_and_is_trouble_until_it_works(hosting, error):
    tries, timers = failing(hosting, error, times=11), hosting.host.timers
    await put(hosting, 0)
    await hosting.advance(29)
    assert timers.trouble is None
    await hosting.advance(1)
    assert "test timer has failed 3 times" in timers.trouble
    await hosting.advance(DAY)
    assert tries[:5] == [0, 10, 30, 70, 150]
    assert (len(tries), tries[-1] - tries[-2], timers.trouble) == (12, HOUR, None)


@pytest.mark.parametrize(("due_at", "more"), [(None, 0), (0, 1)])
async def test_one_that_is_cancelled_or_set_again_starts_afresh(hosting, due_at, more):
    tries = failing(hosting, ValueError)
    await put(hosting, 0)
    await hosting.advance(100)
    await put(hosting, due_at)
    assert (len(tries), hosting.host.timers.trouble) == (4 + more, None)
