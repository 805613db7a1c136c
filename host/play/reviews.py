"""Reviews of finished matches. Each is worked out once, and kept with its match."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from data import reviews as store
from data.database import Database, StoreError


class Reviews:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._working = asyncio.Lock()
        """One at a time, so that a computer's move never queues behind a crowd of them."""

    async def stored(self, match_id: int) -> str | None:
        return await store.findings(self._db, match_id)

    async def work_out(self, match_id: int, work: Callable[[], Awaitable[str]]) -> str:
        """What `work` finds, unless someone who asked earlier has had it found by then."""
        async with self._working:
            if (findings := await self.stored(match_id)) is None:
                findings = await work()
                with suppress(StoreError):  # looking must work even when saving does not
                    await store.save(self._db, match_id, findings)
            return findings
