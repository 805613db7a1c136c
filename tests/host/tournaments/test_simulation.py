"""A slice of the thousand that `benchmarks.tournaments` holds."""

from tests.host.tournaments.simulation import Simulation

MET = ("absentees", "turns missed", "banks emptied", "correct and undo", "removals", "let back in")
MET += ("restarts that cut work short",)


async def test_every_tournament_is_fair_and_ends_whatever_befalls_it(
    tmp_path, caplog, same_deals, no_fsync
):
    async with Simulation(tmp_path / "jaipur.db") as simulation:
        for seed in range(100):
            assert await simulation.hold(seed) == [], seed
            if seed >= 5 and all(simulation.seen[each] for each in MET):
                break
    assert all(simulation.seen[each] for each in MET), simulation.seen
    assert not [record for record in caplog.records if record.exc_info]
