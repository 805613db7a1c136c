"""Running a tournament with nobody's help: reminding, starting, pairing and seating.

Each step is found from what is stored, so a restart takes up wherever the last run stopped.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from data.database import Transaction
from data.models import Address, Seat, Source
from data.tournament_models import Pairing, Stage, Tournament
from engine.log import Position
from host.errors import MatchUnavailable
from host.match import turns
from host.match.values import Match, Terms
from host.play.matches import Matches
from host.play.players import Players
from host.play.seating import Seating, new_seed
from host.runtime.play_time import PlayTime
from host.tournaments import rounds, swiss
from host.tournaments.ledger import Ledger, TournamentGone

log = logging.getLogger(__name__)

Venue = Callable[[Tournament], Awaitable[Address]]
"""Says where the matches of a round that has just been paired are to be shown."""


class _AlreadySettled(Exception):
    """A removal or a withdrawal settled the pairing while its match was being seated."""


@dataclass
class Director:
    ledger: Ledger
    matches: Matches
    seating: Seating
    players: Players
    play_time: PlayTime
    now: Callable[[], float]

    async def advance(self, id_: int, venue: Venue) -> None:
        """Take the step that is due. Saving it sets the timer for the next."""
        with suppress(TournamentGone):
            tournament = await self.ledger.get(id_)
            if settled := rounds.to_stop(tournament):
                for pairing in settled:
                    await self._stop(id_, pairing)
            elif tournament.stage is Stage.SIGN_UP or tournament.restored:
                await self.ledger.change(id_, rounds.keep_time, self.now())
            elif rounds.is_between_rounds(tournament):
                await self._pair(tournament)
            elif rounds.unseated(tournament):
                await self._seat_all(tournament, venue)

    async def wake(self, id_: int) -> None:
        """Someone has come back to a restored tournament, so all of its clocks run again."""
        with suppress(TournamentGone):
            playing = (p.match_id or 0 for p in (await self.ledger.get(id_)).pairings if p.playing)
            for match in await self.matches.readable(playing):
                await self.matches.change(match.id, lambda it: turns.wake(it, self.play_time.now()))
            await self.ledger.change(id_, lambda it: replace(it, restored=False))

    async def _pair(self, seen: Tournament) -> None:
        pairs = await asyncio.to_thread(swiss.pair, seen)

        def begin(latest: Tournament) -> Tournament:
            if latest.revision != seen.revision:  # someone came or went meanwhile
                return latest
            return rounds.next_round(latest, pairs)

        after = await self.ledger.change(seen.id, begin)
        log.info("Tournament %s is %s, in round %s", after.id, after.stage, after.round)

    async def _seat_all(self, tournament: Tournament, venue: Venue) -> None:
        address = await venue(tournament)
        terms = Terms(
            game=self.matches.games[tournament.game_name],
            options=tournament.options,
            pace=tournament.pace,
            guild_id=tournament.guild_id,
            bank=tournament.bank,
        )
        for pairing in rounds.unseated(tournament):
            with suppress(_AlreadySettled):
                await self._seat(tournament, pairing, terms, address)

    async def _seat(
        self, tournament: Tournament, pairing: Pairing, terms: Terms, address: Address
    ) -> None:
        preferences = self.players.preferences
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
            await self.ledger.change_in(tx, tournament.id, _seated, pairing, match)

        await self.seating.seat(terms, seats, Source.TOURNAMENT, address, seed=seed, also=attach)

    async def _stop(self, id_: int, pairing: Pairing) -> None:
        """The match closes with no winner, so it changes no rating."""
        try:
            await self.matches.change(pairing.match_id or 0, _closed)
        except MatchUnavailable:
            await self.ledger.change(id_, rounds.with_pairing, replace(pairing, playing=False))


def _seated(tournament: Tournament, pairing: Pairing, match: Match) -> Tournament:
    if tournament.pairings[pairing.number] != pairing:
        raise _AlreadySettled
    tournament = rounds.with_pairing(tournament, replace(pairing, match_id=match.id, playing=True))
    # It is over at once if a player has just erased their data.
    return tournament if match.running else rounds.with_result(tournament, match)


def _closed(match: Match) -> Match:
    return turns.close(match) if match.running else match
