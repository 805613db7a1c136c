"""A fault covers the deadline of a live tournament match. Then its player stays away."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from signal import Signals

from benchmarks.wire.stage import report, stage
from tests.standin import Channel, Fault, StandIn
from tests.standin.model import Refusal
from tests.wire.audit import eventually, rows
from tests.wire.process import BotProcess
from tests.wire.stage import add_channels, commands_synced

BANK_SECONDS, FAULT_AFTER, FAULT_SECONDS = 60, 20, 70
PATIENCE = 200
PLAYERS = (101, 102, 103)
CALLBACK = "POST /interactions/{id}/{token}/callback"


@dataclass
class Scene:
    discord: StandIn
    bot: BotProcess
    channel: Channel

    def ask_for_hands(self) -> None:
        for player in PLAYERS:
            self.discord.world.slash(player, self.channel, "jaipur hand")

    def press(self, label: str, *users: int) -> None:
        for message in list(self.channel.messages.values()):
            for button in (each for each in message.controls if each.get("label") == label):
                for user in users:
                    self.discord.world.press(user, message, button)

    def matches(self, status: str) -> list[tuple]:
        return rows(self.bot.database, "SELECT id FROM matches WHERE status = ?", status)


async def silent_gateway(scene: Scene) -> None:
    scene.discord.world.gateway.silent = True
    await asyncio.sleep(FAULT_SECONDS)
    scene.discord.world.gateway.silent = False


async def paused_process(scene: Scene) -> None:
    scene.bot.signal(Signals.SIGSTOP)
    await asyncio.sleep(FAULT_SECONDS)
    scene.bot.signal(Signals.SIGCONT)


async def failing_writes(scene: Scene) -> None:
    scene.discord.faults.chances = {Fault.UNAVAILABLE: 1}
    await asyncio.sleep(FAULT_SECONDS)
    scene.discord.faults.chances = {}


async def failing_private_hands(scene: Scene) -> None:
    scene.discord.faults.refusing[CALLBACK] = Refusal(503, 0, "Service Unavailable")
    for _ in range(FAULT_SECONDS // 10):
        scene.ask_for_hands()
        await asyncio.sleep(10)
    scene.discord.faults.refusing.clear()
    scene.ask_for_hands()


async def hanging_private_hands(scene: Scene) -> None:
    scene.discord.faults.stuck.add(scene.channel.id)
    scene.ask_for_hands()
    await asyncio.sleep(FAULT_SECONDS)
    scene.discord.faults.stuck.clear()


async def run() -> bool:
    print(f"{BANK_SECONDS - FAULT_AFTER} s are left when a fault of {FAULT_SECONDS} s begins")
    with_dms = [_try(each, dms=True) for each in (silent_gateway, paused_process, failing_writes)]
    privately = (failing_writes, failing_private_hands, hanging_private_hands)
    return all(await asyncio.gather(*with_dms, *(_try(each, dms=False) for each in privately)))


async def _try(fault: Callable[[Scene], Awaitable[None]], *, dms: bool) -> bool:
    async with stage() as (discord, folder):
        (channel,) = add_channels(discord, 1)
        discord.world.closed_dms.update(() if dms else PLAYERS)
        async with BotProcess(discord, folder) as bot:
            await commands_synced(discord)
            await _start(scene := Scene(discord, bot, channel))
            await asyncio.sleep(FAULT_AFTER)
            await fault(scene)
            after = await eventually(lambda: scene.matches("finished"), PATIENCE)
    name = f"{fault.__name__.replace('_', ' ')}, DMs {'open' if dms else 'closed'}"
    report(f"{name}: forfeits after", f"{after:.0f} s more")
    return after > BANK_SECONDS - FAULT_AFTER - 2


async def _start(scene: Scene) -> None:
    terms = {"name": "Cup", "pace": "live", "bank": "1m"}
    scene.discord.world.slash(PLAYERS[0], scene.channel, "tournament create", **terms)
    async with asyncio.timeout(PATIENCE):
        while not scene.matches("running"):
            await asyncio.sleep(0.5)
            joined = len(rows(scene.bot.database, "SELECT 1 FROM entrants"))
            if joined < len(PLAYERS):
                scene.press("Join", PLAYERS[joined])
            else:
                scene.press("Start", PLAYERS[0])
