"""The host: every part of a match's life, on one store and one clock."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from data import timers
from data.database import Database, Facts, StoreError
from data.deletions import Deletions
from data.models import Uncounted
from data.players import Puzzles
from data.posts import Posts
from data.reviews import Reviews
from data.standings import Standings
from host.admin import upkeep
from host.admin.moderation import Moderation
from host.admin.noticeboards import Noticeboards
from host.admin.privacy import Privacy
from host.admin.servers import Servers
from host.match import turns, verdicts
from host.match.snapshot import Snapshot, snapshot
from host.match.values import Match
from host.play.computers import Computers
from host.play.daily import DailyDeals
from host.play.lobbies import Lobbies
from host.play.matches import Matches
from host.play.players import Players
from host.play.seating import Seating
from host.play.storage import Games
from host.play.summaries import Summaries
from host.runtime.play_time import PlayTime, SystemTime
from host.runtime.tasks import Tasks
from host.runtime.thinker import Thinker
from host.runtime.timers import Timers
from host.tournaments.service import Tournaments


class Host:
    def __init__(
        self,
        db: Database,
        deletions: Deletions,
        games: Games,
        tasks: Tasks,
        play_time: PlayTime,
        system_time: SystemTime,
    ) -> None:
        self.db = db
        self.deletions = deletions
        self.tasks = tasks
        self.now = now = system_time.calendar
        """Unix time."""
        self.steady = system_time.steady
        """For what lasts a while in memory, whatever the calendar does."""
        self.play_time = play_time
        self.timers = Timers(db, tasks, play_time, system_time)
        base = (db, tasks, self.timers, play_time, now)
        self.thinker = Thinker()
        self.matches = matches = Matches(*base, games)
        self.summaries = summaries = Summaries(*base, matches)
        self.seating = seating = Seating(*base, matches)
        self.players = players = Players(*base, matches)
        self.lobbies = lobbies = Lobbies(*base, matches, summaries, seating, players)
        self.servers = Servers(*base, matches)
        self.moderation = Moderation(*base, matches)
        self.noticeboards = noticeboards = Noticeboards(*base, matches)
        self.computers = Computers(*base, matches, self.thinker)
        self.tournaments = tournaments = Tournaments(*base, matches, seating, lobbies, players)
        self.daily = daily = DailyDeals(
            *base, deletions, matches, summaries, seating, lobbies, players, self.computers
        )
        self.privacy = Privacy(
            *base, deletions, matches, lobbies, players, tournaments, daily, noticeboards
        )
        self.reviews = Reviews(db)
        self.standings = Standings(db)
        self.posts = Posts(db)
        self.addresses = self.posts.addresses
        self.facts = Facts(db)
        self.puzzles = Puzzles(db)

    @classmethod
    async def open(
        cls, path: Path, games: Games, tasks: Tasks, system_time: SystemTime, deletions: Deletions
    ) -> Self:
        db = await Database.open(path)
        try:
            await upkeep.finish_migrating(db, games)
            deletions.load(await Facts(db).get("id") or "")
            play_time = PlayTime(db, tasks, system_time, await timers.play_time(db))
            host = cls(db, deletions, games, tasks, play_time, system_time)
            await host.privacy.catch_up()
        except BaseException:
            await db.close()  # or its threads keep the process from ending
            raise
        return host

    async def close(self) -> None:
        self.thinker.close()
        await self.play_time.close()
        await self.db.close()

    def snapshot(self, match: Match, seat: int | None = None) -> Snapshot[Any]:
        return snapshot(match, seat, self.play_time.on_calendar)

    async def play(
        self, match_id: int, user_id: int, move: object, turn: int | None = None
    ) -> Match:
        return await self._act(match_id, user_id, lambda m: turns.play(m, user_id, move, turn))

    async def resign(self, match_id: int, user_id: int) -> Match:
        return await self._act(match_id, user_id, lambda m: turns.resign(m, user_id))

    async def claim(self, match_id: int, user_id: int, turn: int) -> Match:
        return await self._act(match_id, user_id, lambda m: turns.claim(m, user_id, turn))

    async def give_time(self, match_id: int, user_id: int, turn: int, seen_extra: int) -> Match:
        def give(match: Match) -> Match:
            return turns.give_time(match, user_id, turn, seen_extra, self.play_time.now())

        return await self._act(match_id, user_id, give)

    async def if_resigned(self, match: Match, user_id: int) -> Uncounted | None:
        """Why the match would not count, were this player to give it up now."""
        result = await verdicts.at_finish(self.db, turns.resign(match, user_id), self.now())
        return result.uncounted

    async def hold(self, match_id: int, since: float | None) -> None:
        """Stop a match's clock as of this play time, or with None let it run again."""

        def hold(match: Match) -> Match:
            clock = match.clock
            clock = clock.release(self.play_time.now()) if since is None else clock.hold(since)
            return replace(match, clock=clock) if match.running else match

        await self.matches.change(match_id, hold)

    async def attend(self, match: Match, user_id: int) -> Match:
        """A user is looking at this match. If they play in it, that answers any nudge."""
        if (seat := match.seat_of(user_id)) is None or not match.running:
            return match
        self.matches.note_look(match, seat)

        def attend(latest: Match) -> Match:
            return turns.answered(turns.wake(latest, self.play_time.now()), seat)

        if attend(match) != match:
            with suppress(StoreError):  # looking must work even when saving does not
                return await self.matches.change(match.id, attend)
        return match

    async def _act(self, match_id: int, user_id: int, action: Callable[[Match], Match]) -> Match:
        def act(match: Match) -> Match:
            self.matches.note_look(match, match.seat_for(user_id))
            return action(turns.wake(match, self.play_time.now()))

        return await self.matches.change(match_id, act)
