"""SIGKILL at random moments of play, tournaments, deletions and backups, on two bots at once."""

import asyncio
import os
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from benchmarks.wire.cup import Cup
from benchmarks.wire.stage import report, report_problems, stage
from host import Deletions
from tests.standin import Channel, StandIn
from tests.wire.audit import eventually, rows, untidy, wrong_moves
from tests.wire.kills import kill_in_play, play_and_leave, traces
from tests.wire.players import Duel
from tests.wire.process import BotProcess
from tests.wire.stage import add_channels, commands_synced

KILLS, BOTS = int(os.environ.get("KILLS", "1000")), 2
EVERY_NTH_IN_A_BACKUP = 10
TABLES = 3
EXITS = 10
"""Channels in which players delete their data, since one's rate limit cannot keep up with them."""
FINISH_SECONDS = 600

_ERASING = "SELECT 1 FROM timers WHERE event IN ('erase', 'hands', 'scrub')"
_REWRITE = "SELECT 1 FROM timers WHERE event = 'rewrite'"
_MISSEATED = """
    SELECT 'a tournament match has no pairing' FROM matches
    WHERE source = 'tournament' AND id NOT IN (SELECT match_id FROM pairings WHERE match_id)
    UNION ALL SELECT 'two players met twice' FROM pairings WHERE second NOT NULL
    GROUP BY tournament_id, min(first, second), max(first, second) HAVING count(*) > 1
"""


async def run() -> bool:
    counts: Counter[str] = Counter()
    began = time.monotonic()
    found = await asyncio.gather(*(_torment(Random(n), counts) for n in range(BOTS)))
    for measure, count in counts.items():
        report(measure, f"{count:,}")
    report("the whole run", f"{time.monotonic() - began:,.0f} s")
    return report_problems(
        "anything lost, doubled, behind, damaged or undeleted", sorted(set().union(*found))
    )


async def _torment(rng: Random, counts: Counter[str]) -> list[str]:
    async with stage() as (discord, folder):
        hall, *channels = add_channels(discord, TABLES + 1)
        exits = add_channels(discord, EXITS)
        backups = folder / "backups"
        backups.mkdir()
        async with BotProcess(discord, folder, BACKUP_DIR=str(backups)) as bot:
            await commands_synced(discord)
            duels: list[Duel] = []
            cups: list[Cup] = []
            gone: list[int] = []
            problems, last_orders = [], asyncio.Event()
            async with asyncio.timeout(None) as limit, asyncio.TaskGroup() as tables:
                tables.create_task(_keep_competing(discord, hall, bot, cups, last_orders))
                tables.create_task(_keep_leaving(discord, exits, bot, gone, rng, last_orders))
                for channel in channels:
                    tables.create_task(_keep_playing(discord, channel, duels, last_orders))
                kills, began = 0, time.monotonic()
                while kills < KILLS // BOTS:
                    await kill_in_play(bot, duels, rng)
                    counts["kills"] += 1
                    counts["  during a tournament"] += cups[-1].stage == "running"
                    counts["  before a deletion was complete"] += bool(rows(bot.database, _ERASING))
                    playing = [duel for duel in duels if not duel.over]
                    problems += wrong_moves(bot.database, [*playing, *cups[-1].matches.values()])
                    if (kills := kills + 1) % EVERY_NTH_IN_A_BACKUP == EVERY_NTH_IN_A_BACKUP - 1:
                        kills += 1
                        counts["kills"] += 1
                        counts["  during a backup"] += await _kill_in_backup(bot, backups, rng)
                        problems += _damaged(backups)
                    await _start(bot, counts)
                report("a kill and a start", f"{(time.monotonic() - began) / kills:.1f} s")
                last_orders.set()
                limit.reschedule(asyncio.get_running_loop().time() + FINISH_SECONDS)
            with suppress(TimeoutError):
                await eventually(
                    lambda: not (untidy(duels) or rows(bot.database, _ERASING)), FINISH_SECONDS
                )
                await bot.stop(signal.SIGKILL)
                await _start(bot, counts)
                await eventually(lambda: not rows(bot.database, f"{_REWRITE} UNION {_ERASING}"))
            await bot.stop(signal.SIGKILL)  # a clean stop would empty the `-wal`
            counts["players who deleted their data in mid-match"] += len(gone)
            problems += traces(discord.world, bot.database, gone)
            problems += ["a deletion never ends"] * len(rows(bot.database, _ERASING))
            problems += _unlisted(bot.database, gone)
            matches = [*duels, *(match for cup in cups for match in cup.matches.values())]
            counts["moves shown"] += sum(max(each.shown)[0] for each in matches)
            counts["matches, all played to the end"] += len(matches)
            counts["tournaments, all played to the end"] += len(cups)
            problems += wrong_moves(bot.database, matches) + untidy(duels) + _damaged(backups)
            problems += [problem for (problem,) in rows(bot.database, _MISSEATED)]
            return problems + (["`jaipur-bot check` fails"] if await bot.run("check") else [])


async def _start(bot: BotProcess, counts: Counter[str]) -> None:
    """A rewrite that is waiting falls due, so that kills meet it too."""
    if rows(bot.database, _REWRITE):
        counts["rewrites brought forward"] += 1
        with closing(sqlite3.connect(bot.database)) as db, db:
            db.execute("UPDATE timers SET due_at = 0, key = -abs(key) WHERE event = 'rewrite'")
    await bot.start()


def _unlisted(database: Path, gone: list[int]) -> list[str]:
    (deletions := Deletions(database)).load("")
    return [
        f"user {user} is not on the list of deletions"
        for user in gone
        if not deletions.time_of(user)
    ]


async def _kill_in_backup(bot: BotProcess, backups: Path, rng: Random) -> bool:
    """The day's backup is made at the start if it is missing. True if the kill cut it short."""
    for backup in _files(backups, "*-daily-*"):
        backup.unlink()
    await bot.launch()
    async with asyncio.timeout(60):
        while not _files(backups, "*-daily-*"):  # noqa: ASYNC110 (it is about another process)
            await asyncio.sleep(0.001)
    await asyncio.sleep(rng.uniform(0, 0.005))
    await bot.stop(signal.SIGKILL)
    return bool(_files(backups, "*.db.partial"))


def _files(folder: Path, pattern: str) -> list[Path]:
    return list(folder.glob(pattern))


def _damaged(backups: Path) -> list[str]:
    return [
        f"{backup.name} is damaged"
        for backup in _files(backups, "*.db")
        if rows(backup, "PRAGMA integrity_check") != [("ok",)]
    ]


async def _keep_playing(
    discord: StandIn, channel: Channel, duels: list[Duel], last_orders: asyncio.Event
) -> None:
    while not last_orders.is_set():
        duels.append(duel := Duel(discord.world, channel))
        await duel.play(pause=0.1, patience=0.7)


async def _keep_leaving(
    discord: StandIn,
    exits: list[Channel],
    bot: BotProcess,
    gone: list[int],
    rng: Random,
    last_orders: asyncio.Event,
) -> None:
    while not last_orders.is_set():
        duel = Duel(discord.world, exits[len(gone) % EXITS])
        gone.append(await play_and_leave(discord.world, duel, bot.database, rng))


async def _keep_competing(
    discord: StandIn, channel: Channel, bot: BotProcess, cups: list[Cup], last_orders: asyncio.Event
) -> None:
    while not last_orders.is_set():
        cups.append(cup := Cup(discord.world, channel, bot.database))
        await cup.play()
