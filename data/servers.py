"""Each server's settings, and whether the bot is still in it."""

import json
from collections.abc import Iterable

from data.database import Database, Reader
from data.models import Pace, ServerSettings

_PURGE_BATCH = 500


async def settings(db: Reader, guild_id: int | None) -> ServerSettings:
    rows = await db.rows("SELECT channels, threads, pace FROM servers WHERE id = ?", guild_id)
    if not rows:
        return ServerSettings()
    channels, threads, pace = rows[0]
    return ServerSettings(tuple(json.loads(channels)), bool(threads), Pace(pace) if pace else None)


async def save_settings(db: Database, guild_id: int, chosen: ServerSettings) -> None:
    await db.run(
        "INSERT INTO servers (id, channels, threads, pace) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT DO UPDATE SET channels = ?2, threads = ?3, pace = ?4",
        *(guild_id, json.dumps(chosen.channels), chosen.threads, chosen.pace),
    )


async def left_at(db: Reader) -> dict[int, float | None]:
    """Every known server, with the time the bot left it if it has."""
    return {row["id"]: row["left_at"] for row in await db.rows("SELECT * FROM servers")}


async def mark(db: Database, guild_ids: Iterable[int], left: float | None) -> None:
    await db.run(
        "UPDATE servers SET left_at = ? WHERE id IN (SELECT value FROM json_each(?))",
        *(left, json.dumps(list(guild_ids))),
    )


async def purge(db: Database, guild_id: int) -> None:
    """Delete all that a server has, in batches so that moves elsewhere are not held up."""
    batch = f"SELECT id FROM matches WHERE guild_id = ? LIMIT {_PURGE_BATCH}"
    while await db.value(batch, guild_id):
        await db.run(f"DELETE FROM matches WHERE id IN ({batch})", guild_id)
    await db.run("DELETE FROM standings WHERE guild_id = ?", guild_id)
    await db.run("DELETE FROM servers WHERE id = ?", guild_id)
