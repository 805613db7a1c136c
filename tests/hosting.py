"""For tests that need no bot: the real host on a clock set by hand, and matches as values."""

import asyncio
import sqlite3
from contextlib import closing
from itertools import count
from random import Random

from bot import GAMES
from host import Address, Deletions, Host, Match, Pace, Person, Seat, Source, Terms
from host.match.clock import Clock
from host.match.snapshot import snapshot
from host.runtime.play_time import SystemTime
from host.runtime.tasks import Tasks
from tests.sim import sensible

GUILD = 9
HERE = Address(10, 10)
START = 1_800_014_400  # noon UTC on Friday, 15 January 2027


class _SimulatedTasks(Tasks):
    """Work that is put off waits for `Hosting.advance`, not for real time."""

    def __init__(self, now):
        super().__init__()
        self._now, self.waiting = now, {}

    def call_later(self, key, seconds, call):
        if not self.closing:
            self.waiting[key] = self._now() + max(seconds, 0), call

    def cancel(self, key):
        self.waiting.pop(key, None)

    async def settle(self):
        while True:
            while due := [key for key, (at, _) in self.waiting.items() if at <= self._now()]:
                self.waiting.pop(due[0])[1]()
            if not self._tasks:
                return
            await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)


class Hosting:
    """A host and people to use it. Where `Sim` has a method of the same name, they agree."""

    def __init__(self, path):
        self.path = path
        self.rng = Random(1)
        self.elapsed = 0.0
        self.calendar_error = 0.0
        """By how many seconds the system clock is wrong."""
        self._ids = count(101)
        self.alice, self.bob, self.carol = map(self.member, ("Alice", "Bob", "Carol"))

    async def __aenter__(self):
        clocks = SystemTime(
            lambda: START + self.elapsed + self.calendar_error, lambda: self.elapsed
        )
        self.tasks = _SimulatedTasks(clocks.steady)
        deletions = Deletions(self.path, self.path.parent / "backups")
        self.host = await Host.open(self.path, GAMES, self.tasks, clocks, deletions)
        self.host.play_time.start()
        await self.settle()
        return self

    async def __aexit__(self, *_):
        await self.tasks.close(0)
        await self.host.close()

    async def settle(self):
        """Finish the work that is due: computers' moves, timers, slices."""
        await self.tasks.settle()

    async def advance(self, seconds):
        """Let time pass, meeting each timer at its moment."""
        end = self.elapsed + seconds
        await self.settle()
        while self.elapsed < end:
            self.elapsed = min([end, *(due_at for due_at, _ in self.tasks.waiting.values())])
            await self.settle()

    async def restart(self, down=0):
        """Stop the host, let `down` seconds pass, and start another on the same file."""
        await self.__aexit__()
        self.elapsed += down
        await self.__aenter__()

    async def crash(self, down=0):
        """As `restart`, but what was saved on the way out is lost, as it is in a kill."""
        saved = self.sql("SELECT * FROM play_time")[0]
        await self.__aexit__()
        self.sql("UPDATE play_time SET reading = ?, behind = ?", *saved)
        self.elapsed += down
        await self.__aenter__()

    async def restore(self, down=0):
        """As `restart`, but on a backup that was made just now and copied into place."""
        await self.__aexit__()
        self.sql("PRAGMA journal_mode=DELETE")
        self.elapsed += down
        await self.__aenter__()

    def member(self, name):
        return Person(next(self._ids), name)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.path)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    async def match(self, match=None):
        """That match as it stands now, or else the newest."""
        id_ = match.id if match else self.sql("SELECT max(id) FROM matches")[0][0]
        return await self.host.matches.find(id_)

    async def turn(self, match=None):
        """The player to move, the other one, and the match."""
        match = await self.match(match)
        (seat,) = match.awaited
        mover, other = (match.seats[each] for each in (seat, 1 - seat))
        return Person(mover.user_id, mover.name), Person(other.user_id, other.name), match

    async def challenge(self, one=None, other=None, pace=Pace.LIVE, guild_id=GUILD, **options):
        """A Jaipur match, opened and joined."""
        terms = Terms(game=GAMES["jaipur"], options=options, pace=pace, guild_id=guild_id)
        lobby = await self.host.lobbies.open(one or self.alice, terms, HERE)
        return await self.host.lobbies.join(lobby.id, other or self.bob)

    def choose(self, match):
        return sensible(match.position.state.legal_moves(match.awaited[0]), self.rng)

    async def skip(self, match, until=lambda match: False):
        """People play a Jaipur match until a condition holds, or to its end."""
        match = await self.match(match)
        while match.running and not until(match):
            user_id = match.seats[match.awaited[0]].user_id
            match = await self.host.play(match.id, user_id, self.choose(match))
        await self.settle()
        return await self.match(match)

    async def resign(self, player, match):
        await self.host.resign(match.id, player.id)
        await self.settle()
        return await self.match(match)

    async def win(self, winner, loser):
        """A match that counts: ten turns, then a resignation."""
        match = await self.skip(await self.challenge(winner, loser), lambda m: m.turn >= 10)
        return await self.resign(loser, match)


def hosted(position, seats=None, pace=Pace.LIVE, **options):
    seats = seats or (Seat(1, "Asha"), Seat(2, "Bikram"))
    terms = Terms(game=position.game, options=options, pace=pace, guild_id=1)
    return Match(
        id=10**17,
        name="saffron-stepwell-99",
        terms=terms,
        seats=seats,
        source=Source.LOBBY,
        seed=b"",
        position=position,
        clock=Clock(terms.turn_seconds, 0, (0,) * len(seats)),
        created_at=0,
        seated_at=0,
    )


def seen(match, seat=None):
    return snapshot(match, seat, float)
