"""Each day's deal, the attempts at it, and the servers' boards."""

import json
from dataclasses import dataclass, field

from data.columns import insert_row, update_row, value_of
from data.database import Reader, Transaction

_ATTEMPTS = "SELECT attempts.*, par FROM attempts JOIN deals USING (day)"


@dataclass(frozen=True, slots=True)
class Deal:
    day: int
    seed: bytes = field(repr=False)
    par: int | None = None


@dataclass(frozen=True, slots=True)
class Attempt:
    match_id: int
    user_id: int
    day: int
    margin: int | None
    """None unless it was played to its end."""
    late: bool
    """It ended when the deal was no longer secret."""
    par: int | None


@dataclass(frozen=True, slots=True)
class DailyRank:
    user_id: int
    name: str
    margin: int
    rank: int
    """Equal margins share one."""
    out_of: int


async def deal(db: Reader, day: int) -> Deal | None:
    rows = await db.rows("SELECT * FROM deals WHERE day = ?", day)
    return Deal(*rows[0]) if rows else None


async def set_par(tx: Transaction, day: int, par: int) -> list[int]:
    """Gives the matches that show it: those in which the deal was played to its end."""
    await tx.run("UPDATE deals SET par = ? WHERE day = ?", par, day)
    return await tx.column("SELECT match_id FROM attempts WHERE day = ? AND margin NOT NULL", day)


async def begin(tx: Transaction, at: Deal, match_id: int, user_id: int) -> None:
    await tx.run("INSERT OR IGNORE INTO deals (day, seed) VALUES (?, ?)", at.day, at.seed)
    await insert_row(tx, "attempts", {"match_id": match_id, "user_id": user_id, "day": at.day})


async def finish(tx: Transaction, match_id: int, margin: int | None, *, late: bool) -> None:
    await update_row(tx, "attempts", "match_id", match_id, {"margin": margin, "late": late})


async def attempt(db: Reader, user_id: int, day: int) -> Attempt | None:
    rows = await db.rows(f"{_ATTEMPTS} WHERE user_id = ? AND day = ?", user_id, day)
    return value_of(Attempt, dict(rows[0])) if rows else None


async def attempt_in(db: Reader, match_id: int) -> Attempt | None:
    rows = await db.rows(f"{_ATTEMPTS} WHERE match_id = ?", match_id)
    return value_of(Attempt, dict(rows[0])) if rows else None


async def streak(db: Reader, user_id: int, day: int, excused: list[int]) -> int:
    """How many days in a row, ending with this one, a player played out, passing over `excused`."""
    length: int = await db.value(
        "WITH days AS (SELECT day, max(played) AS played FROM ("
        "  SELECT day, 1 AS played FROM attempts WHERE user_id = ?1 AND margin NOT NULL"
        "  UNION ALL SELECT value, 0 FROM json_each(?3)"
        ") WHERE day <= ?2 GROUP BY day)"
        " SELECT count(*) FROM (SELECT played,"
        "  day + row_number() OVER (ORDER BY day DESC) - 1 AS last FROM days"
        ") WHERE last = ?2 AND played",
        *(user_id, day, json.dumps(excused)),
    )
    return length


async def best_against_par(db: Reader, user_id: int) -> int | None:
    return await db.number(
        f"SELECT max(margin - par) FROM ({_ATTEMPTS}) WHERE user_id = ? AND NOT late", user_id
    )


async def list_on(tx: Transaction, match_id: int, guild_id: int) -> None:
    await tx.run(
        "REPLACE INTO listings (match_id, guild_id, day, voided) SELECT match_id, ?1, day,"
        " EXISTS (SELECT 1 FROM listings WHERE guild_id = ?1 AND match_id = ?2 AND voided)"
        " FROM attempts WHERE match_id = ?2",
        *(guild_id, match_id),
    )


async def last_listed_on(db: Reader, match_id: int) -> int | None:
    return await db.number(
        "SELECT guild_id FROM listings WHERE match_id = ? ORDER BY id DESC", match_id
    )


async def board(db: Reader, guild_id: int, day: int, top: int, me: int = 0) -> list[DailyRank]:
    """The first few rows of a server's board, and that of the user `me`, wherever it stands."""
    rows = await db.rows(
        "SELECT user_id, name, margin, rank, out_of FROM ("
        "  SELECT user_id, name, margin, count(*) OVER () AS out_of,"
        "  rank() OVER (ORDER BY margin DESC) AS rank,"
        "  row_number() OVER (ORDER BY margin DESC, match_id) AS line"
        "  FROM listings JOIN attempts USING (match_id) JOIN members USING (user_id, guild_id)"
        "  WHERE guild_id = ?1 AND listings.day = ?2 AND margin NOT NULL"
        "  AND NOT late AND NOT voided"
        "  AND user_id NOT IN (SELECT user_id FROM bars WHERE guild_id = ?1)"
        "  AND (SELECT uncounted FROM matches WHERE matches.id = match_id) != 'voided'"
        ") WHERE line <= ?3 OR user_id = ?4 ORDER BY line",
        *(guild_id, day, top, me),
    )
    return [DailyRank(*row) for row in rows]
