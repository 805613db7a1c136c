"""Whatever goes wrong on the wire, no move is lost or doubled and the messages catch up."""

import asyncio
import signal
import sqlite3
from contextlib import closing
from random import Random

from tests.marks import posix_only
from tests.standin import BOT_TOKEN, Fault, StandIn
from tests.standin.model import TOKEN_PREFIX
from tests.wire.audit import assert_all_is_well, eventually, play_on, wrong_moves
from tests.wire.kills import kill_in_play
from tests.wire.players import Duel
from tests.wire.process import BotProcess

pytestmark = posix_only


async def test_matches_outlive_sigkill_and_can_be_finished(
    bot: BotProcess, duels: list[Duel]
) -> None:
    async with asyncio.timeout(240), asyncio.TaskGroup() as tables:
        tables.create_task(duels[0].play(patience=1))
        others = [tables.create_task(duel.play(pause=0.1, patience=1)) for duel in duels[1:]]
        for seed in range(3):
            await kill_in_play(bot, duels, Random(seed))
            assert wrong_moves(bot.database, duels) == []
            await bot.start()
        for task in others:
            task.cancel()
    assert duels[0].over
    await assert_all_is_well(bot, duels)


async def test_errors_and_dropped_connections_lose_nothing_and_leak_nothing(
    discord: StandIn, bot: BotProcess, duels: list[Duel]
) -> None:
    discord.faults.chances = dict.fromkeys(Fault, 0.04)
    late = Duel(discord.world, duels[0].channel)
    duels = [*duels, late]
    await play_on(duels, 5)
    while len(discord.faults.struck) < len(Fault):
        await play_on(duels, 1)
    discord.faults.chances = {}
    await assert_all_is_well(bot, duels)

    with closing(sqlite3.connect(bot.database)) as db:
        seeds = [seed for (seed,) in db.execute("SELECT seed FROM matches WHERE length(seed)")]
    for secret in (BOT_TOKEN, TOKEN_PREFIX, *(s.hex() for s in seeds), *(repr(s) for s in seeds)):
        assert secret not in bot.log


async def test_messages_catch_up_after_an_outage_that_outlasts_the_bot(
    discord: StandIn, bot: BotProcess, duels: list[Duel]
) -> None:
    await assert_all_is_well(bot, duels)
    discord.faults.stuck = {duel.channel.id for duel in duels}
    await play_on(duels, 1)
    assert await bot.stop(signal.SIGTERM) == 0
    discord.faults.chances = {Fault.UNAVAILABLE: 1}
    discord.faults.stuck.clear()
    await eventually(lambda: discord.faults.struck.total() >= len(duels))
    discord.faults.chances = {}
    assert not any(duel.in_step for duel in duels)

    await bot.start()
    await assert_all_is_well(bot, duels)
