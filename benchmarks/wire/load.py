"""500 matches at ever more moves a second until hands fall behind, beside the bare bot."""

import asyncio
import itertools
import math
import time
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from random import Random

from benchmarks.wire.stage import BARE_BOT, percentile, report, report_problems, spread, stage
from tests.standin import Interaction, StandIn
from tests.standin.routes import ACKNOWLEDGE_SECONDS
from tests.wire.audit import eventually, untidy, wrong_moves
from tests.wire.players import TABLE, Duel, Style
from tests.wire.process import BotProcess
from tests.wire.stage import add_channels, commands_synced

MATCHES, CHANNELS = 500, 250
RATES = (
    20,
    25,
    30,
    35,
    40,
    45,
    50,
)  # 50 is Discord's limit, at one counted call a move
SECONDS = 30
BEHIND_SECONDS = 1
STARTS_A_SECOND = 6  # each costs seven counted calls
CATCH_UP_SECONDS = 180


@dataclass(frozen=True)
class Tap:
    duel: Duel
    turn: int
    interaction: Interaction

    @property
    def acknowledged(self) -> float:
        return self.interaction.delay or math.inf

    def seen_by(self, *viewers: int) -> float:
        times = (self.duel.reached[viewer][self.turn + 1 :] or [math.inf] for viewer in viewers)
        return max(each[0] for each in times) - self.interaction.created


async def run() -> bool:
    return all([await _load(style) for style in (Style.BUTTONS, Style.SLASH_IN_SERVER)])


async def _load(style: Style) -> bool:
    async with stage() as (discord, folder):
        channels = add_channels(discord, CHANNELS)
        duels = [Duel(discord.world, channels[n % CHANNELS], style) for n in range(MATCHES)]
        async with BotProcess(discord, folder) as bot:
            await commands_synced(discord)
            await seat(duels)
            for rate in RATES:
                if not await _measure(str(style), discord, bot, duels, rate):
                    break
            sound = report_problems("moves lost or doubled", wrong_moves(bot.database, duels))
            sound &= report_problems("messages behind or doubled", untidy(duels))
        if style is Style.BUTTONS:
            async with BotProcess(discord, folder, BARE_BOT) as bare:
                await _measure("bare bot", discord, bare, duels, RATES[-2], plays=False)
        return sound


async def seat(duels: list[Duel]) -> None:
    """Start every match and let both players move once, so that each hand has a live token."""
    for turn, rate in ((0, STARTS_A_SECOND), (1, 20), (2, 40)):
        async with (
            asyncio.timeout(CATCH_UP_SECONDS + len(duels) / rate),
            asyncio.TaskGroup() as all_,
        ):
            for duel in duels:
                all_.create_task(duel.play(turn, patience=30))
                await asyncio.sleep(1 / rate)
    await catch_up(duels)


async def _measure(
    name: str,
    discord: StandIn,
    bot: BotProcess,
    duels: list[Duel],
    rate: int,
    *,
    plays: bool = True,
) -> bool:
    """Whether the hands kept up."""
    print(f"{name}, {rate} moves a second offered for {SECONDS} s", flush=True)
    cpu, calls, uploaded = bot.cpu_seconds, discord.counted.total(), discord.uploaded
    discord.refusals.clear()
    taps = await offer_moves(duels, rate, SECONDS, plays=plays)
    ended = time.monotonic()
    if plays:
        await eventually(
            lambda: all(tap.seen_by(TABLE) < math.inf for tap in taps), CATCH_UP_SECONDS
        )
        await catch_up(duels)
    caught_up = time.monotonic() - ended
    await asyncio.sleep(ACKNOWLEDGE_SECONDS)

    delays = [tap.acknowledged for tap in taps]
    report("moves made", f"{len(taps):,}")
    report("missed 3 s deadlines", delays.count(math.inf))
    report("acknowledgement", spread(delays))
    hands = [tap.seen_by(*tap.duel.users) for tap in taps]
    if plays:
        report("both players see the move", spread(hands))
        tables = [tap.seen_by(TABLE) for tap in taps]
        report("the table shows it", f"{spread(tables)}, longest {max(tables):.1f} s")
        report("every message caught up after", f"{caught_up:.1f} s")
    report("counted calls per move", f"{(discord.counted.total() - calls) / len(taps):.2f}")
    report("429s", discord.rate_limited)
    report("uploaded per move", f"{(discord.uploaded - uploaded) / len(taps) / 1000:.0f} kB")
    cpu = (bot.cpu_seconds - cpu) / len(taps)
    report("CPU per move", f"{cpu * 1000:.1f} ms")
    report("peak memory", f"{bot.peak_megabytes:.0f} MB")
    return percentile(hands, 99) <= BEHIND_SECONDS


async def offer_moves(duels: list[Duel], rate: int, seconds: int, *, plays: bool) -> list[Tap]:
    """Moves come on schedule however slow the bot is, from the next match that is ready for one."""
    taps: list[Tap] = []
    queue = itertools.cycle(duels)

    def ready(duel: Duel) -> bool:
        return not (plays and duel.tried.get(duel.turn)) and bool(duel.offers())

    began = time.monotonic()
    for due in _arrivals(rate, seconds):
        await asyncio.sleep(began + due - time.monotonic())
        if duel := next(filter(ready, itertools.islice(queue, len(duels))), None):
            taps.append(Tap(duel, duel.turn, duel.move()))
    return taps


def _arrivals(rate: int, seconds: int) -> list[float]:
    """Independent players do not take turns with each other, so moves bunch at random."""
    rng = Random(rate)
    return sorted(rng.uniform(0, seconds) for _ in range(rate * seconds))


async def catch_up(duels: list[Duel]) -> None:
    async with asyncio.timeout(CATCH_UP_SECONDS):
        for duel in duels:
            await duel.wait(partial(attrgetter("in_step"), duel))
