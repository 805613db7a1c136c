import pytest

from host import Person
from tests.backstage import forge
from tests.sim import text

NAMES = ("Asha", "Bikram", "Chitra", "Dev", "Esha", "Farid", "Gita")


class Cup:
    """A tournament in the simulated server, and the people in it."""

    def __init__(self, sim):
        self.sim, self.organiser, self.members = sim, sim.admin(), {}

    async def create(self, name="Winter Cup", **options):
        return await self.organiser.slash(
            self.sim.channel, "tournament create", name=name, **options
        )

    async def begin(self, players, **options):
        """Signed up through the host, which is quick, and started by its button."""
        await self.create(**options)
        await self.enter(players)
        await self.organiser.click(self.live(), label="Start")

    async def enter(self, players):
        members = [self.member(NAMES[n] if n < len(NAMES) else f"P{n}") for n in range(players)]
        id_ = (await self.state()).id
        with self.sim.as_bot():
            for each in members:
                await self.sim.host.tournaments.join(id_, Person(each.id, each.name))
        await self.sim.env.settle()

    def member(self, name):
        member = self.sim.member(name)
        self.members[member.id] = member
        return member

    async def state(self):
        return await self.sim.host.tournaments.get(
            self.sim.sql("SELECT max(id) FROM tournaments")[0][0]
        )

    def saying(self, words, channel=None):
        return [each for each in self.sim.public(channel) if words in text(each)]

    def live(self, channel=None, name="Winter Cup"):
        (live,) = self.saying(f"## 🏆 {name}\n", channel)
        return live

    async def matches(self):
        """This round's that are still running."""
        current = (await self.state()).current
        return [await self.sim.host.matches.get(each.match_id) for each in current if each.playing]

    def players(self, match):
        """The one to move, and the other."""
        (seat,) = match.awaited
        return [self.members[match.seats[each].user_id] for each in (seat, 1 - seat)]

    async def concede(self, *matches):
        """Whoever is to move resigns, in these or in all of this round's."""
        matches = matches or await self.matches()
        with self.sim.as_bot():
            for match in matches:
                mover, _ = self.players(match)
                await self.sim.host.resign(match.id, mover.id)
        await self.sim.env.settle()

    async def finish(self):
        while await self.matches():
            await self.concede()

    async def manage(self, channel=None):
        return (
            await self.organiser.slash(channel or self.sim.channel, "tournament manage")
        ).response

    async def forge(self, member, message, custom_id):
        """Press a button that the message does not have."""
        stored = self.sim.env.backend.get_message(message.channel.id, message.id)
        data = {"custom_id": custom_id, "component_type": 2}
        return await forge(member, stored, data)

    def panel(self):
        return self.sim.private(self.organiser)[-1]


@pytest.fixture
def cup(sim):
    return Cup(sim)
