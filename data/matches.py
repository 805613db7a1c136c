"""Matches, their seats and their logs."""

import json
import math
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from data.columns import decoded, insert_row, picked, update_row, value_of
from data.database import Reader, Transaction
from data.models import MatchRow, Preferences, Source, Status
from engine.log import Entry, Mover

_COLUMNS = tuple(column.name for column in fields(MatchRow) if column.name != "seats")
_PREFERENCES = tuple(column.name for column in fields(Preferences))
_SEATED = "seats JOIN matches ON matches.id = match_id"
_OPEN = "status IN ('lobby', 'running')"
_PAGE = 500
_LISTED = "IN (SELECT value FROM json_each(?))"


async def insert(tx: Transaction, match: MatchRow) -> None:
    await insert_row(tx, "matches", picked(match, _COLUMNS))
    await tx.run("INSERT OR IGNORE INTO servers (id) SELECT ?1 WHERE ?1 NOT NULL", match.guild_id)
    await _write_seats(tx, match)


async def update(tx: Transaction, before: MatchRow, after: MatchRow) -> None:
    # Naming an indexed column costs a write to its index, even if its value is the same.
    changed = [c for c in _COLUMNS if getattr(after, c) != getattr(before, c)]
    await update_row(tx, "matches", "id", after.id, picked(after, changed))
    if before.status is Status.LOBBY:
        await tx.run("DELETE FROM seats WHERE match_id = ?", after.id)
        await _write_seats(tx, after)
    elif (after.seats, after.status) != (before.seats, before.status):
        # Never who sits there, so that a move cannot undo an erasure.
        for number, seat in enumerate(after.seats):
            await tx.run(
                "UPDATE seats SET alias = iif(user_id < 0, NULL, ?), alerted = ?, nudge = ?,"
                " open = ? WHERE match_id = ? AND seat = ?",
                *(seat.alias, seat.last_alert, seat.pending_alert),
                *(after.status.open, after.id, number),
            )


async def fill_in(tx: Transaction, match: MatchRow) -> None:
    """Write what follows from a match's log."""
    await update_row(tx, "matches", "id", match.id, picked(match, ("awaited", "gone", "places")))


async def append(tx: Transaction, id_: int, first: int, log: Sequence[Entry], now: float) -> None:
    sql = "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)"
    for number, entry in enumerate(log, first):
        await tx.run(sql, id_, number, entry.seat, entry.move, entry.by, now)


async def rows(db: Reader, ids: Sequence[int]) -> list[MatchRow]:
    """Those that exist, in the order asked for."""
    found = await db.rows(
        "SELECT matches.*, seats.name AS player, user_id, alias,"
        f" alerted AS last_alert, nudge AS pending_alert, {', '.join(_PREFERENCES)}"
        f" FROM {_SEATED} LEFT JOIN players ON players.id = user_id"
        f" WHERE matches.id {_LISTED} ORDER BY matches.id, seat",
        json.dumps(list(ids)),
    )
    matches: dict[int, dict[str, Any]] = {row["id"]: dict(row) | {"seats": []} for row in found}
    for row in map(dict, found):
        preferences = decoded({name: row[name] for name in _PREFERENCES if row[name] is not None})
        seat = row | {"name": row["player"], "preferences": preferences}
        matches[row["id"]]["seats"].append(seat)
    return [value_of(MatchRow, matches[id_]) for id_ in ids if id_ in matches]


async def log(db: Reader, id_: int) -> list[tuple[Entry, float]]:
    """Each entry, with the time it was made."""
    found = await db.rows(
        "SELECT seat, move, mover, made_at FROM moves WHERE match_id = ? ORDER BY number", id_
    )
    return [(Entry(seat, move, Mover(mover)), at) for seat, move, mover, at in found]


async def last_id(db: Reader) -> int:
    return int(await db.value("SELECT coalesce(max(id), 0) FROM matches"))


async def next_finish(db: Reader) -> int:
    return int(await db.value("SELECT coalesce(max(finish), 0) + 1 FROM matches"))


