"""Keeping a player off a server's leaderboards. Results stay, so lifting a bar restores all."""

from data import moderation as store
from data.database import Database
from host.errors import Refusal


class Bars:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def holds(self, guild_id: int, user_id: int) -> bool:
        return await store.is_barred(self._db, guild_id, user_id)

    async def set(self, guild_id: int, user_id: int, *, barred: bool) -> bool:
        """False if it was so already."""
        async with self._db.transaction() as tx:
            if await store.is_barred(tx, guild_id, user_id) == barred:
                return False
            # Or an old button would store the id of someone who has since deleted their data.
            if barred and not await store.has_played(tx, guild_id, user_id):
                raise Refusal("That player has no results on this server. Bar them once they do.")
            await (store.bar if barred else store.lift_bar)(tx, guild_id, user_id)
        return True
