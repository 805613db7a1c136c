"""A keen player's week, in questions and notifications: `python -m benchmarks.week`.

Alice has four matches at 24 hours a turn, in two channels, and a practice. She looks in four times
a day, from her DM and the channels by turns, and is away on the fourth day. She opens each hand
that awaits her, and types every other move without naming its match. Her rivals answer in five
hours on average. The real bot runs in SimCord.
"""

import asyncio
from collections import Counter
from contextlib import ExitStack
from itertools import cycle, product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import discord

import bot
from cli.settings import Settings
from cli.simulator import simulating
from host import Match
from host.match.clock import HOUR
from tests.backstage import watching
from tests.sim import Sim, answer, buttons, text

DAYS, DAY_AWAY = 7, 3
VISITS = (8, 13, 18, 22)  # o'clock
MEAN_ANSWER = 5  # hours


class Week:
    def __init__(self, sim: Any) -> None:
        self.sim, self.alice = sim, sim.alice
        self.channels = [sim.channel, sim.guild.create_text_channel("more")]
        self.counts: Counter[str] = Counter()
        self._rng = Random(1)
        self._types = cycle((True, False))

    async def run(self) -> None:
        sim = self.sim
        rivals = (sim.bob, sim.carol, sim.member("Dev"), sim.member("Esha"))
        for rival, channel in zip(rivals, cycle(self.channels), strict=False):
            await sim.challenge(self.alice, rival, channel)
        await self.alice.slash(sim.channel, "jaipur practice", level="easy")
        places = cycle((None, self.channels[0], None, self.channels[1], self.channels[0]))
        for day, hour in product(range(DAYS), range(24)):
            await sim.env.advance_time(HOUR)
            if hour in VISITS and day != DAY_AWAY:
                await self._visit(next(places))
            await self._rivals_answer()

    def note(self, method: str, path: str, body: Any, files: object) -> None:
        """A new message of plain text in her DM is what makes her phone say something."""
        if (method, path) == ("POST", f"/channels/{self.alice.user.dm_channel.id}/messages"):
            silent = body.get("flags", 0) & discord.MessageFlags.suppress_notifications.flag
            self.counts["notifications"] += bool(body.get("content")) and not silent

    async def _matches(self) -> list[Match]:
        playing = await self.sim.host.summaries.playing(self.alice.id)
        return [await self.sim.host.matches.get(each.id) for each in playing]

    async def _rivals_answer(self) -> None:
        for match in await self._matches():
            if match.awaited == (1,) and self._rng.random() < 1 / MEAN_ANSWER:
                await self.sim.skip(match, lambda now: now.awaited != (1,))

    async def _visit(self, channel: Any) -> None:
        for match in await self._matches():
            if match.awaited == (0,):
                await self._move(channel, match)
                await self.sim.env.advance_time(20)

    async def _move(self, channel: Any, match: Match) -> None:
        sim, move = self.sim, self.sim.choose(match)
        actor, where = (self.alice, [channel]) if channel else (self.alice.user, [])
        opened = await actor.slash(*where, "jaipur hand", match=match.name)
        self.counts["turns against people"] += not match.terms.computers
        if not next(self._types):
            await sim.tap(actor, lambda: answer(opened), move)
            return
        self.counts["typed moves"] += 1
        sim.channel = channel or sim.channel
        reply = answer(await sim.type(self.alice, move, in_dm=not channel))
        if "Which match" in text(reply):
            self.counts["questions in a channel" if channel else "questions in the DM"] += 1
            await actor.click(reply, label=next(b for b in buttons(reply) if match.name in b))
        elif (await sim.match(match)).turn == match.turn:
            self.counts["typed moves that went astray"] += 1


async def measure() -> Counter[str]:
    with ExitStack() as stack:
        path = Path(stack.enter_context(TemporaryDirectory()), "week.db")
        stack.enter_context(patch("host.play.seating.token_bytes", Random(7).randbytes))
        client = bot.create_bot(Settings.model_construct(database_path=path))
        async with simulating(client, real_time=False) as env:
            week = Week(Sim(env, [client], path))
            await env.settle()
            with watching(week.note):
                await week.run()
    return week.counts


def main() -> None:
    counts = asyncio.run(measure())
    for row in (
        "turns against people",
        "notifications",
        "typed moves",
        "questions in a channel",
        "questions in the DM",
        "typed moves that went astray",
    ):
        print(f"{row:30}{counts[row]:4}")


if __name__ == "__main__":
    main()