async def named(db: Reader, name: str) -> int | None:
    return await db.number("SELECT id FROM matches WHERE name = ?", name)


async def every_id(db: Reader) -> list[int]:
    """Finished matches in the order they finished, then the rest."""
    return await db.column("SELECT id FROM matches ORDER BY finish NULLS LAST, id")


async def begin_filling_in(tx: Transaction) -> list[int]:
    """The matches whose rows lack what `fill_in` writes."""
    await tx.run("DELETE FROM facts WHERE name = 'unfilled'")
    sql = "UPDATE matches SET awaited = '[]', gone = '[]' WHERE awaited IS NULL RETURNING id"
    return await tx.column(sql)


async def open_for(db: Reader, user_id: int) -> list[int]:
    return await db.column("SELECT match_id FROM seats WHERE user_id = ? AND open = 1", user_id)


async def any_awaits(db: Reader, user_id: int) -> bool:
    sql = f"SELECT 1 FROM {_SEATED}, json_each(awaited) WHERE user_id = ? AND open = 1"
    return bool(await db.value(f"{sql} AND value = seat LIMIT 1", user_id))


async def open_in(db: Reader, guild_id: int, status: Status, limit: int) -> list[int]:
    """A server's newest lobbies or running matches."""
    return await db.column(
        f"SELECT id FROM matches INDEXED BY matches_open WHERE guild_id = ? AND {_OPEN}"
        " AND status = ? ORDER BY id DESC LIMIT ?",
        *(guild_id, status, limit),
    )


async def open_from(
    db: Reader, guild_id: int, status: Status, channel_ids: Sequence[int], letters: str, limit: int
) -> list[int]:
    """As `open_in`, but only those on show in these channels, with these letters in their names."""
    return await db.column(
        "SELECT id FROM matches INDEXED BY matches_open CROSS JOIN addresses ON match_id = id"
        f" WHERE guild_id = ? AND {_OPEN} AND status = ? AND instr(replace(name, '-', ''), ?)"
        " AND (public OR source = ?) AND lost_at IS NULL"
        f" AND origin_id {_LISTED} ORDER BY id DESC LIMIT ?",
        *(guild_id, status, letters, Source.TOURNAMENT, json.dumps(list(channel_ids)), limit),
    )


async def moved_since(db: Reader, id_: int, seat: int, since: float) -> bool:
    sql = "SELECT 1 FROM moves WHERE match_id = ? AND seat = ? AND mover = ? AND made_at > ?"
    return bool(await db.value(sql, id_, seat, Mover.PLAYER, since))


async def due_by(db: Reader, play_time: float) -> list[int]:
    """Open matches whose timers fall by then, soonest first. In pages, so that other reads pass."""
    ids: list[int] = []
    after = (-math.inf, 0)
    while page := await db.rows(
        "SELECT due_at, id, key FROM timers INDEXED BY timers_due"
        " WHERE calendar = 0 AND (due_at, id) > (?, ?) AND due_at <= ? AND event = 'match'"
        f" ORDER BY due_at, id LIMIT {_PAGE}",
        *(*after, play_time),
    ):
        ids += [key for _, _, key in page]
        after = page[-1][:2]
    return ids


async def inviting(db: Reader, user_id: int) -> list[int]:
    return await db.column(
        "SELECT id FROM matches WHERE invited_id = ? AND status = ?", user_id, Status.LOBBY
    )


async def finished(
    db: Reader, user_id: int, guild_id: int | None, game_name: str | None, limit: int
) -> list[int]:
    """A player's latest finished matches, on one server and in one game if those are given."""
    return await db.column(
        f"SELECT id FROM {_SEATED} WHERE user_id = ?1 AND +finish NOT NULL"
        " AND (?2 IS NULL OR guild_id = ?2) AND (?3 IS NULL OR game_name = ?3)"
        " ORDER BY +finish DESC LIMIT ?4",
        *(user_id, guild_id, game_name, limit),
    )


