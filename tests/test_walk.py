"""One short walk. `make walk` takes many long ones."""

import os

import pytest

from tests.walk import Walk

WALKS, STEPS = int(os.environ.get("WALKS", 1)), int(os.environ.get("STEPS", 200))
LOCALES = ["en-US", "fr", "es-419", "de", "pt-BR"]


@pytest.mark.timeout(300 + 2 * STEPS)
@pytest.mark.parametrize("seed", range(WALKS))
async def test_nothing_is_lost_or_stuck_after_a_random_walk(
    hasty_computers, sim, seed, step_clock, locales
):
    walk = Walk(sim, seed, step_clock, locales, LOCALES[seed % 5 :] + LOCALES[: seed % 5])
    await walk.run(STEPS)
    await walk.check()
    assert sim.sql("SELECT 1 FROM standings"), "the rebuild had nothing to be compared with"
    assert sim.sql("SELECT 1 FROM matches WHERE uncounted = 'voided'")
    assert walk.invariants.hands_checked > STEPS
    assert walk.in_front.checked, "no typed move was played under a hand"
    assert len(walk.used) > len(walk.unused())
    moves = len(walk.invariants.log)
    print(f"{moves:,} moves, {len(walk.erased)} erasures; never used: {walk.unused()}")
