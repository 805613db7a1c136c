"""A 128-player round is paired and seated, with threads off and on, while others play."""

import asyncio
import time
from pathlib import Path
from random import Random

from benchmarks.wire.stage import report, spread, stage
from host.tournaments import Stage, rounds
from tests.host.tournaments.fields import decided, field, paired
from tests.standin import Channel, Interaction, Message, StandIn
from tests.standin.model import INVITED, Permission, snowflake
from tests.standin.world import World
from tests.wire.audit import eventually
from tests.wire.players import Duel
from tests.wire.process import BotProcess
from tests.wire.stage import add_channels, commands_synced

PLAYERS = rounds.MOST_PLAYERS
OTHER_MATCHES = 10
PAUSE_SECONDS = 1
PATIENCE = 240
ORGANISER = 10**17


async def run() -> bool:
    report("pairing alone, the slowest of 7 rounds", f"{_slowest_pairing() * 1000:.0f} ms")
    sound = True
    for threads in (False, True):
        print(f"threads {'on' if threads else 'off'}", flush=True)
        async with stage() as (discord, folder):
            sound &= await _seat_a_round(discord, folder, threads=threads)
    return sound


def _slowest_pairing() -> float:
    tournament, rng, slowest = rounds.start(field(PLAYERS)), Random(1), 0.0
    while tournament.stage is Stage.RUNNING:
        began = time.perf_counter()
        tournament = paired(tournament)
        slowest = max(slowest, time.perf_counter() - began)
        tournament = decided(tournament, rng)
    return slowest


async def _seat_a_round(discord: StandIn, folder: Path, *, threads: bool) -> bool:
    world, elsewhere = discord.world, add_channels(discord, OTHER_MATCHES)
    channel = world.add_channel(snowflake())
    channel.allowed = INVITED | Permission.CREATE_THREADS
    players = [ORGANISER + 1 + n for n in range(PLAYERS)]
    async with BotProcess(discord, folder):
        await commands_synced(discord)
        duels = [Duel(world, each) for each in elsewhere]
        await asyncio.gather(*(duel.play(2, patience=10) for duel in duels))
        sign_up = await _sign_up(world, channel, players, threads=threads)
        taps: list[Interaction] = []
        playing = [asyncio.create_task(_keep_playing(duel, taps)) for duel in duels]
        start = _press(world, ORGANISER, sign_up, "Start")

        def tables() -> int:
            shown = (m for each in world.threads(channel) for m in each.messages.values())
            return sum(bool(each.attachments) for each in shown)

        def hands() -> int:
            dms = (world.dm(player).messages.values() for player in players)
            return sum(any(each.attachments for each in dm) for dm in dms)

        moments = {
            "the round is paired and announced after": lambda: _offering(channel, "My match"),
            "every player has their hand after": lambda: hands() == PLAYERS,
        }
        if threads:
            moments["every table is in the thread after"] = lambda: tables() == PLAYERS // 2
        for measure, reached in moments.items():
            await eventually(reached, PATIENCE)
            report(measure, f"{start.age:.2f} s")
        for each in playing:
            each.cancel()
        await asyncio.sleep(3)
    delays = [tap.delay for tap in taps if tap.delay is not None]
    refused = discord.rate_limited
    report("messages in the channel", sum(not m.only_for for m in channel.messages.values()))
    report(f"acknowledgement of {len(taps):,} moves elsewhere", spread(delays))
    report("missed 3 s deadlines", len(taps) - len(delays))
    report("429s", refused)
    return not discord.invalid


async def _sign_up(world: World, channel: Channel, players: list[int], *, threads: bool) -> Message:
    if threads:
        world.slash(ORGANISER, channel, "server")
        await eventually(lambda: _offering(channel, "Threads"))
        pressed = _press(world, ORGANISER, _offering(channel, "Threads")[0], "Threads")
        await eventually(lambda: pressed.delay)
    world.slash(ORGANISER, channel, "tournament create", name="Grand Prix")
    await eventually(lambda: _offering(channel, "Join"))
    (sign_up,) = _offering(channel, "Join")
    for player in players:
        _press(world, player, sign_up, "Join")
        await asyncio.sleep(0.05)
    await eventually(lambda: f"{PLAYERS} players" in str(sign_up.components), PATIENCE)
    await asyncio.sleep(6)  # for the channel's rate limit to rest, as it would have
    return sign_up


def _offering(channel: Channel, label: str) -> list[Message]:
    return [
        message
        for message in channel.messages.values()
        if any(label in each.get("label", "") for each in message.controls)
    ]


def _press(world: World, user: int, message: Message, label: str) -> Interaction:
    (button,) = (each for each in message.controls if label in each.get("label", ""))
    return world.press(user, message, button)


async def _keep_playing(duel: Duel, taps: list[Interaction]) -> None:
    while not duel.over:
        await duel.wait(lambda: duel.offers() and not duel.tried.get(duel.turn))
        taps.append(duel.move())
        await asyncio.sleep(PAUSE_SECONDS)
