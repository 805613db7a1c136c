"""A person's own data: exporting it, and erasing it."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from data import erasures, export
from data.database import StoreError, Transaction
from data.deletions import Deletions
from data.erasures import Erasure
from data.timers import keys as timer_keys
from host.admin.moderation import RERATE_TIMER
from host.admin.noticeboards import Noticeboards
from host.errors import Refusal
from host.match import turns
from host.match.clock import DAY, MINUTE
from host.match.values import Match
from host.play.daily import DailyDeals
from host.play.lobbies import Lobbies
from host.play.matches import Matches
from host.play.players import Players
from host.runtime.part import Part
from host.runtime.timers import SCRUB_TIMER
from host.tournaments.service import Tournaments

log = logging.getLogger(__name__)

ERASE_TIMER, HANDS_TIMER, REWRITE_TIMER = "erase", "hands", "rewrite"
REWRITE_WITHIN = 50 * MINUTE
HANDS_AWAITED = DAY
PAUSE = 10
MATCHES_A_SLICE = 50
"""Few enough that moves pass between."""
MATCHES_A_DOCUMENT = 1000


@dataclass(eq=False)
class Privacy(Part):
    _deletions: Deletions
    _matches: Matches
    _lobbies: Lobbies
    _players: Players
    _tournaments: Tournaments
    _daily: DailyDeals
    _noticeboards: Noticeboards

    def __post_init__(self) -> None:
        self._erasing = asyncio.Lock()
        self.backups_kept = 0
        """How many daily backups are kept, and so for how many days erased data stays in them."""
        self._timers.handlers |= {ERASE_TIMER: self._finish, HANDS_TIMER: self._forget_hands}
        self._timers.handlers |= {SCRUB_TIMER: self._plan_rewrite, REWRITE_TIMER: self._rewrite}

    async def export(self, user_id: int) -> AsyncIterator[bytes]:
        """One JSON document, or several of the same shape if there is too much for one."""
        parts = await export.personal(self._db, user_id)
        ids = sorted(set(await erasures.matches_of(self._db, user_id)))
        for first in range(0, len(ids) or 1, MATCHES_A_SLICE):
            if len(parts.get("matches", ())) >= MATCHES_A_DOCUMENT:
                yield await asyncio.to_thread(export.document, user_id, parts)
                parts = {}
            some, midnight = ids[first : first + MATCHES_A_SLICE], self._now() // DAY * DAY
            for name, rows in (await export.of_matches(self._db, user_id, some, midnight)).items():
                parts.setdefault(name, []).extend(rows)
        yield await asyncio.to_thread(export.document, user_id, parts)

    async def erase(self, user_id: int) -> bool:
        """Take a person out of all that is stored. If this raises, nothing has changed.

        False if it has only begun, in which case a timer finishes it.
        """
        await self.begin(user_id)
        try:
            await self._finish(user_id)
        except StoreError as error:
            log.warning("A deletion of data was cut short, and will be finished: %s", error)
            return False
        return True

    async def begin(self, user_id: int) -> None:
        async with self._db.transaction() as tx:
            # Later than any other, even if the system clock has been put back.
            await self._begin(tx, user_id, max(self._now(), await erasures.latest(tx) + 0.001))

    async def catch_up(self) -> None:
        """Begin again each deletion on the list that the database is too old to have seen."""
        listed = self._deletions
        async with self._db.transaction() as tx:
            if new := set(map(tuple, await tx.rows(erasures.ANONYMOUS_SEATS))) - listed.seats:
                listed.seats.update(new)
                await listed.save()
            seen = await erasures.latest(tx)
            for user_id in await erasures.sitting_in(tx, listed.seats):
                await self._begin(tx, user_id, 0)
            if listed.latest > seen:
                for user_id in await erasures.everyone(tx):
                    if (asked_at := listed.time_of(user_id)) > seen:
                        await self._begin(tx, user_id, asked_at)
                await erasures.note_latest(tx, listed.latest)

    async def finish_erasures(self) -> int:
        """Those that have begun, without waiting for their timers. Gives their number."""
        user_ids = await erasures.under_way(self._db)
        for user_id in user_ids:
            await self._finish(user_id)
        return len(user_ids)

    async def _begin(self, tx: Transaction, user_id: int, asked_at: float) -> None:
        await erasures.begin(tx, user_id, asked_at)
        await self._timers.soon(tx, ERASE_TIMER, user_id)

    async def _finish(self, user_id: int) -> None:
        if erasure := await erasures.of(self._db, user_id):
            await self._deletions.add(user_id, erasure.asked_at)
        # With two locks, a new match waits for one erasure and not for all that are queued.
        async with self._erasing, self._lobbies.admitting:
            if (erasure := await erasures.of(self._db, user_id)) is None:
                return
            await self._tournaments.erase(user_id, erasure.anonymous_id)
            await self._daily.note_erasure(user_id)
            await self._leave_matches(erasure)
            while await self._erase_slice(erasure):
                pass
            self._matches.forget()
            self._players.forget(user_id)
        for match_id in await erasures.left(self._db, erasure.anonymous_id):
            await self._matches.refresh(match_id)

    async def _leave_matches(self, erasure: Erasure) -> None:
        async with self._db.transaction() as tx:
            await erasures.note_open(tx, erasure, self._play_time.now() + HANDS_AWAITED)
        for it in await self._matches.readable(await erasures.left(self._db, erasure.anonymous_id)):
            with suppress(Refusal):  # it ended meanwhile, or they had already left it
                if isinstance(it, Match):
                    resign = partial(turns.resign, user_id=erasure.user_id)
                    await self._matches.change(it.id, resign)
                else:
                    await self._lobbies.leave(it.id, erasure.user_id)

    async def _erase_slice(self, erasure: Erasure) -> bool:
        """True while there is more."""
        async with self._db.transaction() as tx:
            # Again, because a tournament may have been seating them.
            await erasures.note_open(tx, erasure, self._play_time.now() + HANDS_AWAITED)
            ids = await erasures.matches_of(tx, erasure.user_id, MATCHES_A_SLICE)
            await erasures.anonymise(tx, erasure, ids)
            if not ids:
                await self._noticeboards.touch_servers_of(tx, erasure.user_id)
                await erasures.finish(tx, erasure)
                await self._timers.put(tx, ERASE_TIMER, erasure.user_id, None)
                await self._timers.soon(tx, RERATE_TIMER, 0)
                await self._timers.soon(tx, SCRUB_TIMER, 0)
                await self._timers.soon(tx, HANDS_TIMER, erasure.anonymous_id)
        self._matches.forget(ids)
        return bool(ids)

    async def _forget_hands(self, anonymous_id: int) -> None:
        """The id of the person's DM channel is needed until their hands there are deleted."""
        now = self._play_time.now()
        async with self._db.transaction() as tx:
            await erasures.forget_hands(tx, anonymous_id, now)
            if await erasures.left(tx, anonymous_id):
                await self._timers.put(tx, HANDS_TIMER, anonymous_id, now + PAUSE)
            else:
                await self._timers.soon(tx, SCRUB_TIMER, 0)

    async def _plan_rewrite(self, _: int) -> None:
        """Have the file rewritten soon, unless that is planned. The timer's key is its time."""
        due_at = int((now := self._now()) + REWRITE_WITHIN)
        if not any(now < key <= due_at for key in await timer_keys(self._db, REWRITE_TIMER)):
            await self._timers.set(REWRITE_TIMER, due_at, due_at, calendar=True)

    async def _rewrite(self, key: int) -> None:
        self._play_time.stop(REWRITE_TIMER)  # moves wait for this, on nobody's clock
        try:
            if not await self._db.rewrite():
                await self._timers.set(REWRITE_TIMER, key, self._now() + PAUSE, calendar=True)
        finally:
            self._play_time.resume(REWRITE_TIMER)
