"""A server's settings, and forgetting it once the bot has left."""

from collections.abc import Collection
from dataclasses import dataclass

from cachetools import LRUCache

from data import servers as store
from data.servers import ServerSettings
from host.match.clock import DAY
from host.play.matches import Matches
from host.runtime.part import Part
from host.runtime.timers import SCRUB_TIMER

KEPT_AFTER_LEAVING = 30 * DAY
PURGE_TIMER = "purge"
CACHED_SERVERS = 5000


@dataclass(eq=False)
class Servers(Part):
    _matches: Matches

    def __post_init__(self) -> None:
        self._settings: LRUCache[int | None, ServerSettings] = LRUCache(CACHED_SERVERS)
        self._timers.handlers[PURGE_TIMER] = self._purge

    async def settings(self, guild_id: int | None) -> ServerSettings:
        if (found := self._settings.get(guild_id)) is None:
            found = self._settings.setdefault(guild_id, await store.settings(self._db, guild_id))
        return found

    async def configure(self, guild_id: int, chosen: ServerSettings) -> None:
        await store.save_settings(self._db, guild_id, chosen)
        self._settings[guild_id] = chosen

    async def reconcile(self, guild_ids: Collection[int]) -> None:
        """Catch up on the servers that the bot joined or left while it was away."""
        for guild_id, left_at in (await store.left_at(self._db)).items():
            if (left_at is None) != (guild_id in guild_ids):
                await self.note(guild_id, member=guild_id in guild_ids)

    async def note(self, guild_id: int, *, member: bool) -> None:
        """The bot has joined a server, or left it."""
        left_at = None if member else self._now()
        async with self._db.transaction() as tx:
            await store.mark(tx, guild_id, left_at)
            due_at = left_at and left_at + KEPT_AFTER_LEAVING
            await self._timers.put(tx, PURGE_TIMER, guild_id, due_at, calendar=True)

    async def _purge(self, guild_id: int) -> None:
        await store.purge(self._db, guild_id)
        await self._timers.set(SCRUB_TIMER, 0, 0)
        self._matches.forget()
        self._settings.pop(guild_id, None)
