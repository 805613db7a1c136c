"""The real bot, which on SIGUSR1 does the next heavy job and prints its loop's longest stall."""

import asyncio
import signal
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

import bot
from host.admin import backups
from host.admin.privacy import REWRITE_TIMER
from host.admin.servers import PURGE_TIMER
from tests.wire.seeding import FIRST_USER, REGULAR

TICK = 0.002


async def _void(host, guild_id):
    await host.moderation.void(guild_id, 1)
    await _timers_done(host)


async def _void_all(host, guild_id):
    await host.moderation.void_all(guild_id, FIRST_USER + 1, sys.maxsize)
    await _timers_done(host)


async def _export(host, _):
    async for _document in host.privacy.export(REGULAR):
        pass


async def _erase(host, _):
    await host.privacy.erase(REGULAR)
    await _timers_done(host)


async def _rewrite(host, _):
    await host.timers.handlers[REWRITE_TIMER](0)


async def _back_up(*_):
    await backups.make(Path("jaipur.db"), Path("backup.db"))


async def _purge(host, guild_id):
    await host.timers.handlers[PURGE_TIMER](guild_id)


JOBS = {
    "void the first match, and rate the rest again": _void,
    "void all of one player's matches": _void_all,
    "export the regular's data": _export,
    "delete the regular's data": _erase,
    "rewrite the file, as within an hour of a deletion": _rewrite,
    "back up": _back_up,
    "purge the server": _purge,
}


async def _timers_done(host):
    waiting = "SELECT 1 FROM timers WHERE event IN ('void', 'rerate', 'erase', 'scrub')"
    while await host.db.value(waiting):  # noqa: ASYNC110 (the store is what is watched)
        await asyncio.sleep(0.1)


async def _watch(host, job):
    guild_id = await host.db.value("SELECT guild_id FROM matches ORDER BY id LIMIT 1")
    work, longest = asyncio.create_task(job(host, guild_id)), 0
    while not work.done():
        before = time.monotonic()
        await asyncio.sleep(TICK)
        longest = max(longest, time.monotonic() - before - TICK)
    work.result()
    print(f"stalled {longest}", flush=True)


def create_bot(settings):
    client, jobs = bot.create_bot(settings), iter(JOBS.values())

    def begin():
        host = client.services.host
        host.tasks.start(lambda: _watch(host, next(jobs)))

    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, begin)
    return client


if __name__ == "__main__":
    sys.exit(bot.run(create_bot, bot.GAMES))
