async def put(sim, key, seconds, *, calendar=False):
    host = sim.host
    with sim.as_bot():
        async with host.db.transaction() as tx:
            now = host.now() if calendar else host.play_time.now()
            await host.timers.put(tx, "test", key, seconds and now + seconds, calendar=calendar)
    await sim.env.settle()


async def test_timers_fire_once_in_order_and_can_be_moved_or_cancelled(sim):
    fired = []

    async def note(key):
        fired.append(key)

    sim.host.timers.handlers["test"] = note
    for key, seconds in [(1, 300), (2, 200), (3, 100), (4, 50), (3, 400), (4, None)]:
        await put(sim, key, seconds)
    await sim.env.advance_time(1000)
    assert (fired, sim.sql("SELECT * FROM timers")) == ([2, 1, 3], [])


async def test_downtime_puts_off_a_timer_in_play_time_but_not_one_on_the_calendar(sim):
    fired = []

    async def note(key):
        fired.append(key)

    await put(sim, 1, 600)
    await put(sim, 2, 600, calendar=True)
    await sim.restart(down=500)
    sim.host.timers.handlers["test"] = note
    await sim.env.advance_time(110)
    assert fired == [2]
    await sim.env.advance_time(500)
    assert fired == [2, 1]
