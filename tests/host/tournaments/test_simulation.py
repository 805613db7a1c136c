"""A slice of the thousand that `benchmarks.tournaments` holds."""

from tests.host.tournaments.simulation import Simulation


async def test_no_tournament_sticks_or_pairs_unfairly_whatever_befalls_it(tmp_path, caplog):
    async with Simulation(tmp_path / "jaipur.db") as simulation:
        for seed in range(10):
            assert await simulation.hold(seed) == [], seed
    assert simulation.seen["no-shows"] and simulation.seen["withdrawals"]
    assert not [record for record in caplog.records if record.exc_info]
