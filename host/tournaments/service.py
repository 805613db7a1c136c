"""Swiss tournaments: what people ask of them, and how they then run with nobody's help.

Each step is found from what is stored, so a restart takes up wherever the last run stopped.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from data import addresses, servers
from data import tournaments as store
from data.database import Transaction
from data.models import Address, Seat, Source
from data.tournament_models import Pairing, Stage, Tournament
from engine.log import Position
from host.errors import Refusal, Unavailable
from host.match import turns
from host.match.names import letters
from host.match.values import Match, Person, Terms
from host.play.lobbies import Lobbies
from host.play.matches import Matches
from host.play.players import Players
from host.play.seating import Seating, new_seed
from host.tournaments import entries, rounds, swiss
from host.tournaments.ledger import TOURNAMENT_TIMER, Ledger

log = logging.getLogger(__name__)

MOST_OPEN = 10
"""On one server."""
WAKE_TIMER = "wake-tournament"

Venue = Callable[[Tournament], Awaitable[Address]]
"""Says where the matches of a round that has just been paired are to be shown."""


class _AlreadySettled(Exception):
    """A removal or a withdrawal settled the pairing while its match was being seated."""


@dataclass(eq=False)
class Tournaments(Ledger):
    _matches: Matches
    _seating: Seating
    _lobbies: Lobbies
    _players: Players

    def __post_init__(self) -> None:
        super().__post_init__()
        self._timers.handlers[WAKE_TIMER] = self.wake
        self._matches.on_finish.append(self._record)
        self._matches.on_wake.append(self._note_woken)

    def direct(self, venue: Venue) -> None:
        """Run every tournament from now on, seating each round where `venue` says."""
        self._timers.handlers[TOURNAMENT_TIMER] = partial(self._advance, venue=venue)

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
            lapses_at = now + rounds.SIGN_UP_LASTS
            reminds_at = rounds.reminds_at(draft.pace, draft.starts_at, now)
            draft = replace(draft, id=id_, lapses_at=lapses_at, reminds_at=reminds_at)
            created = await self._save(tx, None, draft)
            address = Address(draft.channel_id, draft.channel_id, draft.language, role_id=role_id)
            address = await servers.ration_mention(tx, draft.guild_id, address, now)
            await addresses.insert(tx, id_, address, addresses.TOURNAMENT)
            return created

    async def join(self, id_: int, person: Person) -> Tournament:
        async with self._lobbies.admitting:  # so not while their data is being erased
            # Tried first, because nothing is kept about someone who is turned away.
            tournament = entries.join(await self.get(id_), person)
            await self._players.enrol(person, tournament.guild_id)
            return await self.change(id_, entries.join, person)

    async def wake(self, id_: int) -> None:
        """Someone has come back to a restored tournament, so all of its clocks run again."""
        with suppress(Unavailable):
            playing = (p.match_id or 0 for p in (await self.get(id_)).pairings if p.playing)
            clock = self._play_time
            for match in await self._matches.readable(playing):
                await self._matches.change(match.id, lambda it: turns.wake(it, clock.now()))
            await self.change(id_, lambda it: replace(it, restored=False))

    async def erase(self, user_id: int, anonymous_id: int) -> None:
        """Take a user out of those that are open. One that has ended needs no redrawing."""
        for id_ in await store.entered(self._db, user_id):
            await self.change(id_, entries.erase, user_id, anonymous_id)

    async def _note_woken(self, tx: Transaction, match: Match) -> None:
        if (its := await store.of_match(tx, match.id)) and its.restored:
            await self._timers.soon(tx, WAKE_TIMER, its.id)

    async def _record(self, tx: Transaction, match: Match) -> None:
        if match.source is Source.TOURNAMENT and (its := await store.of_match(tx, match.id)):
            await self._change_in(tx, its.id, rounds.with_result, match)

    async def _advance(self, id_: int, venue: Venue) -> None:
        """Take the step that is due. Saving it sets the timer for the next."""
        with suppress(Unavailable):
            tournament = await self.get(id_)
            if settled := rounds.to_stop(tournament):
                for pairing in settled:
                    await self._stop(id_, pairing)
            elif tournament.stage is Stage.SIGN_UP or tournament.restored:
                await self.change(id_, rounds.keep_time, self._now())
            elif rounds.is_between_rounds(tournament):
                await self._pair(tournament)
            elif unseated := rounds.unseated(tournament):
                address = await venue(tournament)
                for pairing in unseated:
                    with suppress(_AlreadySettled):
                        await self._seat(tournament, pairing, address)

    async def _pair(self, seen: Tournament) -> None:
        pairs = await asyncio.to_thread(swiss.pair, seen)

        def begin(latest: Tournament) -> Tournament:
            if latest.revision != seen.revision:  # someone came or went meanwhile
                return latest
            return rounds.next_round(latest, pairs)

        after = await self.change(seen.id, begin)
        log.info("Tournament %s is %s, in round %s", after.id, after.stage, after.round)

    async def _seat(self, tournament: Tournament, pairing: Pairing, address: Address) -> None:
        terms = Terms(
            game=self._matches.games[tournament.game_name],
            options=tournament.options,
            pace=tournament.pace,
            guild_id=tournament.guild_id,
            bank=tournament.bank,
        )
        preferences = self._players.preferences
        entrants = (tournament.by_number[number] for number in pairing.players)
        seats = [
            Seat(e.user_id, tournament.tagged(e), preferences=await preferences(e.user_id))
            for e in entrants
        ]
        # The seed says which seat starts, so the seats are dealt to suit it.
        seed = new_seed()
        if Position.opening(terms.game, seed, len(seats), terms.options).waiting_for[0]:
            seats.reverse()

        async def attach(tx: Transaction, match: Match) -> None:
            await self._change_in(tx, tournament.id, _seated, pairing, match)

        await self._seating.seat(terms, seats, Source.TOURNAMENT, address, seed=seed, also=attach)

    async def _stop(self, id_: int, pairing: Pairing) -> None:
        """The match closes with no winner, so it changes no rating."""
        try:
            await self._matches.change(
                pairing.match_id or 0, lambda match: turns.close(match) if match.running else match
            )
        except Unavailable:
            await self.change(id_, rounds.with_pairing, replace(pairing, playing=False))


def _seated(tournament: Tournament, pairing: Pairing, match: Match) -> Tournament:
    if tournament.pairings[pairing.number] != pairing:
        raise _AlreadySettled
    tournament = rounds.with_pairing(tournament, replace(pairing, match_id=match.id, playing=True))
    # It is over at once if a player has just erased their data.
    return tournament if match.running else rounds.with_result(tournament, match)


def same_name(one: str, other: str) -> bool:
    """Spacing and punctuation are ignored, except in a name that has nothing else."""
    return (letters(one) or one) == (letters(other) or other)
