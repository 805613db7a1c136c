"""Matches, their seats and their logs."""

import json
from collections.abc import Sequence
from dataclasses import fields

from data.database import Reader, Transaction
from data.models import Pace, Preferences, SavedMatch, Seat, Stage, Status
from engine.log import Entry, Mover

_COLUMNS = tuple(column.name for column in fields(SavedMatch) if column.name != "seats")
_SEATED = "seats JOIN matches ON matches.id = match_id"


async def insert(tx: Transaction, match: SavedMatch) -> None:
    values = [getattr(match, column) for column in _COLUMNS]
    values[_COLUMNS.index("options")] = json.dumps(match.options)
    marks = ", ".join("?" * len(values))
    await tx.run(f"INSERT INTO matches ({', '.join(_COLUMNS)}) VALUES ({marks})", *values)
    await tx.run("INSERT OR IGNORE INTO servers (id) SELECT ?1 WHERE ?1 NOT NULL", match.guild_id)
    await _write_seats(tx, match)


async def update(tx: Transaction, before: SavedMatch, after: SavedMatch) -> None:
    changed = {c: getattr(after, c) for c in _COLUMNS if getattr(after, c) != getattr(before, c)}
    assignments = ", ".join(f"{column} = ?" for column in changed)
    await tx.run(f"UPDATE matches SET {assignments} WHERE id = ?", *changed.values(), after.id)
    if after.seats != before.seats or after.status != before.status:
        await tx.run("DELETE FROM seats WHERE match_id = ?", after.id)
        await _write_seats(tx, after)


async def append(tx: Transaction, id_: int, first: int, log: Sequence[Entry], now: float) -> None:
    await tx.run_each(
        "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
        ((id_, n, entry.seat, entry.move, entry.by, now) for n, entry in enumerate(log, first)),
    )


async def load(db: Reader, id_: int) -> SavedMatch | None:
    rows = await db.rows(f"SELECT {', '.join(_COLUMNS)} FROM matches WHERE id = ?", id_)
    if not rows:
        return None
    row = dict(rows[0])
    seats = await db.rows(
        "SELECT user_id, name, alias, alerted, nudge, dm_closed,"
        " dms IS NOT 0, nudges IS NOT 0, routine IS NOT 0"
        " FROM seats LEFT JOIN players ON players.id = user_id WHERE match_id = ? ORDER BY seat",
        id_,
    )
    row.update(
        {flag: bool(row[flag]) for flag in ("wants_thread", "pings", "voided")},
        options=json.loads(row["options"]),
        pace=Pace(row["pace"]),
        status=Status(row["status"]),
        stage=Stage(row["stage"]),
        seats=tuple(_seat(*seat) for seat in seats),
    )
    return SavedMatch(**row)


async def log(db: Reader, id_: int) -> list[tuple[Entry, float]]:
    """Each entry, with the time it was made."""
    rows = await db.rows(
        "SELECT seat, move, mover, made_at FROM moves WHERE match_id = ? ORDER BY number", id_
    )
    return [(Entry(seat, move, Mover(mover)), at) for seat, move, mover, at in rows]


async def next_id(db: Reader, now: float) -> int:
    """Ids follow the clock, so after a restore no old button can name a new match."""
    return max(int(now * 1000), await db.value("SELECT coalesce(max(id), 0) + 1 FROM matches"))


async def next_finish(db: Reader) -> int:
    return int(await db.value("SELECT coalesce(max(finish), 0) + 1 FROM matches"))


async def named(db: Reader, name: str) -> int | None:
    id_: int | None = await db.value("SELECT id FROM matches WHERE name = ?", name)
    return id_


async def every_id(db: Reader) -> list[int]:
    """Finished matches in the order they finished, then the rest."""
    return await db.column("SELECT id FROM matches ORDER BY finish NULLS LAST, id")


async def open_for(db: Reader, user_id: int) -> list[int]:
    return await db.column("SELECT match_id FROM seats WHERE user_id = ? AND open = 1", user_id)


async def inviting(db: Reader, user_id: int) -> list[int]:
    return await db.column(
        "SELECT id FROM matches WHERE invited_id = ? AND status = ?", user_id, Status.LOBBY
    )


