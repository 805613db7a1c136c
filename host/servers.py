"""A server's settings, its admins' powers, and forgetting it once the bot has left."""

from collections.abc import Callable, Collection
from dataclasses import replace

from data import matches as match_store
from data import servers as store
from data.database import Database
from data.models import ServerSettings
from host import turns
from host.errors import Refusal
from host.match import Match
from host.matches import Matches
from host.schedule import DAY, HOUR
from host.tasks import Tasks

KEPT_AFTER_LEAVING = 30 * DAY


class Servers:
    def __init__(
        self, db: Database, matches: Matches, tasks: Tasks, now: Callable[[], float]
    ) -> None:
        self._db = db
        self._matches = matches
        self._tasks = tasks
        self._now = now

    async def settings(self, guild_id: int | None) -> ServerSettings:
        return await store.settings(self._db, guild_id)

    async def configure(self, guild_id: int, chosen: ServerSettings) -> None:
        await store.save_settings(self._db, guild_id, chosen)

    async def void(self, guild_id: int, match_id: int) -> Match:
        """Take a match out of the standings, stopping it first if it is running."""

        def void(match: Match) -> Match:
            if match.guild_id != guild_id or not match.progress:
                raise Refusal("No match of that name has been played on this server.")
            if match.voided:
                raise Refusal(f"**{match.name}** is already void.")
            return replace(turns.close(match) if match.running else match, voided=True)

        return await self._matches.change(match_id, void)

    async def take_roll(self, guild_ids: Collection[int]) -> None:
        """Catch up on the servers that the bot joined or left while it was away."""
        known = await store.left_at(self._db)
        if gone := [id_ for id_, left in known.items() if left is None and id_ not in guild_ids]:
            await store.mark(self._db, gone, self._now())
        for id_, left in known.items():
            if left is not None and id_ in guild_ids:
                await self.joined(id_)
        await self._purge()

    async def joined(self, guild_id: int) -> None:
        await store.mark(self._db, [guild_id], None)

    async def left(self, guild_id: int) -> None:
        await store.mark(self._db, [guild_id], self._now())
        await self._purge()

    async def with_lost_tables(self) -> list[int]:
        return await match_store.guilds_with_lost(self._db)

    async def retry_tables(self, guild_id: int, usable: Callable[[int], bool]) -> None:
        """Give another try to lost tables whose channels have become usable."""
        lost = await match_store.lost_in(self._db, guild_id)
        for match in await self._matches.readable(id_ for id_ in lost if usable(lost[id_])):
            await self._matches.amend(match.id, lost_at=None)

    async def _purge(self) -> None:
        self._tasks.later("purge", HOUR, self._purge)  # stands only if the work below fails
        waits = []
        for guild_id, left in (await store.left_at(self._db)).items():
            if left is None:
                continue
            if (wait := left + KEPT_AFTER_LEAVING - self._now()) > 0:
                waits.append(wait)
            else:
                await store.purge(self._db, guild_id)
                self._matches.forget()
        if waits:
            self._tasks.later("purge", min(waits) + 1, self._purge)
        else:
            self._tasks.cancel("purge")
