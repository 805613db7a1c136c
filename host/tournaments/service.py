"""Swiss tournaments: what people ask of them, and what the rest of the host tells them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from data import addresses, servers
from data import tournaments as store
from data.addresses import TOURNAMENT
from data.database import Database, Transaction
from data.models import Address, Source
from data.posts import Posts
from data.tournament_models import Ruling, Tournament, TournamentSummary
from host.errors import Refusal
from host.match.names import letters
from host.match.values import Match, Person
from host.play.lobbies import Lobbies
from host.play.matches import Matches, started
from host.play.players import Players
from host.play.seating import Seating
from host.runtime.play_time import PlayTime
from host.runtime.timers import Timers
from host.tournaments import entries, rounds, rulings, timing
from host.tournaments.director import Director, Venue
from host.tournaments.ledger import TOURNAMENT_TIMER, Ledger

MOST_OPEN = 10
"""On one server."""


class Tournaments:
    def __init__(
        self,
        db: Database,
        matches: Matches,
        seating: Seating,
        lobbies: Lobbies,
        players: Players,
        timers: Timers,
        play_time: PlayTime,
        now: Callable[[], float],
    ) -> None:
        self._db = db
        self._matches = matches
        self._lobbies = lobbies
        self._players = players
        self._timers = timers
        self._play_time = play_time
        self._now = now
        self._ledger = Ledger(db, timers)
        self._director = Director(self._ledger, matches, seating, players, play_time, now)
        self.listeners = self._ledger.listeners
        self.posts = Posts(db, TOURNAMENT)
        matches.on_finish.append(self._record)

    def direct(self, venue: Venue) -> None:
        """Run every tournament from now on, seating each round where `venue` says."""
        self._timers.handlers[TOURNAMENT_TIMER] = partial(self._director.advance, venue=venue)

    async def get(self, id_: int) -> Tournament:
        return await self._ledger.get(id_)

    async def summaries(self, guild_id: int | None, user_id: int) -> list[TournamentSummary]:
        return await store.summaries(self._db, guild_id, user_id)

    async def open_ids(self) -> list[int]:
        return await store.open_ids(self._db)

    async def playing(self, user_id: int) -> list[int]:
        return await store.playing(self._db, user_id)

    async def of_match(self, match_id: int) -> TournamentSummary | None:
        return await store.of_match(self._db, match_id)

    async def trophies(self, guild_id: int, user_id: int) -> list[str]:
        return await store.trophies(self._db, guild_id, user_id)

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
            draft = replace(
                draft,
                id=id_,
                lapses_at=self._play_time.now() + timing.SIGN_UP_LASTS,
                reminds_at=timing.reminds_at(draft.pace, draft.starts_at, now),
            )
            created = await self._ledger.save(tx, None, draft)
            address = Address(draft.channel_id, draft.channel_id, draft.language)
            if role_id and await servers.claim_mention(tx, draft.guild_id, now):
                address = replace(address, role_id=role_id)
            await addresses.insert(tx, id_, address, TOURNAMENT)
            return created

    async def join(self, id_: int, person: Person) -> Tournament:
        async with self._lobbies.admitting:  # so not while their data is being erased
            # Tried first, because nothing is kept about someone who is turned away.
            tournament = entries.join(await self.get(id_), person)
            await self._players.enrol(person, tournament.guild_id)
            return await self._ledger.change(id_, partial(entries.join, person=person))

    async def leave(self, id_: int, user_id: int) -> Tournament:
        return await self._ledger.change(id_, partial(entries.leave, user_id=user_id))

    async def start(self, id_: int) -> Tournament:
        return await self._ledger.change(id_, rounds.start)

    async def remove(self, id_: int, entrant: int) -> Tournament:
        return await self._ledger.change(id_, partial(rulings.remove, number=entrant))

    async def if_removed(self, tournament: Tournament, entrant: int) -> Tournament:
        """As a removal would leave it once their match had stopped. Nothing is saved."""
        after = rulings.remove(tournament, entrant)
        for match in await self._matches.readable(p.match_id or 0 for p in rounds.to_stop(after)):
            after = rounds.with_result(after, started(match))
        return after

    async def reinstate(self, id_: int, entrant: int) -> Tournament:
        return await self._ledger.change(id_, partial(rulings.reinstate, number=entrant))

    async def correct(self, id_: int, pairing: int, ruling: Ruling) -> Tournament:
        return await self._ledger.change(id_, lambda t: rulings.correct(t, pairing, ruling))

    async def cancel(self, id_: int) -> Tournament:
        return await self._ledger.change(id_, rounds.cancel)

    async def move(self, id_: int, channel_id: int) -> Tournament:
        """Its messages go to another channel, and so do the tables of later rounds."""
        return await self._ledger.change(id_, lambda t: replace(t, channel_id=channel_id))

    async def _record(self, tx: Transaction, match: Match) -> None:
        if match.source is Source.TOURNAMENT and (its := await store.of_match(tx, match.id)):
            await self._ledger.change_in(tx, its.id, partial(rounds.with_result, match=match))

    async def export(self, user_id: int) -> list[dict[str, Any]]:
        return await store.export(self._db, user_id)

    async def leave_all(self, user_id: int) -> None:
        for id_ in await self.playing(user_id):
            with suppress(Refusal):  # it ended meanwhile
                await self.leave(id_, user_id)

    async def erase(self, tx: Transaction, user_id: int, anonymous_id: int) -> None:
        for id_ in await store.entered(tx, user_id):
            await self._ledger.change_in(tx, id_, lambda t: entries.erase(t, user_id, anonymous_id))


def same_name(one: str, other: str) -> bool:
    """However they are spaced or punctuated, unless that is all that they are."""
    return (letters(one) or one) == (letters(other) or other)