async def finished(
    db: Reader, *, user_id: int | None, guild_id: int | None, game_name: str | None, limit: int
) -> list[int]:
    """The latest finished matches of a player, of a server, or of a player on a server."""
    source = _SEATED if user_id else "matches"
    filters = {"user_id": user_id, "guild_id": guild_id, "game_name": game_name}
    given = {column: value for column, value in filters.items() if value}
    # The plus keeps SQLite from walking a whole server's matches to find one player's.
    prefix = {"guild_id": "+" if user_id else ""}
    where = "".join(f" AND {prefix.get(column, '')}{column} = ?" for column in given)
    return await db.column(
        f"SELECT id FROM {source} WHERE finish NOT NULL{where} ORDER BY finish DESC LIMIT ?",
        *given.values(),
        limit,
    )


async def lobbies_opened(db: Reader, user_id: int) -> int:
    sql = f"SELECT count(*) FROM {_SEATED} WHERE user_id = ? AND open = 1 AND seat = 0"
    return int(await db.value(f"{sql} AND status = ?", user_id, Status.LOBBY))


async def opened_since(db: Reader, user_id: int, since: float) -> int:
    return int(
        await db.value(
            "SELECT count(*) FROM seats"
            " WHERE user_id = ? AND open IN (0, 1) AND match_id >= ? AND seat = 0",
            user_id,
            int(since * 1000),
        )
    )


async def challengers(db: Reader, invited_id: int, since: float) -> list[tuple[int, bool]]:
    """Who has challenged this player, in order, and whether each challenge was accepted."""
    rows = await db.rows(
        f"SELECT user_id, status IN (?, ?) FROM {_SEATED}"
        " WHERE invited_id = ? AND created_at > ? AND seat = 0 ORDER BY id",
        *(Status.RUNNING, Status.FINISHED, invited_id, since),
    )
    return [(user_id, bool(accepted)) for user_id, accepted in rows]


async def rematch_of(db: Reader, id_: int) -> int | None:
    """The open match, if any, that follows this one."""
    found: int | None = await db.value(
        "SELECT id FROM matches WHERE rematch_of = ? AND status IN (?, ?)",
        *(id_, Status.LOBBY, Status.RUNNING),
    )
    return found


async def guilds_with_lost(db: Reader) -> list[int]:
    return await db.column("SELECT DISTINCT guild_id FROM matches WHERE lost_at NOT NULL")


async def lost_in(db: Reader, guild_id: int) -> dict[int, int]:
    """The channel of each match whose table is out of reach."""
    sql = "SELECT id, channel_id FROM matches WHERE guild_id = ? AND lost_at NOT NULL"
    return {row["id"]: row["channel_id"] for row in await db.rows(sql, guild_id)}


async def due_between(db: Reader, after: float, until: float) -> list[int]:
    return await db.column("SELECT id FROM matches WHERE due_at > ? AND due_at <= ?", after, until)


async def next_due(db: Reader, after: float) -> float | None:
    due: float | None = await db.value("SELECT min(due_at) FROM matches WHERE due_at > ?", after)
    return due


async def due_before(db: Reader, mark: tuple[float, float], limit: int) -> list[tuple[float, int]]:
    """A page of (due time, id), the most recent first."""
    rows = await db.rows(
        "SELECT due_at, id FROM matches WHERE due_at NOT NULL AND (due_at, id) < (?, ?)"
        " ORDER BY due_at DESC, id DESC LIMIT ?",
        *(*mark, limit),
    )
    return [(due_at, id_) for due_at, id_ in rows]


def _seat(
    user: int | None, name: str, alias: str | None, alerted: int, nudge: int, *flags: int
) -> Seat:
    dm_closed, *choices = map(bool, flags)
    return Seat(user, name, alias, Stage(alerted), Stage(nudge), dm_closed, Preferences(*choices))


async def _write_seats(tx: Transaction, match: SavedMatch) -> None:
    open_ = match.status.open
    await tx.run_each(
        "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (match.id, n, s.user_id, s.name, s.alias, s.alerted, s.nudge, s.dm_closed, open_)
            for n, s in enumerate(match.seats)
        ),
    )
