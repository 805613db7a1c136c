"""Taking a person out of all that is stored, a slice at a time."""

import json

from data.database import Reader, Transaction
from data.models import ANONYMOUS

_LISTED = "IN (SELECT value FROM json_each(?3))"


async def begin(tx: Transaction, user_id: int, anonymous_id: int) -> int:
    """Gives the person's anonymous id, which is an earlier one if an erasure was cut short."""
    await tx.run("INSERT OR IGNORE INTO erasures VALUES (?, ?)", user_id, anonymous_id)
    return int(await tx.value("SELECT anonymous_id FROM erasures WHERE user_id = ?", user_id))


async def under_way(db: Reader) -> list[int]:
    """The users whose erasure has begun and not ended."""
    return await db.column("SELECT user_id FROM erasures")


async def matches_of(db: Reader, user_id: int) -> list[int]:
    return await db.column("SELECT match_id FROM seats WHERE user_id = ?", user_id)


async def drop_posts(tx: Transaction, user_id: int, match_ids: list[int]) -> None:
    await tx.run(
        "DELETE FROM posts WHERE (match_id, audience) IN (SELECT match_id, seat FROM seats"
        " WHERE +user_id = ? AND match_id IN (SELECT value FROM json_each(?)))",
        *(user_id, json.dumps(match_ids)),
    )


async def anonymise(tx: Transaction, user_id: int, anonymous_id: int, match_ids: list[int]) -> None:
    """Hand the person's place in these matches to the anonymous id."""
    theirs = f"WHERE +user_id = ?1 AND match_id {_LISTED}"
    for statement in (
        "UPDATE addresses SET origin_id = 0, channel_id = 0 WHERE match_id IN"
        f" (SELECT id FROM matches WHERE +guild_id IS NULL AND id {_LISTED})",
        f"UPDATE credits SET user_id = ?2 {theirs}",
        f"UPDATE results SET user_id = ?2 {theirs}",
        f"UPDATE matches SET invited_id = ?2 WHERE +invited_id = ?1 AND id {_LISTED}",
        f"UPDATE seats SET user_id = ?2, name = '{ANONYMOUS}', alias = NULL {theirs}",
    ):
        await tx.run(statement, user_id, anonymous_id, json.dumps(match_ids))


async def finish(tx: Transaction, user_id: int, anonymous_id: int) -> None:
    await tx.run("UPDATE matches SET invited_id = ? WHERE invited_id = ?", anonymous_id, user_id)
    await tx.run("DELETE FROM players WHERE id = ?", user_id)
    for table in ("standings", "members", "erasures"):
        await tx.run(f"DELETE FROM {table} WHERE user_id = ?", user_id)


async def has_posts(db: Reader, user_id: int) -> bool:
    sql = "SELECT 1 FROM seats JOIN posts USING (match_id) WHERE user_id = ? AND audience = seat"
    return bool(await db.value(sql, user_id))
