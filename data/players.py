"""What is kept about a person: their preferences, and exporting or erasing the rest."""

from typing import Any

from data.database import Database, Reader, Transaction
from data.models import ANONYMOUS, Preferences


async def preferences(db: Reader, user_id: int) -> Preferences:
    rows = await db.rows("SELECT dms, nudges, routine FROM players WHERE id = ?", user_id)
    return Preferences(*map(bool, rows[0])) if rows else Preferences()


async def save_preferences(db: Database, user_id: int, chosen: Preferences) -> None:
    await db.run(
        "INSERT INTO players (id, dms, nudges, routine) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT DO UPDATE SET dms = ?2, nudges = ?3, routine = ?4",
        *(user_id, chosen.dms, chosen.nudges, chosen.routine),
    )


async def dm_channel(db: Reader, user_id: int) -> int | None:
    id_: int | None = await db.value("SELECT dm_channel_id FROM players WHERE id = ?", user_id)
    return id_


async def save_dm_channel(db: Database, user_id: int, channel_id: int) -> None:
    """Does nothing for someone who erased their data while the DM was being opened."""
    await db.run(
        "INSERT INTO players (id, dm_channel_id)"
        " SELECT ?1, ?2 WHERE EXISTS (SELECT 1 FROM seats WHERE user_id = ?1)"
        " ON CONFLICT DO UPDATE SET dm_channel_id = ?2",
        *(user_id, channel_id),
    )


_EXPORTS = {
    "player": "SELECT * FROM players WHERE id = ?",
    "matches": (
        "SELECT matches.name AS match, game_name, guild_id, channel_id, status, created_at, seat,"
        " seats.name, alias, (SELECT json_group_array(json_array(move, made_at)) FROM moves"
        "   WHERE moves.match_id = id AND moves.seat = seats.seat) AS moves"
        " FROM seats JOIN matches ON id = match_id WHERE user_id = ? ORDER BY id"
    ),
    "invitations": "SELECT name AS match, guild_id, created_at FROM matches WHERE invited_id = ?",
    "results": (
        "SELECT name AS match, place, won, ranked, feats, rating, change"
        " FROM results JOIN matches ON id = match_id WHERE user_id = ? ORDER BY id"
    ),
    "messages": (
        "SELECT channel_id, message_id FROM seats JOIN posts USING (match_id)"
        " WHERE user_id = ? AND audience = seat"
    ),
    "credits": (
        "SELECT month, points, wins, played FROM seats JOIN credits USING (match_id, user_id)"
        " WHERE user_id = ?"
    ),
    "standings": "SELECT * FROM standings WHERE user_id = ?",
}


async def export(db: Reader, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """Everything stored about one person, and nothing that a running match keeps secret."""
    return {
        part: [dict(row) for row in await db.rows(sql, user_id)] for part, sql in _EXPORTS.items()
    }


async def erase(tx: Transaction, user_id: int, anonymous_id: int) -> None:
    """Hand the person's place in every match to an anonymous id, and drop the rest."""
    theirs = "SELECT match_id FROM seats WHERE user_id IN (?1, ?2)"
    await tx.run(
        "DELETE FROM posts WHERE (match_id, audience) IN"
        " (SELECT match_id, seat FROM seats WHERE user_id IN (?, ?))",
        *(user_id, anonymous_id),
    )
    for statement in (
        f"UPDATE credits SET user_id = ?2 WHERE user_id = ?1 AND match_id IN ({theirs})",
        "UPDATE results SET user_id = ?2 WHERE user_id = ?1",
        "UPDATE matches SET invited_id = ?2 WHERE invited_id = ?1",
        f"UPDATE matches SET origin_id = 0, channel_id = 0 WHERE guild_id IS NULL"
        f" AND id IN ({theirs})",
        f"UPDATE seats SET user_id = ?2, name = '{ANONYMOUS}', alias = NULL WHERE user_id = ?1",
    ):
        await tx.run(statement, user_id, anonymous_id)
    await tx.run("DELETE FROM standings WHERE user_id = ?", user_id)
    await tx.run("DELETE FROM players WHERE id = ?", user_id)
