"""Unreliable people in tournaments, who keep their own count of the time that they take."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from random import Random

from host import Pace, Person, Refusal
from host.match.clock import DAY
from host.tournaments import Presence, Settlement, Stage, rounds, rulings
from host.tournaments.standings import medallists
from host.tournaments.timing import UNDO_PAUSE
from tests.host.tournaments.fields import unfairness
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
        self.adjourned = {}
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
            await self.advance(UNDO_PAUSE + 1)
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
        if self.rng.random() < 0.2:
            await self._mishap(await self.state())
        await self.settle()

    async def _look(self, tournament):
        """Sit down at new matches, and check how the others ended."""
        playing = {p.match_id for p in tournament.pairings if p.playing and not p.decision}
        for id_ in sorted(self.tables.keys() - playing):
            self._judge(self.tables.pop(id_), await self.host.matches.get(id_))
        for id_ in sorted(playing - self.tables.keys()):
            match, whole = await self.host.matches.get(id_), self.rng.random() < PLAYED_OUT
            new = Table(id_, inf if whole else self.rng.randint(0, 3))
            self.tables[id_] = self.adjourned.pop(id_, new)
            self._think(self.tables[id_], match, tournament.bank)
            waiting = match.seats[1 - match.awaited[0]].user_id
            if self._speed(waiting) and not match.log and self.rng.random() < 0.5:
                await self.host.attend(match, waiting)
                self.came.add(waiting)

    async def _act(self, table, match, bank):
        user_id = match.seats[table.seat].user_id
        if match.turn >= table.resigned_at_turn:
            await self.host.resign(match.id, user_id)
            return
        table.used[table.seat] += self.host.play_time.now() - table.began
        match = await self.host.play(match.id, user_id, self.choose(match))
        self.came.add(user_id)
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
            table.used[table.seat] += self.host.play_time.now() - table.began
            self.adjourned[match.id] = table
            return
        gone = next((each for each in match.position.departures if each.timed_out), None)
        self.seen["matches"] += 1
        self.seen["matches played out"] += not (match.position.departures or match.position.closed)
        if gone:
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
        came = [each.entrant.user_id in self.came for each in ranks]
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
            "withdrawals": lambda: host.tournaments.leave(id_, person.id),
            "returns": lambda: host.tournaments.join(id_, person),
            "latecomers": lambda: host.tournaments.join(id_, self.member("Late")),
            "removals": lambda: host.tournaments.remove(id_, entrant.number),
            "late reinstatements": self._undo_an_old_removal,
            "corrections": lambda: host.tournaments.correct(id_, pairing.number, pairing.first),
            "voids": lambda: host.voiding.void(tournament.guild_id, pairing.match_id or 0),
            "erasures": lambda: host.privacy.erase(person.id),
            "restarts": self._restart,
            "correct and undo": self._undo_a_correction,
            "remove and undo": lambda: self._undo_a_removal(entrant),
        }
        name = rng.choice(list(mishaps))
        if not entrant.erased:
            with suppress(Refusal):
                await mishaps[name]()
                self.seen[name] += "undo" not in name
            await self.settle()

    async def _undo_a_correction(self):
        await self.settle()
        tournament, before = await self.state(), await self.standings()
        # Undoing the correction of a removal's point may put its match back in play.
        settled = (p for p in tournament.pairings if p.original_decision is not Settlement.REMOVAL)
        if results := list(filter(rulings.correctable, settled)):
            pairing = self.rng.choice(results)
            others = [each for each in (*pairing.players, None) if each != pairing.winner]
            for winner in (*self.rng.sample(others, self.rng.randint(1, 2)), pairing.winner):
                await self.do("correct", pairing.number, winner)
            await self._expect(before, "correct and undo")

    async def _undo_a_removal(self, entrant):
        await self.settle()
        before, matches = await self.standings(), await self._positions()
        await self._look(await self.state())
        await self.do("remove", entrant.number)
        await self._look(removed := await self.state())
        await self.do("reinstate", entrant.number)
        await self._expect(before, "remove and undo")
        self.seen["of those, left no match in play"] += rounds.is_between_rounds(removed)
        if await self._positions() != matches:
            self.faults.append("a match was lost to a removal that was undone")

    async def _undo_an_old_removal(self):
        """The tournament has gone on meanwhile, so only the points given away can be compared."""
        removed = [e for e in (await self.state()).entrants if e.presence is Presence.REMOVED]
        entrant = next((each for each in removed if not each.erased), None)
        await self.do("reinstate", entrant.number if entrant else -1)
        for each in (await self.state()).pairings:
            lost = entrant.number in each.players and each.winner != entrant.number
            if lost and each.decision is Settlement.REMOVAL:
                self.faults.append("an undone removal still costs a point")

    async def _positions(self):
        return [(each.id, each.log) for each in await self.matches()]

    async def _expect(self, before, name):
        def figures(ranks):
            return [
                (e.entrant.number, e.entrant.presence, e.entrant.trophy, *_merits(e)) for e in ranks
            ]

        self.seen[name] += 1
        if figures(await self.standings()) != figures(before):
            self.faults.append(f"the standings changed after {name}")

    async def _restart(self):
        """With no time to finish, so it may cut short the pairing that a result has set off."""
        working = asyncio.create_task(self.settle())
        await asyncio.sleep(self.rng.random() / 100)
        working.cancel()
        await self.restart(down=self.rng.choice([0, DAY, 30 * DAY]))


def _merits(rank):
    return rank.place, rank.points, rank.buchholz, rank.margin
