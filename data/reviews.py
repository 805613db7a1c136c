"""Reviews of finished matches. Each is worked out once, and kept in the game's own JSON."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from data.database import Database, StoreError


class Reviews:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._working = asyncio.Lock()
        """One at a time, so that a computer's move never queues behind a crowd of them."""

    async def stored(self, match_id: int) -> str | None:
        text: str | None = await self._db.value(
            "SELECT findings FROM reviews WHERE match_id = ?", match_id
        )
        return text

    async def work_out(self, match_id: int, work: Callable[[], Awaitable[str]]) -> str:
        """What `work` finds, unless someone who asked earlier has had it found by then."""
        async with self._working:
            if (findings := await self.stored(match_id)) is None:
                findings = await work()
                with suppress(StoreError):  # looking must work even when saving does not
                    await self._db.run("REPLACE INTO reviews VALUES (?, ?)", match_id, findings)
            return findings
