"""What every benchmark starts with and ends with."""

import math
import os
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.standin import StandIn
from tests.wire.process import BOT

BARE_BOT = Path(__file__).with_name("bare.py")


@asynccontextmanager
async def stage(**timing: float) -> AsyncIterator[tuple[StandIn, Path]]:
    """A stand-in, and a folder for the bot's files."""
    with TemporaryDirectory(prefix="jaipur-bench-") as folder:
        async with StandIn(**timing) as discord:
            yield discord, Path(folder)


def other_checkouts() -> dict[str, Path]:
    """The `bot.py` of each folder in AGAINST, a list like PATH, by the name to report it under."""
    folders = filter(None, os.environ.get("AGAINST", "").split(os.pathsep))
    return {f"the checkout in {each}": Path(each, "bot.py").absolute() for each in folders}


def checkouts() -> dict[str, Path]:
    return {"this checkout": BOT} | other_checkouts()


def percentile(samples: Iterable[float], percent: float) -> float:
    ordered = sorted(samples)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]


def spread(seconds: list[float]) -> str:
    return ", ".join(f"p{p} {percentile(seconds, p) * 1000:,.0f} ms" for p in (50, 99))


def report(measure: str, figure: object) -> None:
    print(f"  {measure:<58} {figure}", flush=True)


def report_problems(measure: str, problems: list[str]) -> bool:
    """True if there are none."""
    report(measure, len(problems))
    for problem in problems[:10]:
        print(f"    {problem}", flush=True)
    return not problems
