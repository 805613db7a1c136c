"""Lists of matches, read without replaying any."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Concatenate, ParamSpec

from data import matches as store
from data.database import Reader
from host.match import names
from host.match.snapshot import Summary
from host.match.values import Lobby, Match
from host.play import storage
from host.play.matches import Matches
from host.runtime.part import Part

P = ParamSpec("P")

NOTICEABLE = 1 / 20
"""The share of the time left by which a deadline must move to be worth drawing again."""


@dataclass(eq=False)
class Summaries(Part):
    _matches: Matches

    def __post_init__(self) -> None:
        self._of_row = partial(storage.summary_of, self._matches.games, self._play_time.on_calendar)
        self.any_awaits = partial(store.any_awaits, self._db)
        self.moved_since = partial(store.moved_since, self._db)
        self.inviting = self._listing(store.inviting)
        self.finished = self._listing(store.finished)
        self.open_in = self._listing(store.open_in)
        self.open_from = self._listing(store.open_from)
        self.finished_in = self._listing(store.finished_in)
        self.seated_in = self._listing(store.seated_in)

    def of(self, it: Lobby | Match) -> Summary:
        return self._of_row(storage.row_of(it))

    async def read(self, ids: Sequence[int]) -> list[Summary]:
        found: list[Summary] = []
        for row in await store.rows(self._db, ids):
            with suppress(LookupError):  # a game or rules that this release does not have
                found.append(self._of_row(row))
        return found

    async def named(self, typed: str) -> Summary | None:
        id_ = await store.named(self._db, names.as_name(typed))
        return next(iter(await self.read([id_] if id_ else [])), None)

    async def playing(self, user_id: int) -> list[Summary]:
        """The lobbies and running matches that a user has not left."""
        ids = await store.open_for(self._db, user_id)
        theirs = await self.read(ids) if ids else []
        return [each for each in theirs if each.seat_of(user_id) in each.present]

    async def shifted(self, seconds: float) -> list[int]:
        """The open matches whose deadlines would be seen to have moved by this much."""
        return await store.due_by(self._db, self._play_time.now() + seconds / NOTICEABLE)

    def _listing(
        self, query: Callable[Concatenate[Reader, P], Awaitable[list[int]]]
    ) -> Callable[P, Awaitable[list[Summary]]]:
        """The store's query for ids, made to give their summaries."""

        async def listed(*values: P.args, **named: P.kwargs) -> list[Summary]:
            return await self.read(await query(self._db, *values, **named))

        return listed
