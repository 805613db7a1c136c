"""Where each match's messages are, and what they show."""

import asyncio
import json
from collections.abc import Iterable

from data.database import Database
from data.models import Post


class Posts:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._unsaved: dict[int, object] = {}
        self._saving = asyncio.Lock()

    async def of(self, match_id: int) -> list[Post]:
        rows = await self._db.rows("SELECT * FROM posts WHERE match_id = ?", match_id)
        return [Post(*row[1:]) for row in rows]

    async def match_of(self, message_id: int) -> int | None:
        sql = "SELECT match_id FROM posts WHERE message_id = ?"
        match_id: int | None = await self._db.value(sql, message_id)
        return match_id

    async def newest_in(self, channel_id: int, user_id: int) -> int:
        """The id of the last message in a channel that belongs to this player's open matches."""
        newest = await self._db.value(
            "SELECT max(message_id) FROM seats JOIN posts USING (match_id)"
            " WHERE user_id = ? AND open = 1 AND channel_id = ?",
            *(user_id, channel_id),
        )
        return int(newest or 0)

    async def save(self, match_id: int, posts: Iterable[Post], delivered: int = 0) -> None:
        """Replace a match's posts; `delivered` is a revision that they are all known to show."""
        self._unsaved[match_id] = {
            "delivered": delivered,
            "posts": [(p.audience, p.name, p.channel_id, p.message_id, p.shows) for p in posts],
        }
        # Saves that arrive together share one transaction, so that moves never queue behind them.
        async with self._saving:
            if match_id not in self._unsaved:
                return
            batch, self._unsaved = self._unsaved, {}
            try:
                await self._write(json.dumps(batch))
            except BaseException:
                self._unsaved = batch | self._unsaved
                raise

    async def note_deleted(self, match_id: int, message_ids: list[int]) -> None:
        """So that the next run posts them again, if this one ends before it can."""
        async with self._saving, self._db.transaction() as tx:
            await tx.run("UPDATE matches SET delivered = 0 WHERE id = ?", match_id)
            await tx.run(
                "UPDATE posts SET shows = '' WHERE message_id IN (SELECT value FROM json_each(?))",
                json.dumps(message_ids),
            )

    async def undelivered(self) -> list[int]:
        """Matches whose messages may be behind, the newest first."""
        return await self._db.column(
            "SELECT id FROM matches WHERE delivered < revision ORDER BY id DESC"
        )

    async def _write(self, batch: str) -> None:
        async with self._db.transaction() as tx:
            await tx.run(
                "UPDATE matches SET delivered = max(delivered, json_extract(value, '$.delivered'))"
                " FROM json_each(?) WHERE matches.id = key",
                batch,
            )
            await tx.run(
                "DELETE FROM posts WHERE match_id IN (SELECT key FROM json_each(?))", batch
            )
            # Joined to `matches`, since a match may have been purged meanwhile.
            columns = ", ".join(f"json_extract(post.value, '$[{n}]')" for n in range(5))
            await tx.run(
                f"INSERT INTO posts SELECT matches.id, {columns} FROM json_each(?) AS save"
                " CROSS JOIN matches ON matches.id = save.key"
                " CROSS JOIN json_each(save.value, '$.posts') AS post",
                batch,
            )
