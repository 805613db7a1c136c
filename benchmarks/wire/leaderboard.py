"""`/leaderboard` on a server with a long history, from the command to its picture."""

import asyncio
import itertools
import statistics

from benchmarks.wire.stage import report, stage
from tests.standin import Channel, Interaction, StandIn
from tests.wire import seeding
from tests.wire.audit import eventually
from tests.wire.process import BotProcess
from tests.wire.stage import add_channels, commands_synced

SIZES = (100_000, 1_000_000)
"""In rounds, which make 5,000 and 50,000 players."""
BOARDS = list(
    itertools.product(("seals", "wins", "rating"), ("all time", "this month", "last month"))
)
ASKERS = range(seeding.FIRST_USER, seeding.FIRST_USER + 20)
PAST_THE_END = "999999"
SPRITES_SECONDS = 2  # a bot that has just logged in is busy drawing them


async def run() -> bool:
    for size in SIZES:
        async with stage(latency=0) as (discord, folder):
            (channel,) = add_channels(discord, 1)
            bot = BotProcess(discord, folder)
            await asyncio.to_thread(seeding.finished_rounds, bot.database, size, channel)
            await seeding.migrate(bot.database)
            print(f"jaipur-bot, {size:,} rounds, {size // seeding.ROUNDS_A_PLAYER:,} players")
            async with bot:
                await commands_synced(discord)
                await eventually(lambda: "Logged in" in bot.log)  # noqa: B023 (used at once)
                await asyncio.sleep(SPRITES_SECONDS)
                for by, period in BOARDS:
                    asked = [await _ask(discord, channel, u, by=by, period=period) for u in ASKERS]
                    last = [await _last_page(discord, each) for each, _ in asked]
                    first = [seconds for _, seconds in asked]
                    report(f"{by}, {period}", f"{_summary(first)}; last page {_summary(last)}")
    return True


async def _ask(
    discord: StandIn, channel: Channel, user: int, **options: str
) -> tuple[Interaction, float]:
    """With the seconds until its picture is there. Only a board's first asker has that drawn."""
    shown = asyncio.Event()
    discord.world.watchers[channel.id] = [lambda message: message.pictures and shown.set()]
    asked = discord.world.slash(user, channel, "leaderboard", **options)
    await asyncio.wait_for(shown.wait(), 3)
    seconds = asked.age
    await asyncio.sleep(0.01)
    return asked, seconds


async def _last_page(discord: StandIn, asked: Interaction) -> float:
    """Press Next as if it led to the end, sparing thousands of presses on the way."""
    (board,) = asked.replies
    button = next(each for each in board.controls if each.get("label") == "Next")
    *which, _, reader, server = button["custom_id"].split()
    jump = " ".join([*which, PAST_THE_END, reader, server])
    turned = asyncio.Event()
    discord.world.watchers[board.channel.id] = [lambda _: turned.set()]
    press = discord.world.press(asked.user, board, button | {"custom_id": jump})
    await asyncio.wait_for(turned.wait(), 3)
    return press.age


def _summary(seconds: list[float]) -> str:
    return f"median {statistics.median(seconds) * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms"
