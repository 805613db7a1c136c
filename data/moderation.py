"""What admins do about a player: bars from the standings, and voiding in bulk."""

from data.database import Database, Reader, Transaction

_VOIDABLE = (
    "seats CROSS JOIN matches ON id = seats.match_id"
    " WHERE user_id = ?1 AND guild_id = ?2 AND seated_at NOT NULL"
    " AND (uncounted IS NULL OR id IN (SELECT match_id FROM credits WHERE match_id = id)"
    "  OR source = 'tournament' AND uncounted != 'voided')"
    " AND id NOT IN (SELECT match_id FROM voidings)"
)
_LISTED = (
    "SELECT match_id FROM attempts JOIN listings USING (match_id)"
    " WHERE user_id = ?1 AND guild_id = ?2 AND NOT voided"
)


async def is_barred(db: Reader, guild_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM bars WHERE guild_id = ? AND user_id = ?"
    return bool(await db.value(sql, guild_id, user_id))


async def set_bar(tx: Transaction, guild_id: int, user_id: int, *, barred: bool) -> None:
    """Only someone who has played there is barred, so the id of one who is erased stays out."""
    theirs = "WHERE guild_id = ? AND user_id = ?"
    bar = f"INSERT INTO bars SELECT guild_id, user_id FROM members {theirs}"
    await tx.run(bar if barred else f"DELETE FROM bars {theirs}", guild_id, user_id)


async def voidable(db: Reader, guild_id: int, user_id: int) -> list[int]:
    """A player's matches that have added to any of a server's boards or tournaments, or may yet."""
    return await db.column(f"SELECT id FROM {_VOIDABLE} UNION {_LISTED}", user_id, guild_id)


async def listing_is_void(db: Reader, guild_id: int, match_id: int) -> int | None:
    """None unless the match is a daily attempt that was put on this server's board."""
    sql = "SELECT voided FROM listings WHERE match_id = ? AND guild_id = ?"
    return await db.number(sql, match_id, guild_id)


async def void_listing(db: Database, guild_id: int, match_id: int) -> None:
    sql = "UPDATE listings SET voided = 1 WHERE match_id = ? AND guild_id = ?"
    await db.run(sql, match_id, guild_id)


async def voidable_in_tournaments(db: Reader, guild_id: int, user_id: int) -> bool:
    sql = f"SELECT 1 FROM {_VOIDABLE} AND source = 'tournament' LIMIT 1"
    return bool(await db.value(sql, user_id, guild_id))


async def void_all(tx: Transaction, guild_id: int, user_id: int, newest_id: int) -> int:
    """Queue a player's matches for voiding, and unlist their daily attempts. Gives how many."""
    queue = f"INSERT INTO voidings SELECT id FROM {_VOIDABLE} AND id <= ?3"
    unlist = (
        "UPDATE listings SET voided = 1"
        f" WHERE guild_id = ?2 AND match_id <= ?3 AND match_id IN ({_LISTED})"
    )
    count = 0
    for statement in (queue, unlist):
        await tx.run(statement, user_id, guild_id, newest_id)
        count += await tx.value("SELECT changes()")
    return count


async def voidings(db: Reader, limit: int) -> list[int]:
    """The newest first: those may still be running, and leave the fewest to be rated again."""
    return await db.column("SELECT match_id FROM voidings ORDER BY match_id DESC LIMIT ?", limit)


async def drop_voiding(db: Database, match_id: int) -> None:
    await db.run("DELETE FROM voidings WHERE match_id = ?", match_id)
