"""Hold 1,000 tournaments with dropouts on the real host: `python -m benchmarks.tournaments`."""

import asyncio
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.host.tournaments.simulation import Simulation

TOURNAMENTS = 1000


async def main() -> int:
    """Fails if any sticks, or pairs unfairly."""
    began, faults = time.monotonic(), []
    with TemporaryDirectory() as folder:
        async with Simulation(Path(folder, "jaipur.db")) as simulation:
            for seed in range(TOURNAMENTS):
                faults += [f"seed {seed}: {fault}" for fault in await simulation.hold(seed)]
    print(f"{TOURNAMENTS:,} tournaments in {time.monotonic() - began:.0f} s")
    for name, count in sorted(simulation.seen.items()):
        print(f"  {name:<20} {count:,}")
    print(f"  {'stuck or unfair':<20} {len(faults)}", *faults, sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
