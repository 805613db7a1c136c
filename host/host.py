"""The host: every part of a match's life, on one store and one clock."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

from data.database import Database, StoreError
from data.facts import Facts
from data.models import Stage
from data.posts import Posts
from data.standings import Standings
from engine.game import AnyGame
from host import schedule, turns
from host.clock import Clock
from host.lobbies import Lobbies
from host.match import Match
from host.matches import Matches
from host.players import Players
from host.servers import Servers
from host.tasks import Tasks
from host.thinker import Thinker


class Host:
    def __init__(
        self, db: Database, games: Mapping[str, AnyGame], tasks: Tasks, now: Callable[[], float]
    ) -> None:
        self._db = db
        self.now = now
        self.matches = Matches(db, games, now)
        self.lobbies = Lobbies(db, self.matches, now)
        self.players = Players(db, self.matches, self.lobbies)
        self.servers = Servers(db, self.matches, tasks, now)
        self.thinker = Thinker()
        self.clock = Clock(db, self.matches, self.thinker, tasks, now)
        self.standings = Standings(db)
        self.posts = Posts(db)
        self.facts = Facts(db)

    @classmethod
    async def open(
        cls, path: Path, games: Mapping[str, AnyGame], tasks: Tasks, now: Callable[[], float]
    ) -> Self:
        return cls(await Database.open(path), games, tasks, now)

    async def close(self) -> None:
        self.thinker.close()
        await self._db.close()

    async def play(
        self, match_id: int, user_id: int, move: object, turn: int | None = None
    ) -> Match:
        return await self.matches.change(match_id, lambda m: turns.play(m, user_id, move, turn))

    async def resign(self, match_id: int, user_id: int) -> Match:
        return await self.matches.change(match_id, lambda m: turns.resign(m, user_id))

    async def rename(self, match_id: int, user_id: int, alias: str) -> Match:
        return await self.matches.change(match_id, lambda m: turns.rename(m, user_id, alias))

    async def claim(self, match_id: int, user_id: int, turn: int) -> Match:
        def claim(match: Match) -> Match:
            calm_until = schedule.calm_until(match, self.clock.back_at(match))
            return turns.claim(match, user_id, turn, self.now(), calm_until)

        return await self.matches.change(match_id, claim)

    async def attend(self, match: Match, user_id: int) -> Match:
        """A user is looking at this match. If they play in it, that answers any nudge."""
        if (seat := match.seat_of(user_id)) is None:
            return match
        self.clock.see(match, seat)
        if match.seats[seat].nudge:
            with suppress(StoreError):  # looking must work even when saving does not
                return await self.matches.change(
                    match.id, lambda latest: latest.with_seat(seat, nudge=Stage.FRESH)
                )
        return match
