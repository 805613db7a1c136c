"""Getting people into a match: challenges, open lobbies, practice and rematches."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from secrets import token_bytes

from data import matches as store
from data import players, servers
from data.database import Database
from data.models import Pace, Seat, Status
from engine.game import AnyGame, Options
from engine.shuffle import SEED_BYTES
from host import names
from host.errors import Refusal
from host.match import Match
from host.matches import Matches
from host.schedule import DAY, MINUTE

MOST_OPEN_MATCHES = 25
MOST_OPEN_CHALLENGES = 10
MOST_CHALLENGES_A_MINUTE = 20
MOST_UNANSWERED_PINGS = 5
PINGS_REMEMBERED = DAY


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    game: AnyGame
    options: Options
    pace: Pace
    guild_id: int | None
    channel_id: int
    invited_id: int | None = None
    computers: int = 0
    level: str = "normal"
    rematch_of: int | None = None


def starts_itself(match: Match) -> bool:
    """A game for a fixed number starts when it is full; any other when its opener says so."""
    return len(match.game.seats) == 1


class Lobbies:
    def __init__(self, db: Database, matches: Matches, now: Callable[[], float]) -> None:
        self._db = db
        self._matches = matches
        self._now = now
        # Limits, ids and names are read and then relied on, so one door admits everyone.
        self._door = asyncio.Lock()

    async def open(self, opener: Person, terms: Terms) -> Match:
        async with self._door:
            return await self._open(opener, terms)

    async def join(self, match_id: int, person: Person) -> Match:
        async with self._door:
            return await self._join(match_id, person)

    async def start(self, match_id: int, user_id: int) -> Match:
        def start(match: Match) -> Match:
            if _waiting(match).seat_of(user_id) != 0:
                raise Refusal("Only the player who opened this can start it. Ask them to.")
            if len(match.seats) + match.computers < match.game.seats.start:
                raise Refusal("There are not enough players yet. Wait for someone to join.")
            return _started(match)

        return await self._matches.change(match_id, start)

    async def leave(self, match_id: int, user_id: int) -> Match:
        """Withdraw as the opener, decline as the one invited, or give up a seat."""
        return await self._matches.change(match_id, lambda match: _left(match, user_id))

    async def rematch(self, match: Match, person: Person) -> Match:
        """The first to ask opens a lobby on the same terms; the others, by asking, join it."""
        seat = match.seat_for(person.id)
        if match.status is not Status.FINISHED:
            raise Refusal("This match is still going. Finish it first.")
        rivals = [match.seats[n].reachable_id for n in match.people if n != seat]
        if None in rivals and starts_itself(match):
            raise Refusal("Your opponent deleted their data, so there cannot be a rematch.")
        invited = rivals[0] if rivals and starts_itself(match) else None
        async with self._door:
            if offered := await store.rematch_of(self._db, match.id):
                return await self._join(offered, person)
            terms = Terms(
                game=match.game,
                options=match.options,
                pace=match.pace,
                guild_id=match.guild_id,
                channel_id=match.origin_id,
                invited_id=invited,
                computers=match.computers,
                level=match.level,
                rematch_of=match.id,
            )
            return await self._open(person, terms)

    async def _open(self, opener: Person, terms: Terms) -> Match:
        now = self._now()
        if terms.invited_id == opener.id:
            raise Refusal("You cannot challenge yourself. Pick a friend, or leave it open to all.")
        if await store.opened_since(self._db, opener.id, now - MINUTE) >= MOST_CHALLENGES_A_MINUTE:
            raise Refusal(
                f"You have opened {MOST_CHALLENGES_A_MINUTE} matches in a minute, which is the "
                "limit. Wait a minute and try again."
            )
        if await store.lobbies_opened(self._db, opener.id) >= MOST_OPEN_CHALLENGES:
            raise Refusal(
                f"You have {MOST_OPEN_CHALLENGES} challenges waiting, which is the limit. "
                "Withdraw one first; `/matches` lists them."
            )
        match = Match(
            id=await store.next_id(self._db, now),
            name=await self._free_name(),
            game=terms.game,
            game_name=terms.game.name,
            rules=terms.game.rules_version,
            options={name: values[0] for name, values in terms.game.options.items()}
            | dict(terms.options),
            seed=token_bytes(SEED_BYTES),
            pace=terms.pace,
            guild_id=terms.guild_id,
            origin_id=terms.channel_id,
            channel_id=terms.channel_id,
            wants_thread=(await servers.settings(self._db, terms.guild_id)).threads,
            invited_id=terms.invited_id,
            pings=await self._may_ping(opener.id, terms.invited_id),
            computers=terms.computers,
            level=terms.level,
            rematch_of=terms.rematch_of,
            created_at=now,
            turn_at=now,
            seats=(await self._seat(opener),),
        )
        return await self._matches.create(match, _started_if_full)

    async def _join(self, match_id: int, person: Person) -> Match:
        seat = await self._seat(person)

        def join(match: Match) -> Match:
            if _waiting(match).seat_of(person.id) is not None:
                raise Refusal("You are already in this one. It is waiting for the others.")
            if match.invited_id not in (None, person.id):
                raise Refusal("This challenge is for someone else. `/help` shows how to start one.")
            if len(match.seats) >= max(match.game.seats):
                raise Refusal("Every seat is taken. `/help` shows how to start your own.")
            return _started_if_full(replace(match, seats=(*match.seats, seat)))

        return await self._matches.change(match_id, join)

    async def _seat(self, person: Person) -> Seat:
        # The count is cheap, and spares most players a replay of all their matches.
        near = len(await store.open_for(self._db, person.id)) >= MOST_OPEN_MATCHES
        if near and len(await self._matches.playing(person.id)) >= MOST_OPEN_MATCHES:
            raise Refusal(
                f"You are in {MOST_OPEN_MATCHES} matches, which is the limit. "
                "Finish or leave one first; `/matches` lists them."
            )
        preferences = await players.preferences(self._db, person.id)
        return Seat(person.id, person.name, preferences=preferences)

    async def _may_ping(self, opener_id: int, invited_id: int | None) -> bool:
        """An unaccepted challenge makes the next ones silent, for a day or until one is taken."""
        if invited_id is None:
            return False
        since = self._now() - PINGS_REMEMBERED
        latest = dict(await store.challengers(self._db, invited_id, since))
        pingers = [user_id for user_id, accepted in latest.items() if not accepted]
        return opener_id not in pingers and len(pingers) < MOST_UNANSWERED_PINGS

    async def _free_name(self) -> str:
        candidates = names.candidates()
        while await store.named(self._db, name := next(candidates)):
            pass
        return name


def _waiting(match: Match) -> Match:
    if match.progress:
        raise Refusal("That match has already started. `/matches` lists yours.")
    if match.status is not Status.LOBBY:
        raise Refusal(f"That challenge is closed: {match.status}. You can open a new one.")
    return match


def _left(match: Match, user_id: int) -> Match:
    seat = _waiting(match).seat_of(user_id)
    if seat == 0:
        return replace(match, status=Status.WITHDRAWN)
    if seat is not None:
        return replace(match, seats=match.seats[:seat] + match.seats[seat + 1 :])
    if match.invited_id == user_id:
        return replace(match, status=Status.DECLINED)
    raise Refusal("That button is for the players in this one. You can simply let it be.")


def _started_if_full(match: Match) -> Match:
    full = len(match.seats) + match.computers >= max(match.game.seats)
    return _started(match) if full and starts_itself(match) else match


def _started(match: Match) -> Match:
    room = min(match.computers, max(match.game.seats) - len(match.seats))
    labels = [f"Computer {n}" for n in range(1, room + 1)] if room > 1 else ["Computer"] * room
    match = replace(match, seats=match.seats + tuple(Seat(None, label) for label in labels))
    return replace(match, status=Status.RUNNING, progress=match.opening)
