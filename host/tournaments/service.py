"""Swiss tournaments: what people ask of them, and what the rest of the host tells them."""

from dataclasses import dataclass, replace
from functools import partial

from data import addresses, servers
from data import tournaments as store
from data.addresses import TOURNAMENT
from data.database import Transaction
from data.models import Address, Source
from data.posts import Posts
from data.tournament_models import Tournament
from host.errors import Refusal
from host.match.names import letters
from host.match.values import Match, Person
from host.play.lobbies import Lobbies
from host.play.matches import Matches, started
from host.play.players import Players
from host.play.seating import Seating
from host.runtime.part import Part
from host.tournaments import entries, rounds, rulings, timing
from host.tournaments.director import Director, Venue
from host.tournaments.ledger import TOURNAMENT_TIMER, Ledger

MOST_OPEN = 10
"""On one server."""
WAKE_TIMER = "wake-tournament"


@dataclass(eq=False)
class Tournaments(Part):
    _matches: Matches
    _seating: Seating
    _lobbies: Lobbies
    _players: Players

    def __post_init__(self) -> None:
        db, matches = self._db, self._matches
        self._ledger = ledger = Ledger(db, self._timers)
        play_time, now = self._play_time, self._now
        self._director = Director(ledger, matches, self._seating, self._players, play_time, now)
        self.listeners, self.get, self.change = ledger.listeners, ledger.get, ledger.change
        self.summaries = partial(store.summaries, db)
        self.playing = partial(store.playing, db)
        self.of_match = partial(store.of_match, db)
        self.trophies = partial(store.trophies, db)
        self.posts = Posts(db, TOURNAMENT)
        self.wake = self._timers.handlers[WAKE_TIMER] = self._director.wake
        matches.on_finish.append(self._record)
        matches.on_wake.append(self._note_woken)

    def direct(self, venue: Venue) -> None:
        """Run every tournament from now on, seating each round where `venue` says."""
        self._timers.handlers[TOURNAMENT_TIMER] = partial(self._director.advance, venue=venue)

    async def create(self, draft: Tournament, role_id: int | None = None) -> Tournament:
        """Its sign-up mentions the role, unless that was mentioned a short while ago."""
        now = self._now()
        async with self._db.transaction() as tx:
            others = [each for each in await store.summaries(tx, draft.guild_id) if each.stage.open]
            if len(others) >= MOST_OPEN:
                raise Refusal(
                    "This server has {limit} tournaments open, which is the limit. "
                    "Let one finish, or cancel one.",
                    limit=MOST_OPEN,
                )
            if any(same_name(each.name, draft.name) for each in others):
                raise Refusal("A tournament of that name is open here already. Pick another name.")
            # Ids follow the calendar, so after a restore none is used twice.
            id_ = max(int(now * 1000), await store.last_id(tx) + 1)
            lapses_at = now + timing.SIGN_UP_LASTS
            reminds_at = timing.reminds_at(draft.pace, draft.starts_at, now)
            draft = replace(draft, id=id_, lapses_at=lapses_at, reminds_at=reminds_at)
            created = await self._ledger.save(tx, None, draft)
            address = Address(draft.channel_id, draft.channel_id, draft.language, role_id=role_id)
            address = await servers.ration_mention(tx, draft.guild_id, address, now)
            await addresses.insert(tx, id_, address, TOURNAMENT)
            return created

    async def join(self, id_: int, person: Person) -> Tournament:
        async with self._lobbies.admitting:  # so not while their data is being erased
            # Tried first, because nothing is kept about someone who is turned away.
            tournament = entries.join(await self.get(id_), person)
            await self._players.enrol(person, tournament.guild_id)
            return await self.change(id_, entries.join, person)

    async def start(self, id_: int) -> Tournament:
        return await self.change(id_, rounds.start)

    async def if_removed(self, tournament: Tournament, entrant: int) -> Tournament:
        """As a removal would leave it once their match had stopped. Nothing is saved."""
        after = rulings.remove(tournament, entrant)
        for match in await self._matches.readable(p.match_id or 0 for p in rounds.to_stop(after)):
            after = rounds.with_result(after, started(match))
        return after

    async def _note_woken(self, tx: Transaction, match: Match) -> None:
        if (its := await store.of_match(tx, match.id)) and its.restored:
            await self._timers.soon(tx, WAKE_TIMER, its.id)

    async def _record(self, tx: Transaction, match: Match) -> None:
        if match.source is Source.TOURNAMENT and (its := await store.of_match(tx, match.id)):
            await self._ledger.change_in(tx, its.id, rounds.with_result, match)

    async def erase(self, user_id: int, anonymous_id: int) -> None:
        """Take a user out of those that are open. One that has ended needs no redrawing."""
        for id_ in await store.entered(self._db, user_id):
            await self._ledger.change(id_, lambda t: entries.erase(t, user_id, anonymous_id))


def same_name(one: str, other: str) -> bool:
    """However they are spaced or punctuated, unless that is all that they are."""
    return (letters(one) or one) == (letters(other) or other)
