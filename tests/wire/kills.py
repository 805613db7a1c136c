"""SIGKILL, and deletions of data, at moments that a seed picks."""

import asyncio
import signal
from contextlib import suppress
from pathlib import Path
from random import Random

from tests.standin.world import World
from tests.wire.audit import eventually, rows
from tests.wire.players import Duel, controls
from tests.wire.process import BotProcess

LONGEST_DELAY = 1.0
EARLY_SHARE = 0.25
LATEST_LEAVING = 12

_UNTOUCHED = "SELECT 1 FROM players WHERE id = ? AND id NOT IN (SELECT user_id FROM erasures)"


async def kill_in_play(bot: BotProcess, duels: list[Duel], rng: Random) -> None:
    # A new process takes a moment to draw its first picture. Most kills should fall in play.
    if rng.random() > EARLY_SHARE:
        await _next_move(duels)
    await asyncio.sleep(rng.uniform(0, LONGEST_DELAY))
    await bot.stop(signal.SIGKILL)


async def _next_move(duels: list[Duel]) -> None:
    shown = sum(len(duel.shown) for duel in duels)
    await eventually(lambda: sum(len(duel.shown) for duel in duels) > shown)


async def play_and_leave(world: World, duel: Duel, database: Path, rng: Random) -> int:
    """One player deletes their data in the thick of a match. Gives their id."""
    await duel.play(rng.randrange(LATEST_LEAVING), patience=1)
    user = rng.choice(duel.users)
    playing = asyncio.create_task(duel.play(pause=0.05, patience=1))
    try:
        # Asked for only until it has begun: a second deletion would hide a fault in the first.
        while rows(database, _UNTOUCHED, user):
            await world.gateway.connected.wait()
            with suppress(TimeoutError):
                await _ask_to_delete(world, user)
                await eventually(lambda: not rows(database, _UNTOUCHED, user), 2)
    finally:
        playing.cancel()
    return user


def traces(world: World, database: Path, users: list[int]) -> list[str]:
    """Where the database's files hold a user's id or their DM's, in any form that SQLite uses."""
    files = {path.name: path.read_bytes() for path in database.parent.glob(f"{database.name}*")}
    return [
        f"{name} holds {id_}, of user {user}, who deleted their data"
        for user in users
        for id_ in (user, world.dm(user).id)
        for name, content in files.items()
        if any(form in content for form in (id_.to_bytes(8), b"%d" % id_, _as_row_id(id_)))
    ]


async def _ask_to_delete(world: World, user: int) -> None:
    asked = world.slash(user, world.dm(user), "privacy")
    for action in ("privacy.delete", "privacy.erase"):
        await eventually(lambda it=action: asked.original and controls(asked.original, it), 2)
        world.press(user, asked.original, controls(asked.original, action)[0])


def _as_row_id(id_: int) -> bytes:
    """SQLite's longest varint: eight bytes of seven bits, and one of eight."""
    return bytes([*(id_ >> shift & 0x7F | 0x80 for shift in range(57, 7, -7)), id_ & 0xFF])
