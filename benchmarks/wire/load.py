"""500 matches at ever more moves a second until hands fall behind, beside the bare bot."""

import asyncio
import itertools
import math
import time
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from random import Random
from typing import NamedTuple

from benchmarks.wire.stage import BARE_BOT, percentile, report, report_problems, spread, stage
from tests.standin import Interaction, StandIn
from tests.standin.routes import ACKNOWLEDGE_SECONDS
from tests.wire.audit import eventually, untidy, wrong_moves
from tests.wire.players import TABLE, Duel, Style
from tests.wire.process import BotProcess
from tests.wire.stage import add_channels, commands_synced

MATCHES, CHANNELS = 500, 250
MOVES_A_SECOND = 40
RATES = {
    Style.BUTTONS: (30, MOVES_A_SECOND, 50, 60, 80, 100),
    Style.SLASH_IN_SERVER: (30, 40, 50, 60),
}
SECONDS = 30
BEHIND_SECONDS = 1
STARTS_A_SECOND = 7  # each costs six counted calls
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


class Strain(NamedTuple):
    cpu: float
    """Seconds a move."""
    behind: bool


async def run() -> bool:
    return all([await _load(style, rates) for style, rates in RATES.items()])


async def _load(style: Style, rates: tuple[int, ...]) -> bool:
    async with stage() as (discord, folder):
        channels = add_channels(discord, CHANNELS)
        duels = [Duel(discord.world, channels[n % CHANNELS], style) for n in range(MATCHES)]
        async with BotProcess(discord, folder) as bot:
            await commands_synced(discord)
            await _seat(duels)
            strains: dict[int, Strain] = {}
            for rate in rates:
                strains[rate] = await _measure(str(style), discord, bot, duels, rate)
                if strains[rate].behind and rate >= MOVES_A_SECOND:
                    break
            sound = report_problems("moves lost or doubled", wrong_moves(bot.database, duels))
            sound &= report_problems("messages behind or doubled", untidy(duels))
        if style is Style.BUTTONS:
            async with BotProcess(discord, folder, BARE_BOT) as bare:
                least = await _measure(
                    "bare bot", discord, bare, duels, MOVES_A_SECOND, plays=False
                )
            ratio = strains[MOVES_A_SECOND].cpu / least.cpu
            report("CPU per move, jaipur-bot over the bare bot", f"{ratio:.1f}×")
        return sound


async def _seat(duels: list[Duel]) -> None:
    """Start every match and let both players move once, so that each hand has a live token."""
    for turn, rate in ((0, STARTS_A_SECOND), (1, MOVES_A_SECOND / 2), (2, MOVES_A_SECOND)):
        async with (
            asyncio.timeout(CATCH_UP_SECONDS + len(duels) / rate),
            asyncio.TaskGroup() as all_,
        ):
            for duel in duels:
                all_.create_task(duel.play(turn, patience=30))
                await asyncio.sleep(1 / rate)
    await _caught_up(duels)


async def _measure(
    name: str,
    discord: StandIn,
    bot: BotProcess,
    duels: list[Duel],
    rate: int,
    *,
    plays: bool = True,
) -> Strain:
    print(f"{name}, {rate} moves a second offered for {SECONDS} s", flush=True)
    cpu, calls, uploaded = bot.cpu_seconds, discord.counted.total(), discord.uploaded
    discord.refusals.clear()
    taps = await _tap(duels, rate, plays=plays)
    ended = time.monotonic()
    if plays:
        await eventually(
            lambda: all(tap.seen_by(TABLE) < math.inf for tap in taps), CATCH_UP_SECONDS
        )
        await _caught_up(duels)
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
    report("429s", sum(n for (status, _), n in discord.refusals.items() if status == 429))
    report("uploaded per move", f"{(discord.uploaded - uploaded) / len(taps) / 1000:.0f} kB")
    cpu = (bot.cpu_seconds - cpu) / len(taps)
    report("CPU per move", f"{cpu * 1000:.1f} ms")
    report("peak memory", f"{bot.peak_megabytes:.0f} MB")
    return Strain(cpu, percentile(hands, 99) > BEHIND_SECONDS)


async def _tap(duels: list[Duel], rate: int, *, plays: bool) -> list[Tap]:
    """Moves come on schedule however slow the bot is, from the next match that is ready for one."""
    taps: list[Tap] = []
    queue = itertools.cycle(duels)

    def ready(duel: Duel) -> bool:
        return not (plays and duel.tried.get(duel.turn)) and bool(duel.offers())

    began = time.monotonic()
    for due in _arrivals(rate):
        await asyncio.sleep(began + due - time.monotonic())
        if duel := next(filter(ready, itertools.islice(queue, len(duels))), None):
            taps.append(Tap(duel, duel.turn, duel.move()))
    return taps


def _arrivals(rate: int) -> list[float]:
    """Independent players do not take turns with each other, so moves bunch at random."""
    rng = Random(rate)
    return sorted(rng.uniform(0, SECONDS) for _ in range(rate * SECONDS))


async def _caught_up(duels: list[Duel]) -> None:
    async with asyncio.timeout(CATCH_UP_SECONDS):
        for duel in duels:
            await duel.wait(partial(attrgetter("in_step"), duel))
