"""Unreliable people in tournaments on the real host and store, with a clock that is set by hand."""

import asyncio
from collections import Counter
from contextlib import suppress
from random import Random

from bot import GAMES
from data import timers
from host import Host, Pace, Person, Refusal
from host.runtime.play_time import SystemTime
from host.runtime.tasks import Tasks
from host.tournaments import Stage, Tournament, rounds
from tests.host.tournaments.fields import unfairness

STUCK_SECONDS = 30
MOST_STEPS = 200


class HeldTasks(Tasks):
    """Work that is put off waits for the simulation's next step, not for real time."""

    def __init__(self):
        super().__init__()
        self.held = {}

    def later(self, key, seconds, work):
        self.held[key] = work
        if seconds <= 0:
            super().later(key, 0, self.held.pop(key))

    def release(self):
        for key in list(self.held):
            self.later(key, 0, self.held[key])


class Simulation:
    def __init__(self, path):
        self.path, self.now = path, 1.8e9
        self.seen = Counter()
        """What befell the tournaments, and how they ended."""

    async def __aenter__(self):
        self.tasks, clocks = HeldTasks(), SystemTime(lambda: self.now, lambda: self.now)
        self.host = await Host.open(self.path, GAMES, self.tasks, clocks)
        self.host.play_time.start()
        return self

    async def __aexit__(self, *_):
        await self.tasks.close(0)
        await self.host.close()

    async def hold(self, seed):
        """One tournament, until it ends. Gives what was wrong with it."""
        rng = self.rng = Random(seed)
        size = rng.randint(17, 128) if seed % 50 == 49 else rng.randint(3, 16)
        self.people = (Person(1000 * seed + n, f"Player {n}") for n in range(1, 1000))
        draft = Tournament(
            guild_id=seed + 1,
            channel_id=1,
            name="Cup",
            game_name="jaipur",
            options={"length": "round"},
            pace=Pace.LIVE,
            round_seconds=rng.choice([400, 1800]),
            rounds=rng.choice([None, None, rng.randint(1, rounds.MOST_ROUNDS)]),
            starts_at=self.now + 60,
        )
        id_ = (await self.host.tournaments.create(draft)).id
        for _ in range(size):
            await self.host.tournaments.join(id_, next(self.people))
        for _ in range(MOST_STEPS):
            await self._pass(rng.choice([60, 100, 170]))
            tournament = await self.host.tournaments.get(id_)
            if not tournament.stage.open:
                break
            await self._play(tournament)
            await self._mishap(tournament)
        early = tournament.round != tournament.rounds
        self.seen["ended early" if early else "played every round"] += 1
        self.seen["matches"] += sum(bool(each.match_id) for each in tournament.pairings)
        self.seen["no-shows"] += sum(bool(each.dropped_in) for each in tournament.entrants)
        left_open = await self.host.db.column("SELECT id FROM matches WHERE finish IS NULL")
        stuck = tournament.stage is not Stage.FINISHED or left_open
        return unfairness(tournament) + ([f"stuck in round {tournament.round}"] if stuck else [])

    async def _pass(self, seconds):
        """Then wait until all that has fallen due is done."""
        self.now += seconds
        self.tasks.release()
        async with asyncio.timeout(STUCK_SECONDS):
            while await timers.due(self.host.db, self.host.play_time.now(), self.now, 1):  # noqa: ASYNC110
                await asyncio.sleep(0.002)

    async def _play(self, tournament):
        """Most move or resign. The rest stay away, or dawdle until time is called."""
        for pairing in (each for each in tournament.current if each.playing):
            match = await self.host.matches.get(pairing.match_id)
            (seat,), habit = match.awaited, Random(pairing.number + tournament.guild_id).random()
            user_id = match.seats[seat].user_id
            if habit < 0.7:
                await self.host.resign(match.id, self.rng.choice(match.seats).user_id)
            elif habit < 0.85:
                await self.host.play(match.id, user_id, match.position.state.legal_moves(seat)[0])

    async def _mishap(self, tournament):
        host, id_, rng = self.host, tournament.id, self.rng
        entrant, pairing = rng.choice(tournament.entrants), rng.choice(tournament.pairings)
        person = Person(entrant.user_id, entrant.name)
        mishaps = {
            "withdrawals": lambda: host.tournaments.leave(id_, person.id),
            "returns": lambda: host.tournaments.join(id_, person),
            "latecomers": lambda: host.tournaments.join(id_, next(self.people)),
            "removals": lambda: host.tournaments.remove(id_, entrant.number),
            "corrections": lambda: host.tournaments.correct(id_, pairing.number, pairing.first),
            "voids": lambda: host.voiding.void(tournament.guild_id, pairing.match_id or 0),
            "erasures": lambda: host.privacy.erase(person.id),
            "restarts": self._restart,
        }
        name = rng.choice(list(mishaps))
        if rng.random() < 0.5 and not entrant.erased:
            with suppress(Refusal):
                await mishaps[name]()
                self.seen[name] += 1

    async def _restart(self):
        """With no time to finish, so it may cut short the pairing that a result has set off."""
        await asyncio.sleep(self.rng.random() / 100)
        await self.__aexit__()
        await self.__aenter__()
