"""Unreliable people in tournaments, who keep their own count of the time that they take."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from random import Random
from unittest.mock import patch

from host import Pace, Person, Refusal
from host.match.clock import DAY
from host.tournaments import Ruling, Stage, rounds, rulings, swiss
from host.tournaments.standings import medallists
from tests.host.tournaments.fields import giving, unfairness
from tests.host.tournaments.hosted import Cups

MOST_STEPS = 20_000
ABSENT = 0.15
PLAYED_OUT = 0.08
"""The share of matches that nobody resigns. The rest end within a few moves, to save time."""
SLOWEST_ANSWERS = (1 / 24, 1 / 3, 1 / 3, 0.98, 1.3)
"""For each kind of player, as a share of a turn: 1, 8, 23½ or 31 hours at the relaxed pace."""
CLOSE = 0.5
"""Seconds within which a deadline is met, or missed."""


@dataclass
class Table:
    """A match, as its players reckon it from the sign-up's terms."""

    match_id: int
    resigned_at_turn: float
    used: Counter = field(default_factory=Counter)
    seat: int = 0
    began: float = 0
    deadline: float = 0
    acts_at: float = 0


class Simulation(Cups):
    def __init__(self, path):
        super().__init__(path)
        self.seen = Counter()
        """What befell the tournaments, and how they ended."""

    async def hold(self, seed):
        """One tournament, until it ends. Gives what was wrong with it."""
        rng = self.rng = Random(seed)
        self.faults, self.tables, self.came, self.speeds = [], {}, set(), {}
        self.missed = set()
        pace = rng.choice([Pace.LIVE, Pace.RELAXED, Pace.RELAXED, Pace.SLOW])
        await self.open(
            rng.randint(17, 128) if seed % 200 == 199 else rng.randint(3, 10),
            pace=pace,
            bank=rng.choice([None, None, 200 if pace is Pace.LIVE else 2 * DAY]),
            guild_id=seed + 1,
            rounds=rng.choice([None, None, rng.randint(1, rounds.MOST_ROUNDS)]),
            starts_at=self.host.now() + 60,
        )
        await self.advance(61)
        for _ in range(MOST_STEPS):
            if not (tournament := await self.state()).stage.open:
                break
            await self._step(tournament)
        await self._look(tournament)
        await self._undo_a_correction()
        return self.faults + await self._verdict(await self.state())

    async def _step(self, tournament):
        """On to the next moment at which someone acts, or runs out of time."""
        await self._look(tournament)
        if not self.tables:
            await self.settle()
            return
        table = min(self.tables.values(), key=lambda each: min(each.acts_at, each.deadline))
        late = (table.deadline - CLOSE, table.deadline + CLOSE)
        for moment in (table.acts_at,) if table.acts_at < table.deadline else late:
            self.elapsed += max(0, moment - self.host.play_time.now())
            await self.settle()
        match = await self.host.matches.get(table.match_id)
        if match.running and table.acts_at > table.deadline:
            self.faults.append(f"match {match.id} outlasted its deadline")
            await self.host.resign(match.id, match.seats[table.seat].user_id)
        elif match.running:
            await self._act(table, match, tournament.bank)
        if self.rng.random() < (0.2 if rounds.is_between_rounds(await self.state()) else 0.01):
            await self._restart()
        if self.rng.random() < 0.2:
            await self.settle()
            await self._mishap(await self.state())
        await self.settle()

    async def _look(self, tournament):
        """Sit down at new matches, and check how the others ended."""
        playing = {p.match_id for p in tournament.pairings if p.playing and not p.decision}
        for id_ in sorted(self.tables.keys() - playing):
            self._judge(self.tables.pop(id_), await self.host.matches.get(id_))
        for id_ in sorted(playing - self.tables.keys()):
            match, whole = await self.host.matches.get(id_), self.rng.random() < PLAYED_OUT
            self.tables[id_] = Table(id_, inf if whole else self.rng.randint(0, 3))
            self._think(self.tables[id_], match, tournament.bank)

    async def _act(self, table, match, bank):
        user_id = match.seats[table.seat].user_id
        self.came.add(user_id)
        if match.turn >= table.resigned_at_turn:
            await self.host.resign(match.id, user_id)
            return
        table.used[table.seat] += self.host.play_time.now() - table.began
        match = await self.host.play(match.id, user_id, self.choose(match))
        self.seen["moves"] += 1
        if match.running:
            self._think(table, match, bank)

    def _think(self, table, match, bank):
        (table.seat,), table.began = match.awaited, match.clock.began
        turn = match.terms.turn_seconds
        table.deadline = table.began + min(turn, bank - table.used[table.seat])
        shown = self.host.snapshot(match, table.seat).deadline
        if abs(shown - self.host.play_time.on_calendar(table.deadline)) > 1:
            self.faults.append(f"match {match.id} showed the wrong deadline")
        speed = self._speed(match.seats[table.seat].user_id)
        table.acts_at = table.began + self.rng.uniform(0.2, 1) * speed * turn if speed else inf

    def _speed(self, user_id):
        """None for an absentee."""
        if user_id not in self.speeds:
            absent = self.rng.random() < ABSENT
            self.speeds[user_id] = None if absent else self.rng.choice(SLOWEST_ANSWERS)
        return self.speeds[user_id]

    def _judge(self, table, match):
        if match.running:
            self.faults.append(f"match {match.id} went on after its pairing was settled")
            return
        gone = next((each for each in match.position.departures if each.timed_out), None)
        self.seen["matches"] += 1
        self.seen["matches played out"] += not (match.position.departures or match.position.closed)
        if gone:
            self.missed.add(match.seats[gone.seat].user_id)
            missed = table.deadline - table.began >= match.terms.turn_seconds
            self.seen["turns missed" if missed else "banks emptied"] += 1
            early = match.clock.began < table.deadline - CLOSE / 2
            if gone.seat != table.seat or table.acts_at < table.deadline or early:
                self.faults.append(f"match {match.id} was lost on time inside the limits")

    async def _verdict(self, tournament):
        early = tournament.round != tournament.rounds
        self.seen["ended early" if early else "played every round"] += 1
        faults = unfairness(tournament)
        left_open = await self.host.db.column("SELECT id FROM matches WHERE finish IS NULL")
        if tournament.stage is not Stage.FINISHED or left_open:
            faults.append(f"stuck in round {tournament.round}")
        ranks = [each for each in await self.standings() if not each.entrant.erased]
        came = [each.entrant.user_id not in self.missed - self.came for each in ranks]
        if came != [not each.absent for each in ranks]:
            faults.append("the no-shows are not those who missed a deadline and never came")
        absentees = [each for each, there in zip(ranks, came, strict=True) if not there]
        self.seen["absentees"] += len(absentees)
        self.seen["absentees with a point"] += sum(bool(each.points) for each in absentees)
        if came != sorted(came, reverse=True):
            faults.append("an absentee is above someone who came")
        if any(each.entrant.trophy or each in medallists(tournament) for each in absentees):
            faults.append("an absentee has a medal")
        return faults

    async def _mishap(self, tournament):
        host, id_, rng = self.host, tournament.id, self.rng
        entrant, pairing = rng.choice(tournament.entrants), rng.choice(tournament.pairings)
        person = Person(entrant.user_id, entrant.name)
        mishaps = {
            "withdrawals": lambda: self.do("leave", person.id),
            "returns": lambda: host.tournaments.join(id_, person),
            "latecomers": lambda: host.tournaments.join(id_, self.member("Late")),
            "removals": lambda: self._remove(entrant),
            "let back in": self._let_someone_back_in,
            "corrections": lambda: self.do("correct", pairing.number, Ruling.FIRST),
            "voids": lambda: host.moderation.void(tournament.guild_id, pairing.match_id or 0),
            "erasures": lambda: host.privacy.erase(person.id),
            "correct and undo": self._undo_a_correction,
        }
        name = rng.choice(list(mishaps))
        if not entrant.erased:
            with suppress(Refusal):
                await mishaps[name]()
                self.seen[name] += "undo" not in name
            await self.settle()

    async def _undo_a_correction(self):
        tournament, before = await self.state(), await self.standings()
        if results := list(filter(rulings.correctable, tournament.pairings)):
            pairing = self.rng.choice(results)
            others = [each for each in (*pairing.players, None) if each != pairing.scorer]
            for scorer in (*self.rng.sample(others, self.rng.randint(1, 2)), pairing.scorer):
                await self.do("correct", pairing.number, giving(pairing, scorer))
            await self._expect(before, "correct and undo")

    async def _remove(self, entrant):
        removed = rulings.remove(await self.state(), entrant.number)
        ends = rounds.is_between_rounds(removed) and not swiss.can_pair(removed, 1)
        await self.do("remove", entrant.number)
        self.seen["removals that ended it"] += ends
        if (await self.state()).stage.open == ends:
            self.faults.append("a removal's confirmation was wrong about the end")
        if any(match.seat_of(entrant.user_id) is not None for match in await self.matches()):
            self.faults.append("a removed player plays on")

    async def _let_someone_back_in(self):
        before = await self.state()
        number = next((each.number for each in before.entrants if each.removed), -1)
        await self.do("reinstate", number)
        after = await self.state()
        if (after.stage, after.pairings) != (before.stage, before.pairings):
            self.faults.append("letting someone back in changed a round")
        if number not in [each.entrant.number for each in await self.standings()]:
            self.faults.append("someone who was let back in has no place")

    async def _expect(self, before, name):
        def figures(ranks):
            return [
                (e.entrant.number, e.entrant.presence, e.entrant.trophy, *_merits(e)) for e in ranks
            ]

        self.seen[name] += 1
        if figures(await self.standings()) != figures(before):
            self.faults.append(f"the standings changed after {name}")

    async def _restart(self):
        """The store takes a few more transactions, so the work that is due may be cut short."""
        left, transaction = self.rng.randrange(6), self.host.db.transaction

        def until_the_power_is_cut():
            nonlocal left
            left -= 1
            if left < 0:
                raise asyncio.CancelledError
            return transaction()

        with patch.object(self.host.db, "transaction", until_the_power_is_cut):
            await self.settle()
        self.seen["restarts"] += 1
        self.seen["restarts that cut work short"] += left < 0
        await self.restart(down=self.rng.choice([0, DAY, 30 * DAY]))


def _merits(rank):
    return rank.place, rank.points, rank.buchholz, rank.margin
