"""Lists of matches, read without replaying any."""

from collections.abc import Sequence
from contextlib import suppress

from data import matches as store
from data import servers
from data.database import Database
from data.models import Status
from host.match import names
from host.match.snapshot import Summary
from host.match.values import Lobby, Match
from host.play import storage
from host.play.matches import Matches
from host.runtime.play_time import PlayTime

NOTICEABLE = 1 / 20
"""The share of the time left by which a deadline must move to be worth drawing again."""


class Summaries:
    def __init__(self, db: Database, matches: Matches, play_time: PlayTime) -> None:
        self._db = db
        self._matches = matches
        self._play_time = play_time

    def of(self, it: Lobby | Match) -> Summary:
        return storage.summary_of(
            storage.row_of(it), self._matches.games, self._play_time.on_calendar
        )

    async def read(self, ids: Sequence[int]) -> list[Summary]:
        found: list[Summary] = []
        for row in await store.rows(self._db, ids):
            with suppress(LookupError):  # a game or rules that this release does not have
                found.append(
                    storage.summary_of(row, self._matches.games, self._play_time.on_calendar)
                )
        return found

    async def named(self, typed: str) -> Summary | None:
        id_ = await store.named(self._db, names.as_name(typed))
        return next(iter(await self.read([id_] if id_ else [])), None)

    async def playing(self, user_id: int, besides: int = 0) -> list[Summary]:
        """The lobbies and running matches that a user has not left."""
        ids = [id_ for id_ in await store.open_for(self._db, user_id) if id_ != besides]
        theirs = await self.read(ids) if ids else []
        return [each for each in theirs if each.seat_of(user_id) in each.present]

    async def any_awaits(self, user_id: int) -> bool:
        return await store.any_awaits(self._db, user_id)

    async def moved_since(self, match: Summary, user_id: int, since: float) -> bool:
        return await store.moved_since(self._db, match.id, match.seat_for(user_id), since)

    async def inviting(self, user_id: int) -> list[Summary]:
        return await self.read(await store.inviting(self._db, user_id))

    async def finished(
        self, user_id: int, guild_id: int | None, game_name: str | None, limit: int
    ) -> list[Summary]:
        return await self.read(await store.finished(self._db, user_id, guild_id, game_name, limit))

    async def open_in(self, guild_id: int, status: Status, limit: int) -> list[Summary]:
        return await self.read(await store.open_in(self._db, guild_id, status, limit))

    async def open_from(
        self, guild_id: int, status: Status, channel_ids: Sequence[int], typed: str, limit: int
    ) -> list[Summary]:
        """The newest in these channels or their threads, whose names hold what was typed."""
        letters = names.letters(names.as_name(typed))
        ids = await store.open_from(self._db, guild_id, status, channel_ids, letters, limit)
        return await self.read(ids)

    async def finished_in(
        self, guild_id: int, channel_ids: Sequence[int], game: str | None, typed: str, limit: int
    ) -> list[Summary]:
        """The latest that were played in these channels, whose names hold what was typed."""
        letters = names.letters(names.as_name(typed))
        ids = await servers.finished_in(self._db, guild_id, channel_ids, game, letters, limit)
        return await self.read(ids)

    async def seated_in(self, guild_id: int, typed: str, limit: int) -> list[Summary]:
        """A server's matches, running or finished, whose names hold what was typed."""
        letters = names.letters(names.as_name(typed))
        return await self.read(await store.seated_in(self._db, guild_id, letters, limit))

    async def shifted(self, seconds: float) -> list[int]:
        """The open matches whose deadlines would be seen to have moved by this much."""
        return await store.due_by(self._db, self._play_time.now() + seconds / NOTICEABLE)
