"""Each server's settings and noticeboard, and whether the bot is still in it."""

from dataclasses import asdict, dataclass, replace

from data.columns import upsert_row, value_of
from data.database import Database, Reader, Transaction
from data.models import Address, Pace

SECONDS_BETWEEN_MENTIONS = 10 * 60

_MATCHES_A_BATCH = 25
_PLAYERS_A_BATCH = 200


@dataclass(frozen=True, slots=True)
class ServerSettings:
    channels: tuple[int, ...] = ()
    """Where matches may start; empty means anywhere."""
    threads: bool = False
    pace: Pace | None = None
    """None leaves each game its own default."""
    language: str | None = None
    """None leaves each match its opener's."""
    log_channel_id: int | None = None
    role_id: int | None = None
    """The role that open challenges and new tournaments mention."""


async def settings(db: Reader, guild_id: int | None) -> ServerSettings:
    rows = await db.rows("SELECT * FROM servers WHERE id = ?", guild_id)
    return value_of(ServerSettings, dict(rows[0])) if rows else ServerSettings()


async def save_settings(db: Database, guild_id: int, chosen: ServerSettings) -> None:
    await upsert_row(db, "servers", {"id": guild_id} | asdict(chosen))


async def ration_mention(tx: Transaction, guild_id: int, address: Address, now: float) -> Address:
    """The address, less its role if that was mentioned a short while ago."""
    claim = (
        "UPDATE servers SET role_mentioned_at = ?1 WHERE id = ?2"
        f" AND coalesce(abs(?1 - role_mentioned_at) >= {SECONDS_BETWEEN_MENTIONS}, 1) RETURNING id"
    )
    due = address.role_id and await tx.value(claim, now, guild_id)
    return address if due else replace(address, role_id=None)


async def of_member(db: Reader, user_id: int) -> list[int]:
    return await db.column("SELECT guild_id FROM members WHERE user_id = ?", user_id)


async def noticeboards(db: Reader) -> dict[int, str]:
    rows = await db.rows("SELECT id, since FROM noticeboards WHERE since NOT NULL")
    return dict(map(tuple, rows))


async def put_up_noticeboard(tx: Transaction, guild_id: int, channel_id: int, month: str) -> None:
    await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", guild_id)
    await upsert_row(tx, "noticeboards", {"id": guild_id, "since": month})
    await tx.run(
        "INSERT OR IGNORE INTO noticeboard_addresses (noticeboard_id, origin_id, channel_id)"
        " VALUES (?1, ?2, ?2)",
        *(guild_id, channel_id),
    )


async def take_down_noticeboard(db: Database, guild_id: int) -> None:
    await db.run("UPDATE noticeboards SET since = NULL, delivered = 0 WHERE id = ?", guild_id)


async def left_at(db: Reader) -> dict[int, float | None]:
    """Every known server, with the time the bot left it if it has."""
    return {row["id"]: row["left_at"] for row in await db.rows("SELECT id, left_at FROM servers")}


async def mark(tx: Transaction, guild_id: int, left: float | None) -> None:
    await tx.run("UPDATE servers SET left_at = ? WHERE id = ?", left, guild_id)


async def purge(db: Database, guild_id: int) -> None:
    """Delete all that a server has, in batches so that moves elsewhere are not held up."""
    # First, or one that is running would seat new matches in place of those that have gone.
    await db.run("DELETE FROM tournaments WHERE guild_id = ?", guild_id)
    batch = f"SELECT id FROM matches WHERE guild_id = ? LIMIT {_MATCHES_A_BATCH}"
    while await db.value(batch, guild_id):
        await db.run(f"DELETE FROM matches WHERE id IN ({batch})", guild_id)
    for table in ("standings", "members"):
        batch = f"SELECT user_id FROM {table} WHERE guild_id = ?1 LIMIT {_PLAYERS_A_BATCH}"
        delete = f"DELETE FROM {table} WHERE +guild_id = ?1 AND user_id IN ({batch})"
        while await db.value(batch, guild_id):
            await db.run(delete, guild_id)
    await db.run("DELETE FROM reratings WHERE guild_id = ?", guild_id)
    await db.run("DELETE FROM bars WHERE guild_id = ?", guild_id)
    await db.run("DELETE FROM servers WHERE id = ?", guild_id)
