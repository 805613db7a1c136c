"""The one way to change a tournament: read, changed and saved within a single transaction.

Its matches end in transactions of their own, so the store's lock is the only one that both share.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVarTuple

from data import tournaments as store
from data.addresses import TOURNAMENT
from data.database import Reader, Transaction
from data.posts import Posts
from data.tournament_models import Stage, Tournament
from engine.errors import phrase
from host.errors import Unavailable
from host.runtime.part import Part
from host.tournaments import rounds

TOURNAMENT_TIMER = "tournament"

Ts = TypeVarTuple("Ts")
Change = Callable[[Tournament, *Ts], Tournament]


@dataclass(eq=False)
class Ledger(Part):
    def __post_init__(self) -> None:
        self.summaries = partial(store.summaries, self._db)
        self.playing = partial(store.playing, self._db)
        self.of_match = partial(store.of_match, self._db)
        self.trophies = partial(store.trophies, self._db)
        self.posts = Posts(self._db, TOURNAMENT)
        self.listeners: list[Callable[[Tournament], object]] = []
        """Each is given a tournament once a change to it is committed."""

    async def get(self, id_: int, within: Reader | None = None) -> Tournament:
        if (found := await store.load(within or self._db, id_)) is None:
            raise Unavailable(phrase("That tournament no longer exists."))
        return found

    async def change(self, id_: int, change: Change[*Ts], *arguments: *Ts) -> Tournament:
        """Apply a pure function. If it raises, nothing has changed."""
        async with self._db.transaction() as tx:
            return await self._change_in(tx, id_, change, *arguments)

    async def _change_in(
        self, tx: Transaction, id_: int, change: Change[*Ts], *arguments: *Ts
    ) -> Tournament:
        before = await self.get(id_, tx)
        return await self._save(tx, before, change(before, *arguments))

    async def _save(
        self, tx: Transaction, before: Tournament | None, after: Tournament
    ) -> Tournament:
        if after != before:
            after = replace(rounds.with_trophies(after), revision=after.revision + 1)
            await store.save(tx, before, after)
            tx.on_commit += [partial(listener, after) for listener in self.listeners]
        if not after.restored or rounds.to_stop(after):
            # People have planned for a sign-up's times, so downtime does not move them.
            await self._timers.put(tx, TOURNAMENT_TIMER, after.id, _due_at(after), calendar=True)
        return after


def _due_at(it: Tournament) -> float | None:
    """When its next step is due: 0 for at once, and None if it waits for no time."""
    if it.stage is Stage.SIGN_UP:
        return (not it.reminded and it.reminds_at) or it.starts_at or it.lapses_at
    return 0 if rounds.to_stop(it) or rounds.unseated(it) or rounds.is_between_rounds(it) else None
