"""Tournaments on the real host and store, with no bot and a clock that is set by hand."""

from host import Pace
from host.tournaments import Tournament, entries, rounds, rulings
from host.tournaments.standings import standings
from tests.hosting import GUILD, HERE, Hosting


async def _venue(_):
    return HERE


class Cups(Hosting):
    """Every method is about the tournament that was opened last."""

    async def settle(self):
        self.host.tournaments.direct(_venue)  # each restart makes a new host
        await super().settle()

    async def open(self, players, pace=Pace.RELAXED, bank=None, guild_id=GUILD, **terms):
        draft = Tournament(
            guild_id=guild_id,
            channel_id=HERE.channel_id,
            name="Cup",
            game_name="jaipur",
            options={"length": "round"},
            pace=pace,
            bank=rounds.bank_for(pace, 1, bank),
            **terms,
        )
        self.id = (await self.host.tournaments.create(draft)).id
        for each in range(players) if isinstance(players, int) else players:
            person = self.member(f"Player {each}") if isinstance(each, int) else each
            await self.host.tournaments.join(self.id, person)

    async def begin(self, players, **terms):
        await self.open(players, **terms)
        await self.do("start")

    async def do(self, what, *arguments):
        (change,) = (getattr(it, what) for it in (entries, rounds, rulings) if hasattr(it, what))
        await self.host.tournaments.change(self.id, change, *arguments)
        await self.settle()

    async def state(self):
        return await self.host.tournaments.get(self.id)

    async def standings(self):
        return standings(await self.state())

    async def matches(self):
        """This round's that are still running."""
        current = (await self.state()).current
        return [await self.host.matches.get(each.match_id) for each in current if each.playing]

    async def move(self, match):
        match = await self.match(match)
        return await self.skip(match, lambda latest: latest.turn > match.turn)

    async def concede(self, match):
        """Both move, and then the starter resigns."""
        starter, _, _ = await self.turn(match)
        await self.resign(starter, await self.skip(match, lambda latest: latest.turn >= 2))

    async def finish(self):
        while matches := await self.matches():
            await self.concede(matches[0])
