"""Where the messages of each match, tournament or noticeboard are, and what they show."""

import asyncio
import json
from collections.abc import Iterable

from data.addresses import MATCH, Addresses, Owner
from data.database import Database
from data.models import Post


class Posts:
    def __init__(self, db: Database, owner: Owner = MATCH) -> None:
        self._db = db
        self.owner = owner
        self.addresses = Addresses(db, owner)
        self._table, self._key = f"{owner.prefix}posts", f"{owner.name}_id"
        self._unsaved: dict[int, object] = {}
        self._saving = asyncio.Lock()

    async def of(self, id_: int) -> list[Post]:
        rows = await self._db.rows(f"SELECT * FROM {self._table} WHERE {self._key} = ?", id_)
        return [Post(*row[1:]) for row in rows]

    async def open_owner_of(self, message_id: int) -> int | None:
        """Whose message it is, unless that is over."""
        return await self._db.number(
            f"SELECT id FROM {self._table} CROSS JOIN {self.owner.table} ON id = {self._key}"
            f" WHERE message_id = ? AND {self.owner.is_open}",
            message_id,
        )

    async def newest_in(self, channel_id: int, user_id: int) -> int:
        """The id of the last message in a channel that belongs to this player's open matches."""
        newest = await self._db.value(
            "SELECT max(message_id) FROM seats JOIN posts USING (match_id)"
            " WHERE user_id = ? AND open = 1 AND channel_id = ?",
            *(user_id, channel_id),
        )
        return int(newest or 0)

    async def save(self, id_: int, posts: Iterable[Post], delivered: int = 0) -> None:
        """Replace all of one's posts; `delivered` is a revision that they are all known to show."""
        self._unsaved[id_] = {
            "delivered": delivered,
            "posts": [(p.audience, p.name, p.channel_id, p.message_id, p.shows) for p in posts],
        }
        # Saves that arrive together share one transaction, so that moves never queue behind them.
        async with self._saving:
            if id_ not in self._unsaved:
                return
            batch, self._unsaved = self._unsaved, {}
            try:
                await self._write(json.dumps(batch))
            except BaseException:
                self._unsaved = batch | self._unsaved
                raise

    async def note_deleted(self, id_: int, message_ids: list[int]) -> None:
        """So that the next run posts them again, if this one ends before it can."""
        async with self._saving, self._db.transaction() as tx:
            await tx.run(f"UPDATE {self.owner.table} SET delivered = 0 WHERE id = ?", id_)
            await tx.run(
                f"UPDATE {self._table} SET shows = ''"
                " WHERE message_id IN (SELECT value FROM json_each(?))",
                json.dumps(message_ids),
            )

    async def undelivered(self) -> list[int]:
        """Those whose messages may be behind, the newest first."""
        return await self._db.column(
            f"SELECT id FROM {self.owner.table} WHERE delivered < revision ORDER BY id DESC"
        )

    async def _write(self, batch: str) -> None:
        async with self._db.transaction() as tx:
            await tx.run(
                f"UPDATE {self.owner.table} AS owner"
                " SET delivered = max(delivered, json_extract(value, '$.delivered'))"
                " FROM json_each(?) WHERE owner.id = key",
                batch,
            )
            await tx.run(
                f"DELETE FROM {self._table} WHERE {self._key} IN (SELECT key FROM json_each(?))",
                batch,
            )
            # Joined to their owner, since that may have been purged meanwhile.
            columns = ", ".join(f"json_extract(post.value, '$[{n}]')" for n in range(5))
            await tx.run(
                f"INSERT INTO {self._table} SELECT owner.id, {columns} FROM json_each(?) AS save"
                f" CROSS JOIN {self.owner.table} AS owner ON owner.id = save.key"
                " CROSS JOIN json_each(save.value, '$.posts') AS post",
                batch,
            )
