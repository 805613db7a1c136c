from dataclasses import dataclass

from engine.jaipur.game import JAIPUR
from engine.jaipur.match import TURNS_TO_COUNT
from host import Address, Pace, Person, Terms
from tests.sim import Sim


@dataclass
class Backroom:
    """Matches played through the host and never drawn, for tests that need many."""

    sim: Sim

    async def seat(self, one, other, **options):
        sim = self.sim
        terms = Terms(game=JAIPUR, options=options, pace=Pace.RELAXED, guild_id=sim.guild.id)
        unseen = Address(sim.channel.id, sim.channel.id, public=False, closed_dms=(0, 1))
        with sim.as_bot():
            lobby = await sim.host.lobbies.open(Person(one.id, one.name), terms, unseen)
            return await sim.host.lobbies.join(lobby.id, Person(other.id, other.name))

    async def play(self, match, until=lambda match: False):
        with self.sim.fast_forward():
            while match.running and not until(match):
                user_id = match.seats[match.awaited[0]].user_id
                match = await self.sim.host.play(match.id, user_id, self.sim.choose(match))
        return match

    async def throw(self, winner, loser):
        """The quickest win there is: a resignation as soon as one counts."""
        match = await self.play(await self.seat(winner, loser), lambda m: m.turn >= TURNS_TO_COUNT)
        with self.sim.as_bot():
            return await self.sim.host.resign(match.id, loser.id)
