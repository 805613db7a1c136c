"""A slice of the thousand that `benchmarks.tournaments` holds."""

from tests.host.tournaments.simulation import Simulation


async def test_every_tournament_is_fair_and_ends_whatever_befalls_it(tmp_path, caplog):
    async with Simulation(tmp_path / "jaipur.db") as simulation:
        for seed in range(6):
            assert await simulation.hold(seed) == [], seed
    met = ("absentees", "turns missed", "banks emptied", "correct and undo", "remove and undo")
    assert all(simulation.seen[each] for each in met), simulation.seen
    assert not [record for record in caplog.records if record.exc_info]
