"""The one way to change a tournament: read, changed and saved within a single transaction.

Its matches end in transactions of their own, so the store's lock is the only one that both share.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVarTuple

from data import tournaments as store
from data.database import Database, Reader, Transaction
from data.tournament_models import Stage, Tournament
from engine.errors import phrase
from host.errors import Unavailable
from host.runtime.timers import Timers
from host.tournaments import rounds

TOURNAMENT_TIMER = "tournament"

Ts = TypeVarTuple("Ts")
Change = Callable[[Tournament, *Ts], Tournament]


class TournamentGone(Unavailable):
    def __init__(self) -> None:
        super().__init__(phrase("That tournament no longer exists."))


class Ledger:
    def __init__(self, db: Database, timers: Timers) -> None:
        self._db = db
        self._timers = timers
        self.listeners: list[Callable[[int], object]] = []
        """Told a tournament's id once a change to it is committed."""

    async def get(self, id_: int, within: Reader | None = None) -> Tournament:
        if (found := await store.load(within or self._db, id_)) is None:
            raise TournamentGone
        return found

    async def change(self, id_: int, change: Change[*Ts], *arguments: *Ts) -> Tournament:
        """Apply a pure function. If it raises, nothing has changed."""
        async with self._db.transaction() as tx:
            return await self.change_in(tx, id_, change, *arguments)

    async def change_in(
        self, tx: Transaction, id_: int, change: Change[*Ts], *arguments: *Ts
    ) -> Tournament:
        before = await self.get(id_, tx)
        return await self.save(tx, before, change(before, *arguments))

    async def save(
        self, tx: Transaction, before: Tournament | None, after: Tournament
    ) -> Tournament:
        if after != before:
            after = replace(rounds.with_trophies(after), revision=after.revision + 1)
            await store.save(tx, before, after)
            tx.on_commit += [partial(listener, after.id) for listener in self.listeners]
        if after.stage is Stage.SIGN_UP and after.starts_at is not None:
            # People have planned for this moment, so downtime does not move it.
            at = after.starts_at if after.reminded else after.reminds_at or after.starts_at
            await self._timers.put(tx, TOURNAMENT_TIMER, after.id, at, calendar=True)
        else:
            await self._timers.put(tx, TOURNAMENT_TIMER, after.id, _due_at(after))
        return after


def _due_at(tournament: Tournament) -> float | None:
    if tournament.stage is Stage.SIGN_UP:
        return tournament.lapses_at
    work = rounds.to_stop(tournament) or rounds.unseated(tournament)
    return 0 if work or rounds.is_between_rounds(tournament) else None
