async def put(hosting, key, seconds, *, calendar=False):
    host = hosting.host
    async with host.db.transaction() as tx:
        now = host.now() if calendar else host.play_time.now()
        await host.timers.put(tx, "test", key, seconds and now + seconds, calendar=calendar)


async def test_timers_fire_once_in_order_and_can_be_moved_or_cancelled(hosting):
    fired = []

    async def note(key):
        fired.append(key)

    hosting.host.timers.handlers["test"] = note
    for key, seconds in [(1, 300), (2, 200), (3, 100), (4, 50), (3, 400), (4, None)]:
        await put(hosting, key, seconds)
    await hosting.advance(1000)
    assert (fired, hosting.sql("SELECT * FROM timers")) == ([2, 1, 3], [])


async def test_downtime_puts_off_a_timer_in_play_time_but_not_one_on_the_calendar(hosting):
    fired = []

    async def note(key):
        fired.append(key)

    await put(hosting, 1, 600)
    await put(hosting, 2, 600, calendar=True)
    await hosting.restart(down=500)
    hosting.host.timers.handlers["test"] = note
    await hosting.advance(110)
    assert fired == [2]
    await hosting.advance(500)
    assert fired == [2, 1]
