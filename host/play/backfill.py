"""Filling in, once, what schema 1 left to a match's log: who is to move, who left, the places."""

from contextlib import suppress

from data import matches as store
from data.database import Database
from data.models import MatchRow
from host.play import storage
from host.runtime.play_time import PlayTime
from host.runtime.timers import Timers

BACKFILL_TIMER = "backfill"
MATCHES_A_SLICE = 50
SLICE_PAUSE = 0.2


class Backfill:
    def __init__(
        self, db: Database, games: storage.Games, timers: Timers, play_time: PlayTime
    ) -> None:
        self._db = db
        self._games = games
        self._timers = timers
        self._play_time = play_time
        timers.handlers[BACKFILL_TIMER] = self._fill_slice

    async def _fill_slice(self, newest_id: int) -> None:
        """Newest first, since those are the matches still being played."""
        ids = await store.unfilled(self._db, newest_id, MATCHES_A_SLICE)
        rows: list[MatchRow] = []
        for id_ in ids:
            with suppress(storage.UnreadableMatch):  # which `check` reports
                if match := await storage.load(self._db, self._games, id_):
                    rows.append(storage.row_of(match))
        async with self._db.transaction() as tx:
            for row in rows:
                await store.fill_in(tx, row)
            if len(ids) == MATCHES_A_SLICE:
                due_at = self._play_time.now() + SLICE_PAUSE
                await self._timers.put(tx, BACKFILL_TIMER, ids[-1] - 1, due_at)
