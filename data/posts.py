"""Where each match's messages are, and what they show."""

from collections.abc import Iterable

from data.database import Database
from data.models import Post


class Posts:
    def __init__(self, db: Database) -> None:
        self._db = db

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
        rows = [(match_id, p.audience, p.name, p.channel_id, p.message_id, p.shows) for p in posts]
        async with self._db.transaction() as tx:
            await tx.run(
                "UPDATE matches SET delivered = max(delivered, ?) WHERE id = ?",
                *(delivered, match_id),
            )
            await tx.run("DELETE FROM posts WHERE match_id = ?", match_id)
            await tx.run_each(  # through `matches`, since the match may have been purged
                "INSERT INTO posts SELECT id, ?2, ?3, ?4, ?5, ?6 FROM matches WHERE id = ?1", rows
            )

    async def undelivered(self) -> list[int]:
        """Matches whose messages may be behind, the newest first."""
        return await self._db.column(
            "SELECT id FROM matches WHERE delivered < revision ORDER BY id DESC"
        )
