"""Whatever goes wrong on the wire, no move is lost or doubled and the messages catch up."""

import asyncio
import signal
from random import Random

from cogs.delivery.state import SCROLLED_AWAY
from tests.marks import posix_only
from tests.standin import BOT_TOKEN, Channel, Fault, StandIn
from tests.standin.model import TOKEN_PREFIX
from tests.wire.audit import assert_all_is_well, eventually, play_on, rows, wrong_moves
from tests.wire.kills import kill_in_play
from tests.wire.players import TABLE, Duel
from tests.wire.process import BotProcess

pytestmark = posix_only


async def test_matches_outlive_sigkill_and_can_be_finished(
    bot: BotProcess, duels: list[Duel]
) -> None:
    async with asyncio.timeout(240), asyncio.TaskGroup() as tables:
        tables.create_task(duels[0].play(patience=1))
        others = [tables.create_task(duel.play(pause=0.5, patience=1)) for duel in duels[1:]]
        for seed in range(2):  # one kill falls in play, and one in the start that follows
            await kill_in_play(bot, duels, Random(seed))
            assert wrong_moves(bot.database, duels) == []
            await bot.start()
        for task in others:
            task.cancel()
    assert duels[0].over
    await assert_all_is_well(bot, duels)


async def test_a_table_that_was_posted_but_not_recorded_before_a_kill_is_not_left_behind(
    discord: StandIn, bot: BotProcess, channels: list[Channel]
) -> None:
    await play_on([duel := Duel(discord.world, channels[0])], 1)
    await assert_all_is_well(bot, [duel])
    for line in range(SCROLLED_AWAY):
        discord.world.post(duel.channel, {"content": f"Chat {line}"}, {})
    table, watchers = duel.live[TABLE], discord.world.watchers[duel.channel.id]
    watchers.append(lambda _: duel.live[TABLE] is table or bot.signal(signal.SIGKILL))
    duel.move()
    await duel.wait(lambda: duel.live[TABLE] is not table)
    watchers.pop()
    await bot.stop(signal.SIGKILL)
    await bot.start()
    await assert_all_is_well(bot, [duel])
    assert table.deleted


async def test_errors_and_an_outage_that_outlasts_the_bot_lose_nothing_and_leak_nothing(
    discord: StandIn, bot: BotProcess, duels: list[Duel]
) -> None:
    discord.faults.chances = dict.fromkeys(Fault, 0.04)
    late = Duel(discord.world, duels[0].channel)
    await play_on([*duels, late], 3)
    while len(discord.faults.struck) < len(Fault):
        await play_on([*duels, late], 1)
    discord.faults.chances = {}
    await assert_all_is_well(bot, [*duels, late])

    discord.faults.stuck = {duel.channel.id for duel in duels}
    await play_on(duels, 1)
    assert await bot.stop(signal.SIGTERM) == 0
    discord.faults.struck.clear()
    discord.faults.chances = {Fault.UNAVAILABLE: 1}
    discord.faults.stuck.clear()
    await eventually(lambda: discord.faults.struck.total() >= len(duels))
    discord.faults.chances = {}
    assert not any(duel.in_step for duel in duels)
    await bot.start()
    await assert_all_is_well(bot, duels)

    seeds = [seed for (seed,) in rows(bot.database, "SELECT seed FROM matches") if seed]
    for secret in (BOT_TOKEN, TOKEN_PREFIX, *(s.hex() for s in seeds), *(repr(s) for s in seeds)):
        assert secret not in bot.log
