"""Starting with a great many open matches."""

import asyncio
import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from statistics import median

from benchmarks.wire.stage import BARE_BOT, other_checkouts, report, stage
from tests.standin import Channel, StandIn
from tests.standin.model import Json
from tests.wire import seeding
from tests.wire.process import BOT, BotProcess
from tests.wire.stage import add_channels

CHANNELS = 1000
STARTS = 15
SYNC_SECONDS = 3
WATCH_SECONDS = 12


@dataclass
class Case:
    name: str
    matches: int
    script: Path = BOT
    down: float = 0
    seconds: list[float] = field(default_factory=list)
    commands: list[Json] = field(default_factory=list)


async def run() -> bool:
    cases = [
        Case("10,000 open matches", 10_000),
        Case("100,000", 100_000),
        Case("100,000, after three hours down", 100_000, down=3 * seeding.HOUR),
        Case("bare bot", 0, BARE_BOT),
    ]
    cases += [Case(f"100,000, on {name}", 100_000, bot) for name, bot in other_checkouts().items()]
    async with stage() as (discord, folder):
        channel, *_ = channels = add_channels(discord, CHANNELS)
        bots = []
        for case in cases:
            print(case.name, flush=True)
            bots.append(bot := await _prepare(discord, folder, case, channels))
            async with _rested(discord, case, bot):
                await _watch(discord, bot)
        for _ in range(STARTS):  # in turn, since the machine's speed drifts
            for case, bot in zip(cases, bots, strict=True):
                async with _rested(discord, case, bot):
                    case.seconds.append(await _first_answer(discord, bot, channel))
    print(f"From launch to answering /matches: the median and range of {STARTS} starts")
    for case in cases:
        times = case.seconds
        report(case.name, f"{median(times):.2f} s ({min(times):.2f} to {max(times):.2f})")
    return True


async def _prepare(
    discord: StandIn, folder: Path, case: Case, channels: list[Channel]
) -> BotProcess:
    """Seed a database, and make the first run, which compiles the source and syncs the commands."""
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    bot = BotProcess(discord, folder / str(id(case)), case.script, **bytecode)
    await asyncio.to_thread(seeding.open_matches, bot.database, case.matches, channels)
    if case.script == BOT:
        await seeding.migrate(bot.database)
    async with bot:
        await asyncio.sleep(SYNC_SECONDS)
    case.commands = discord.world.commands
    return bot


def _rested(discord: StandIn, case: Case, bot: BotProcess) -> BotProcess:
    discord.world.commands = case.commands
    discord.counted.clear()
    if case.down:
        with closing(sqlite3.connect(bot.database)) as db, db:
            db.execute("UPDATE play_time SET behind = behind - ?", (case.down,))
    return bot


async def _first_answer(discord: StandIn, bot: BotProcess, channel: Channel) -> float:
    asked = discord.world.slash(seeding.FIRST_USER + 2, channel, "matches")
    await asyncio.wait_for(asked.acknowledged.wait(), 3)
    return time.monotonic() - bot.started


async def _watch(discord: StandIn, bot: BotProcess) -> None:
    totals = [0]
    for _ in range(WATCH_SECONDS):
        await asyncio.sleep(1)
        totals.append(discord.counted.total())
    busiest = max(after - before for before, after in pairwise(totals))
    report(
        f"counted calls in the first {WATCH_SECONDS} s, login included",
        f"{totals[-1]}; at most {busiest} in a second",
    )
    report("peak memory", f"{bot.peak_megabytes:.0f} MB")
