"""Hold tournaments of unreliable people on the real host: `python -m benchmarks.tournaments`."""

import asyncio
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.host.tournaments.simulation import Simulation

TOURNAMENTS = 1000


async def main() -> int:
    """Fails if one sticks, pairs unfairly, mistimes a player, misjudges a no-show or a ruling."""
    faults = []
    with TemporaryDirectory() as folder:
        async with Simulation(Path(folder, "jaipur.db")) as simulation:
            for seed in range(TOURNAMENTS):
                faults += [f"seed {seed}: {fault}" for fault in await simulation.hold(seed)]
                if (seed + 1) % 100 == 0:
                    print(f"{seed + 1:,} held, with {len(faults)} faults", flush=True)
    print(f"{TOURNAMENTS:,} tournaments in {time.process_time():.0f} s of CPU")
    for name, count in sorted(simulation.seen.items()):
        print(f"  {name:<45} {count:,}")
    print(f"  {'faults':<45} {len(faults)}", *faults, sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
