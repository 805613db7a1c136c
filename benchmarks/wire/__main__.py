"""Run the benchmarks on the wire: `python -m benchmarks.wire [PART ...]`. Linux only."""

import argparse
import asyncio
import gc
import os
import platform
import sys

from benchmarks.wire import (
    calls,
    cpu,
    fairness,
    heavy,
    kills,
    languages,
    leaderboard,
    load,
    noticeboards,
    overload,
    practice,
    scale,
    taps,
    tournament,
    uploads,
)

PARTS = {
    "taps": taps,
    "calls": calls,
    "uploads": uploads,
    "cpu": cpu,
    "load": load,
    "overload": overload,
    "fairness": fairness,
    "practice": practice,
    "scale": scale,
    "leaderboard": leaderboard,
    "noticeboards": noticeboards,
    "languages": languages,
    "heavy": heavy,
    "tournament": tournament,
    "kills": kills,
}


def main() -> int:
    """Fails if anything was lost or doubled. Speed is reported, never judged."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.wire", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    chosen = parser.parse_args().parts or list(PARTS)
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
    gc.disable()  # a pause in the stand-in would be charged to the bot
    sound = True
    for name in chosen:
        print(f"\n== {name}: {PARTS[name].__doc__}", flush=True)
        sound &= asyncio.run(PARTS[name].run())
        gc.collect()
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
