"""Players arranging matches for themselves: challenges, open lobbies, practice and rematches."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from cachetools import TTLCache

from data import addresses, servers
from data import matches as store
from data.database import Transaction
from data.models import Address, Seat, Source, Status, Uncounted
from host.errors import Advice, Refusal
from host.match import turns, verdicts
from host.match.clock import DAY, MINUTE
from host.match.values import Lobby, Match, Person, Terms
from host.play.matches import Matches
from host.play.players import Players
from host.play.seating import Seating
from host.play.summaries import Summaries
from host.runtime.part import Part

MOST_OPEN_MATCHES = 25
MOST_OPEN_CHALLENGES = 10
MOST_CHALLENGES_A_MINUTE = 20
MOST_UNANSWERED_PINGS = 5
PINGS_REMEMBERED = DAY


def starts_itself(terms: Terms) -> bool:
    """A game for a fixed number starts when it is full; any other when its opener says so."""
    return len(terms.game.seats) == 1


@dataclass(eq=False)
class Lobbies(Part):
    _matches: Matches
    _summaries: Summaries
    _seating: Seating
    _players: Players

    def __post_init__(self) -> None:
        now = self._play_time.now
        self._opened: TTLCache[int, list[float]] = TTLCache(50_000, MINUTE, now)
        self._called_back: TTLCache[int | None, bool] = TTLCache(50_000, DAY, now)
        self.admitting = asyncio.Lock()
        """Limits are read and then relied on, so people take seats one at a time."""

    async def open(
        self, opener: Person, terms: Terms, address: Address, *, once: bool = False
    ) -> Lobby:
        """With `once`, a lobby that they already have on these terms will do."""
        async with self.admitting:
            theirs = await self._summaries.playing(opener.id) if once else []
            for lobby in theirs:
                if lobby.status is Status.LOBBY and lobby.terms == terms:
                    return _require_waiting(await self._matches.find(lobby.id))
            return await self._open(opener, terms, address)

    async def practise(
        self, player: Person, terms: Terms, address: Address, *, once: bool = False
    ) -> Match:
        """With `once`, a practice match that they already have on these terms will do."""
        async with self.admitting:
            theirs = await self._summaries.playing(player.id) if once else []
            for match in theirs:
                if match.practice and replace(match.terms, rematch_of=None) == terms:
                    return await self._matches.get(match.id)
            return await self._practise(player, terms, address)

    async def join(self, lobby_id: int, person: Person) -> Lobby | Match:
        async with self.admitting:
            return await self._join(lobby_id, person)

    async def start(self, lobby_id: int, user_id: int) -> Match:
        async with self.admitting, self._waiting(lobby_id) as lobby:
            if lobby.seat_of(user_id) != 0:
                raise Refusal("Only the player who opened this can start it. Ask them to.")
            if len(lobby.seats) + lobby.terms.computers < lobby.game.seats.start:
                raise Refusal("There are not enough players yet. Wait for someone to join.")
            return await self._seating.seat(lobby.terms, lobby.seats, Source.LOBBY, lobby)

    async def leave(self, lobby_id: int, user_id: int) -> Lobby:
        """Withdraw as the opener, decline as the one invited, or give up a seat."""
        async with self._waiting(lobby_id) as lobby:
            return await self._commit(lobby, _left(lobby, user_id))

    async def lapse(self, lobby_id: int) -> None:
        """Close a lobby that nobody can reach any more."""
        async with self._matches.locked(lobby_id) as it:
            if isinstance(it, Lobby) and it.status.open:
                await self._matches.commit(it, replace(it, status=Status.EXPIRED))

    async def rename(self, id_: int, user_id: int, alias: str) -> None:
        async with self._matches.locked(id_) as it:
            await self._matches.commit(it, turns.rename(it, user_id, alias))

    async def rematch(self, match: Match, person: Person, address: Address) -> Lobby | Match:
        """The first to ask opens a lobby on the same terms; the others, by asking, join it."""
        seat = match.seat_for(person.id)
        if match.running:
            raise Refusal("This match is still going. Finish it first.")
        rivals = [match.seats[n].reachable_id for n in match.people if n != seat]
        if None in rivals and starts_itself(match.terms):
            raise Refusal("Your opponent deleted their data, so there cannot be a rematch.")
        terms = replace(
            match.terms,
            game=self._matches.games[match.game.name],
            invited_id=rivals[0] if rivals and starts_itself(match.terms) else None,
            rematch_of=match.id,
            bank=None,
        )
        async with self.admitting:
            if offered := await store.rematch_of(self._db, match.id):
                if match.source is Source.PRACTICE:
                    return await self._matches.get(offered)
                return await self._join(offered, person)
            if match.source is Source.PRACTICE:
                return await self._practise(person, terms, address)
            return await self._open(person, terms, address)

    async def _practise(self, player: Person, terms: Terms, address: Address) -> Match:
        seats = [await self._seat(player, terms)]
        self._count_opening(player)
        private = replace(address, public=False, wants_thread=False)  # a learner needs no audience
        return await self._seating.seat(terms, seats, Source.PRACTICE, private)

    async def _open(self, opener: Person, terms: Terms, address: Address) -> Lobby:
        if terms.invited_id == opener.id:
            raise Refusal("You cannot challenge yourself. Pick a friend, or leave it open to all.")
        theirs = await self._summaries.playing(opener.id)
        waiting = [each for each in theirs if not each.running and each.seat_of(opener.id) == 0]
        if len(waiting) >= MOST_OPEN_CHALLENGES:
            raise Refusal(
                "You have {limit} challenges waiting, which is the limit. Withdraw one first.",
                Advice.OWN_MATCHES,
                limit=MOST_OPEN_CHALLENGES,
            )
        seat = await self._seat(opener, terms)
        self._count_opening(opener)
        id_, name = await self._seating.new_label()
        lobby = Lobby(
            id=id_,
            name=name,
            terms=terms,
            seats=(seat,),
            created_at=self._now(),
            opened_at=self._play_time.now(),
            uncounted=await self._forecast(terms, (seat,)),
        )
        address = replace(address, pings=await self._may_ping(opener.id, terms))

        async def place_it(tx: Transaction, _: Lobby) -> None:
            at = await servers.ration_mention(tx, terms.guild_id or 0, address, lobby.created_at)
            await addresses.insert(tx, id_, at)

        return await self._matches.commit(None, lobby, place_it)

    async def _join(self, lobby_id: int, person: Person) -> Lobby | Match:
        lobby = _require_waiting(await self._matches.find(lobby_id))
        if lobby.seat_of(person.id) is not None:
            raise Refusal("You are already in this one. It is waiting to start.")
        if lobby.terms.invited_id not in (None, person.id):
            raise Refusal("This challenge is for someone else.", Advice.HOW_TO_START)
        if len(lobby.seats) >= max(lobby.game.seats):
            raise Refusal("Every seat is taken.", Advice.HOW_TO_START)
        seat = await self._seat(person, lobby.terms)
        async with self._waiting(lobby_id) as lobby:
            terms, seats = lobby.terms, (*lobby.seats, seat)
            if starts_itself(terms) and len(seats) + terms.computers >= max(terms.game.seats):
                return await self._seating.seat(terms, seats, Source.LOBBY, lobby)
            return await self._commit(lobby, replace(lobby, seats=seats))

    async def _commit(self, before: Lobby, after: Lobby) -> Lobby:
        uncounted = await self._forecast(after.terms, after.seats)
        return await self._matches.commit(before, replace(after, uncounted=uncounted))

    @asynccontextmanager
    async def _waiting(self, lobby_id: int) -> AsyncIterator[Lobby]:
        async with self._matches.locked(lobby_id) as it:
            yield _require_waiting(it)

    async def _seat(self, person: Person, terms: Terms) -> Seat:
        if len(await self._summaries.playing(person.id)) >= MOST_OPEN_MATCHES:
            raise Refusal(
                "You are in {limit} matches, which is the limit. Finish or leave one first.",
                Advice.OWN_MATCHES,
                limit=MOST_OPEN_MATCHES,
            )
        earlier = await self._summaries.read([terms.rematch_of] if terms.rematch_of else [])
        aliases = (s.alias for match in earlier for s in match.seats if s.user_id == person.id)
        return replace(await self._players.enrol(person, terms.guild_id), alias=next(aliases, None))

    async def _forecast(self, terms: Terms, seats: tuple[Seat, ...]) -> Uncounted | None:
        """Why the match will not count, whoever else may join."""
        user_ids = [*{terms.invited_id or 0, *(seat.user_id or 0 for seat in seats)}]
        return await verdicts.before_play(self._db, terms, Source.LOBBY, user_ids, self._now())

    def _count_opening(self, person: Person) -> None:
        now = self._play_time.now()
        recent = [at for at in self._opened.get(person.id, []) if at > now - MINUTE]
        if len(recent) >= MOST_CHALLENGES_A_MINUTE:
            raise Refusal(
                "You have opened {limit} matches in a minute, which is the limit. "
                "Wait a minute and try again.",
                limit=MOST_CHALLENGES_A_MINUTE,
            )
        self._opened[person.id] = [*recent, now]

    async def _may_ping(self, opener_id: int, terms: Terms) -> bool:
        """An unaccepted challenge makes the next ones silent, for a day or until one is taken."""
        if (invited_id := terms.invited_id) is None:  # a match's players are called back once
            first = terms.rematch_of is not None and terms.rematch_of not in self._called_back
            self._called_back[terms.rematch_of] = True
            return first
        now = self._now()
        latest = dict(await store.challengers(self._db, invited_id, now - PINGS_REMEMBERED, now))
        pingers = [user_id for user_id, accepted in latest.items() if not accepted]
        return opener_id not in pingers and len(pingers) < MOST_UNANSWERED_PINGS


def _require_waiting(it: Lobby | Match) -> Lobby:
    if isinstance(it, Match):
        raise Refusal("That match has already started.", Advice.OWN_MATCHES)
    if not it.status.open:
        raise Refusal("That challenge is closed. You can open a new one.")
    return it


def _left(lobby: Lobby, user_id: int) -> Lobby:
    seat = lobby.seat_of(user_id)
    if seat == 0:
        return replace(lobby, status=Status.WITHDRAWN)
    if seat is not None:
        return replace(lobby, seats=lobby.seats[:seat] + lobby.seats[seat + 1 :])
    if lobby.terms.invited_id == user_id:
        return replace(lobby, status=Status.DECLINED)
    raise Refusal("That button is for the players in this one. You can simply let it be.")
