"""A tournament through a restore and `check`."""

import shutil

from bot import GAMES
from host.admin import upkeep
from host.tournaments import Stage
from tests.sim import text


async def test_a_restore_takes_a_finished_one_back_to_the_restored_round(sim, cup, tmp_path):
    await cup.begin(4, rounds=1)
    match, _ = await cup.matches()
    then = text(sim.table(match))
    await upkeep.backup(sim.path, tmp_path / "copy")
    await cup.finish()
    await sim.bots[-1].close()
    shutil.copy(tmp_path / "copy", sim.path)
    await sim.restart()
    *position, clock = text(sim.table(match)).splitlines()
    assert position == then.splitlines()[:-1] and "until a player comes back" in clock
    assert "Round 1 of 1" in text(cup.live())
    await cup.finish()
    assert (await cup.state()).stage is Stage.FINISHED


async def test_check_finds_a_lost_timer_and_a_rebuild_sets_it_again(sim, cup):
    await cup.create(starts="2h")
    await cup.enter(4)
    await sim.bots[-1].close()
    assert (await upkeep.check(sim.path, GAMES)).problems == []
    sim.sql("UPDATE timers SET due_at = NULL")
    (problem,) = (await upkeep.check(sim.path, GAMES)).drift
    assert "tournament" in problem
    await upkeep.rebuild(sim.path, GAMES)
    await sim.restart()
    assert (await cup.state()).stage is Stage.SIGN_UP
    await sim.env.advance_time(2 * 60 * 60 + 10)
    assert len(await cup.matches()) == 2
