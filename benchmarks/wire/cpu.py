"""CPU per move, at an ordinary pace and in a rush, beside the bare bot."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from signal import SIGKILL

from benchmarks.wire.load import catch_up, offer_moves, seat
from benchmarks.wire.stage import BARE_BOT, checkouts, report, report_problems, stage
from tests.standin import StandIn
from tests.wire.audit import untidy, wrong_moves
from tests.wire.players import Duel
from tests.wire.process import BotProcess
from tests.wire.stage import add_channels, commands_synced

MATCHES = 100
RATES = (5, 40)
SPELLS, SECONDS = 4, 8
REST_SECONDS = 1  # for the last moves to be shown


@dataclass(frozen=True)
class Entrant:
    discord: StandIn
    bot: BotProcess
    duels: list[Duel]
    plays: bool = True

    async def spell(self, rate: int) -> tuple[float, int]:
        """The CPU seconds spent, and the moves made."""
        before = self.bot.cpu_seconds
        taps = await offer_moves(self.duels, rate, SECONDS, plays=self.plays)
        await asyncio.sleep(REST_SECONDS)
        await catch_up(self.duels)
        return self.bot.cpu_seconds - before, len(taps)


async def run() -> bool:
    async with AsyncExitStack() as stack:
        entrants = {name: await _enter(stack, script) for name, script in checkouts().items()}
        for rate in RATES:
            spells: dict[str, list[tuple[float, int]]] = {name: [] for name in entrants}
            for _ in range(SPELLS):  # in turn, since the machine's speed drifts
                for name, entrant in entrants.items():
                    spells[name].append(await entrant.spell(rate))
            print(f"{rate} moves a second")
            for name, measured in spells.items():
                _report(name, *map(sum, zip(*measured, strict=True)))
        ours = next(iter(entrants.values()))  # the audit knows only this checkout's words
        problems = wrong_moves(ours.bot.database, ours.duels) + untidy(ours.duels)
        await _measure_bare_bot(ours)
    return report_problems("faults", problems)


async def _measure_bare_bot(ours: Entrant) -> None:
    """It takes over our hands, so as to be sent the same presses."""
    await ours.bot.stop(SIGKILL)
    async with BotProcess(ours.discord, ours.bot.database.parent, BARE_BOT) as bare:
        await asyncio.sleep(REST_SECONDS)
        _report("the bare bot", *await replace(ours, bot=bare, plays=False).spell(RATES[-1]))


async def _enter(stack: AsyncExitStack, script: Path) -> Entrant:
    discord, folder = await stack.enter_async_context(stage())
    duels = [Duel(discord.world, channel) for channel in add_channels(discord, MATCHES)]
    bot = await stack.enter_async_context(BotProcess(discord, folder, script))
    await commands_synced(discord)
    await seat(duels)
    return Entrant(discord, bot, duels)


def _report(name: str, seconds: float, moves: float) -> None:
    report(name, f"{seconds / moves * 1000:.1f} ms a move, over {moves} moves")
