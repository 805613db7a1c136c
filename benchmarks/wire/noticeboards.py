"""2,000 noticeboards at the busiest midnight, a month's end, while matches are played."""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from signal import Signals

from benchmarks.wire.load import catch_up, offer_moves, seat
from benchmarks.wire.stage import report, spread, stage
from host.admin.noticeboards import MIDNIGHT_TIMER
from host.play.booking import month_of
from tests.standin import Channel
from tests.standin.model import snowflake
from tests.wire import seeding
from tests.wire.audit import eventually
from tests.wire.players import TABLE, Duel, Style
from tests.wire.process import BotProcess
from tests.wire.stage import add_channels, commands_synced

BOARDS = 2000
MATCHES, MOVES_A_SECOND, SECONDS = 100, 5, 20
PATIENCE = 600
MIDNIGHT_BOT = Path(__file__).with_name("midnight_bot.py")


async def run() -> bool:
    async with stage() as (discord, folder):
        halls = [discord.world.add_channel(snowflake()) for _ in range(BOARDS)]
        duels = [
            Duel(discord.world, each, Style.BUTTONS) for each in add_channels(discord, MATCHES)
        ]
        bot = BotProcess(discord, folder, MIDNIGHT_BOT)
        await seeding.migrate(bot.database)
        _put_up(bot.database, halls)

        def ended() -> int:
            return sum(len(hall.messages) > 1 for hall in halls)

        async with bot:
            await commands_synced(discord)
            await eventually(lambda: all(hall.messages for hall in halls), PATIENCE)
            rested = asyncio.create_task(asyncio.sleep(60))
            await seat(duels)
            await rested
            discord.refusals.clear()
            await _play("before midnight", duels)
            report("429s before midnight", discord.rate_limited)
            discord.refusals.clear()
            bot.signal(Signals.SIGUSR1)
            await eventually(ended, PATIENCE)
            done = asyncio.create_task(eventually(lambda: ended() == BOARDS, PATIENCE))
            await _play("just after midnight", duels)
            report(f"{BOARDS:,} edits and podiums took", f"{await done:.0f} s")
            report("429s from midnight on", discord.rate_limited)
            report("peak memory", f"{bot.peak_megabytes:.0f} MB")
        return not discord.rate_limited and all(len(hall.messages) == 2 for hall in halls)


async def _play(when: str, duels: list[Duel]) -> None:
    taps = await offer_moves(duels, MOVES_A_SECOND, SECONDS, plays=True)
    await catch_up(duels)
    report(f"{when}: both hands show a move", spread([t.seen_by(*t.duel.users) for t in taps]))
    report(f"{when}: the table shows it", spread([tap.seen_by(TABLE) for tap in taps]))


def _put_up(database: Path, halls: list[Channel]) -> None:
    """Each server has three players with seals this month, and so a podium of its own."""
    month = month_of(time.time())
    with closing(sqlite3.connect(database)) as db, db:
        db.execute(
            "INSERT INTO timers (event, key, calendar, due_at) VALUES (?, 0, 1, 0)",
            (MIDNIGHT_TIMER,),
        )
        for number, hall in enumerate(halls):
            db.execute("INSERT INTO servers (id) VALUES (?)", (hall.guild,))
            db.execute("INSERT INTO noticeboards VALUES (?, ?, 1, 1)", (hall.guild, month))
            db.execute(
                "INSERT INTO noticeboard_addresses VALUES (?1, ?2, ?2, NULL, NULL, '[]')",
                (hall.guild, hall.id),
            )
            for seals in (1, 2, 3):
                user = 3 * number + seals
                db.execute("INSERT INTO members VALUES (?, ?, ?)", (user, hall.guild, f"P{user}"))
                db.executemany(
                    "INSERT INTO standings VALUES (?, 'jaipur', ?, ?, ?, 1, 1, NULL, NULL)",
                    [(hall.guild, period, user, seals) for period in ("all", month)],
                )
