import re
from random import Random

import pytest

from tests.sim import alts, answer, buttons, text


class Track:
    """Races in the simulated server, played as people play them."""

    def __init__(self, sim):
        self.sim = sim
        self.people = (sim.alice, sim.bob, sim.carol, sim.member("Dev"))
        sim.host.matches.rng = Random(3)

    async def type(self, player, command, **options):
        return await player.slash(self.sim.channel, f"jodhpur {command}", **options)

    async def start(self, people=1, **options):
        opener, *others = self.people[:people]
        lobby = (await self.type(opener, "race", **options)).response
        for player in others:
            await player.click(lobby, label="Join")
        await opener.click(lobby, label="Start")
        return await self.sim.match()

    async def lined_up(self, people=1, **options):
        """A race with everyone in the left lane and the first guesses open."""
        match = await self.start(people, **options)
        while "Left lane" in buttons(self.message):
            await self.press(self.people[match.awaited[0]], "Left lane")
            match = await self.sim.match()
        return match

    @property
    def message(self):
        """The one message with a picture."""
        (message,) = filter(alts, self.sim.public())
        return message

    @property
    def text(self):
        return text(self.message)

    @property
    def alt(self):
        return alts(self.message)[0]

    async def press(self, player, label):
        return await player.click(self.message, label=self.label(self.message, label))

    @staticmethod
    def label(message, start):
        """A button's whole label, from the part before its explanation."""
        return next(it for it in buttons(message) if start in (it, re.split(r":| \(", it)[0]))

    async def tap(self):
        """Someone who is awaited presses the first blue button."""
        match = await self.sim.match()
        blue = (label for label, b in buttons(self.message).items() if b.style.name == "primary")
        await self.press(self.people[match.awaited[0]], next(blue))
        return await self.sim.match()

    async def skip(self, until=lambda match: False):
        """Play through the host until a condition holds, or to the end."""
        match = await self.sim.match()
        with self.sim.fast_forward():
            while match.running and not until(match):
                seat = match.awaited[0]
                move = match.game.choose(match.view(seat), "easy", self.sim.rng, 0)
                match = await self.sim.host.play(match.id, match.seats[seat].user_id, move)
        await self.sim.env.settle()
        return await self.sim.match()

    async def replay_end(self, player):
        replay = answer(await self.press(player, "Replay"))
        return answer(await player.click(replay, label="End"))

    async def walk_out(self, player):
        asked = await self.type(player, "leave")
        await player.click(asked.response, label="Leave")
        return await self.sim.match()


@pytest.fixture
def track(sim):
    return Track(sim)
