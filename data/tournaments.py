"""Tournaments, with their entrants and pairings."""

from dataclasses import fields

from data import addresses
from data.columns import insert_row, picked, upsert_row, value_of
from data.database import Reader, Transaction
from data.models import ANONYMOUS
from data.tournament_models import Entrant, Pairing, Tournament, TournamentSummary

_SUMMARY = [column.name for column in fields(TournamentSummary)]
_ENTRANT = [column.name for column in fields(Entrant) if column.name != "name"]
_PAIRING = [column.name for column in fields(Pairing)]
_OPEN = addresses.TOURNAMENT.is_open
_ENTERED = "entrants JOIN tournaments ON id = entrants.tournament_id"


async def load(db: Reader, id_: int) -> Tournament | None:
    """In one statement, so that it is all of one moment."""
    entrant, pairing = (", ".join(f"'{c}', {c}" for c in each) for each in (_ENTRANT, _PAIRING))
    rows = await db.rows(
        f"SELECT *, (SELECT json_group_array(json_object({entrant}, 'name', name)) FROM ("
        "   SELECT entrants.*, coalesce(members.name, ?2) AS name FROM entrants"
        "   LEFT JOIN members ON (members.user_id, members.guild_id)"
        "     = (entrants.user_id, tournaments.guild_id)"
        "   WHERE tournament_id = ?1 ORDER BY number)) AS entrants,"
        f" (SELECT json_group_array(json_object({pairing})) FROM ("
        "   SELECT * FROM pairings WHERE tournament_id = ?1 ORDER BY number)) AS pairings"
        " FROM tournaments WHERE id = ?1",
        *(id_, ANONYMOUS),
    )
    return value_of(Tournament, dict(rows[0])) if rows else None


async def save(tx: Transaction, before: Tournament | None, after: Tournament) -> None:
    """Only the entrants and pairings that differ are written."""
    await upsert_row(tx, "tournaments", picked(after, _SUMMARY))
    if before is None:
        await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", after.guild_id)
    for table, columns in (("entrants", _ENTRANT), ("pairings", _PAIRING)):
        old, new = set(getattr(before, table) if before else ()), set(getattr(after, table))
        for row in old - new:
            sql = f"DELETE FROM {table} WHERE tournament_id = ? AND number = ?"
            await tx.run(sql, after.id, row.number)
        for row in new - old:
            await insert_row(tx, table, {"tournament_id": after.id} | picked(row, columns))


async def last_id(db: Reader) -> int:
    return int(await db.value("SELECT coalesce(max(id), 0) FROM tournaments"))


async def summaries(db: Reader, guild_id: int | None, user_id: int = 0) -> list[TournamentSummary]:
    """A server's tournaments, or with no server a user's: the open ones, then the latest."""
    theirs = "id IN (SELECT tournament_id FROM entrants WHERE user_id = ?)"
    rows = await db.rows(
        f"SELECT * FROM tournaments WHERE {'guild_id = ?' if guild_id else theirs}"
        f" ORDER BY {_OPEN} DESC, id DESC LIMIT 500",
        guild_id or user_id,
    )
    return [value_of(TournamentSummary, dict(row)) for row in rows]


async def open_ids(db: Reader) -> list[int]:
    """The open tournaments that wait for a timer. One with a match in play waits for that."""
    return await db.column(
        f"SELECT id FROM tournaments WHERE {_OPEN} AND NOT restored AND NOT EXISTS"
        " (SELECT 1 FROM pairings WHERE tournament_id = id AND playing AND decision IS NULL)"
    )


async def entered(db: Reader, user_id: int) -> list[int]:
    """The open tournaments that list a user, who may have left."""
    return await db.column(f"SELECT id FROM {_ENTERED} WHERE user_id = ? AND {_OPEN}", user_id)


async def playing(db: Reader, user_id: int) -> list[int]:
    """The open tournaments that a user is still in."""
    sql = f"SELECT id FROM {_ENTERED} WHERE user_id = ? AND presence = 'in' AND NOT removed"
    return await db.column(f"{sql} AND {_OPEN}", user_id)


async def of_match(db: Reader, match_id: int) -> TournamentSummary | None:
    sql = "SELECT tournaments.* FROM pairings JOIN tournaments ON id = tournament_id"
    rows = await db.rows(f"{sql} WHERE match_id = ?", match_id)
    return value_of(TournamentSummary, dict(rows[0])) if rows else None


async def trophies(db: Reader, guild_id: int, user_id: int) -> list[str]:
    """The names of those that a user has won on a server, the latest first."""
    sql = f"SELECT name FROM {_ENTERED} WHERE user_id = ? AND +guild_id = ? AND trophy"
    return await db.column(f"{sql} ORDER BY id DESC", user_id, guild_id)