async def finished_in(
    db: Reader, guild_id: int, channel_ids: Sequence[int], game: str | None, letters: str, most: int
) -> list[int]:
    """The latest matches played in these channels, with these letters in their names."""
    return await db.column(
        "SELECT id FROM matches CROSS JOIN addresses ON match_id = id"
        " WHERE guild_id = ? AND finish NOT NULL AND instr(replace(name, '-', ''), ?)"
        " AND game_name = coalesce(?, game_name) AND source != ?"
        f" AND origin_id {_LISTED} ORDER BY finish DESC LIMIT ?",
        *(guild_id, letters, game, Source.DAILY, json.dumps(list(channel_ids)), most),
    )


async def seated_in(db: Reader, guild_id: int, letters: str, limit: int) -> list[int]:
    """A server's running, then latest finished, matches with these letters in their names.

    A daily attempt is among them while it is on the server's board, wherever it was begun.
    """
    named = "instr(replace(name, '-', ''), ?2)"
    return await db.column(
        "SELECT id FROM matches WHERE id IN ("
        " SELECT id FROM matches WHERE guild_id = ?1 AND source != 'daily' AND seated_at NOT NULL"
        f" AND {named} ORDER BY finish DESC NULLS FIRST LIMIT ?3"
        ") OR id IN ("
        " SELECT match_id FROM listings CROSS JOIN matches ON matches.id = match_id"
        f" WHERE listings.guild_id = ?1 AND NOT voided AND {named} ORDER BY day DESC LIMIT ?3"
        ") ORDER BY finish DESC NULLS FIRST LIMIT ?3",
        *(guild_id, letters, limit),
    )


async def counted_between(
    db: Reader, guild_id: int, user_ids: Sequence[int], *span: float, given_up: bool = False
) -> int:
    """The most matches that count which any two of these people began, or gave up, in the span.

    Erasing one's data must not start the count afresh, so an erased player is taken to be any
    of these people who had no match on file by then.
    """
    when = "given_up AND finished_at" if given_up else "seated_at"
    most = await db.value(
        "SELECT count(DISTINCT it.id) AS n FROM seats AS one"
        " CROSS JOIN matches AS it ON it.id = one.match_id"
        " CROSS JOIN seats AS other ON other.match_id = it.id CROSS JOIN json_each(?1) AS rival"
        " WHERE one.user_id IN (SELECT value FROM json_each(?1)) AND guild_id = ?2"
        f" AND uncounted IS NULL AND {when} BETWEEN ?3 AND ?4 AND rival.value != one.user_id"
        " AND (other.user_id = rival.value OR other.user_id < 0 AND NOT EXISTS ("
        f"  SELECT 1 FROM {_SEATED} WHERE user_id = rival.value AND seated_at <= it.seated_at))"
        " GROUP BY one.user_id, rival.value ORDER BY n DESC",
        *(json.dumps([id_ for id_ in user_ids if id_]), guild_id, *span),
    )
    return int(most or 0)


async def challengers(db: Reader, invited_id: int, *span: float) -> list[tuple[int, bool]]:
    """Who has challenged this player, in order, and whether each challenge was accepted."""
    found = await db.rows(
        f"SELECT user_id, seated_at NOT NULL FROM {_SEATED}"
        " WHERE invited_id = ? AND created_at BETWEEN ? AND ? AND seat = 0 ORDER BY id",
        *(invited_id, *span),
    )
    return [(user_id, bool(accepted)) for user_id, accepted in found]


async def rematch_of(db: Reader, id_: int) -> int | None:
    """The open match, if any, that follows this one."""
    return await db.number(f"SELECT id FROM matches WHERE rematch_of = ? AND +{_OPEN}", id_)


async def _write_seats(tx: Transaction, match: MatchRow) -> None:
    for number, seat in enumerate(match.seats):
        await tx.run(
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(match.id, number, seat.user_id, seat.name, seat.alias),
            *(seat.last_alert, seat.pending_alert, match.status.open),
        )
