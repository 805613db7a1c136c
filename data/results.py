"""Writing what matches come to: credits, results, ratings and the running totals."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import astuple
from itertools import permutations
from sqlite3 import Row
from typing import NamedTuple

from data.columns import insert_row
from data.database import Reader, Transaction
from data.models import Aftermath, Climb, Rating

ALL_TIME = "all"

RECENT_MATCHES = 100
"""So many of a ladder's latest matches say what they changed, and are redrawn after a void."""

DERIVED = {
    "standings": "* FROM standings",
    "results": "* FROM results",
    "credits": "match_id, user_id, month, sum(points), sum(wins), sum(played)"
    " FROM credits GROUP BY 1, 2, 3",
}
"""The tables that the logs give, and what is compared: not a migrated credit's rough time."""

_PLAYER = "guild_id = ? AND game_name = ? AND user_id = ?"
_RATING = "mu, sigma, rating, change, games"


class Credit(NamedTuple):
    user_id: int
    month: str
    earned_at: float
    points: int = 0
    wins: int = 0
    played: int = 0


class Placing(NamedTuple):
    """One person's part in a match's result."""

    user_id: int
    month: str
    place: int
    won: bool
    ranked: bool
    rated: bool
    feats: dict[str, int]


class Ladder(NamedTuple):
    """One game on one server."""

    guild_id: int
    game_name: str


async def credit(tx: Transaction, ladder: Ladder, match_id: int, earned: Iterable[Credit]) -> None:
    add = "DO UPDATE SET points = points + ?4, wins = wins + ?5, played = played + ?6"
    for user_id, month, earned_at, *amounts in earned:
        await tx.run(
            f"INSERT INTO credits VALUES (?1, ?2, ?3, ?7, ?4, ?5, ?6) ON CONFLICT {add}",
            *(match_id, user_id, month, *amounts, earned_at),
        )
        if user_id > 0:
            for period in (ALL_TIME, month):
                await tx.run(
                    "INSERT INTO standings VALUES (?1, ?7, ?3, ?2, ?4, ?5, ?6, NULL, NULL)"
                    f" ON CONFLICT {add}",
                    *(ladder.guild_id, user_id, period, *amounts, ladder.game_name),
                )


async def insert(
    tx: Transaction, ladder: Ladder, match_id: int, finish: int, placings: Iterable[Placing]
) -> None:
    match = {"match_id": match_id, "finish": finish} | ladder._asdict()
    for placing in placings:
        await insert_row(tx, "results", match | placing._asdict())


async def strike(tx: Transaction, ladder: Ladder, match_id: int) -> None:
    """Take back all that a match added."""
    earned = await tx.rows("SELECT * FROM credits WHERE match_id = ?", match_id)
    for _, user_id, month, _, *amounts in earned:
        await tx.run(
            "UPDATE standings SET points = points - ?, wins = wins - ?, played = played - ?"
            f" WHERE {_PLAYER} AND period IN (?, '{ALL_TIME}')",
            *(*amounts, *ladder, user_id, month),
        )
        await tx.run(
            f"DELETE FROM standings INDEXED BY standings_user WHERE {_PLAYER}"
            " AND points = 0 AND played = 0",
            *(*ladder, user_id),
        )
    await tx.run("DELETE FROM credits WHERE match_id = ?", match_id)
    await tx.run("DELETE FROM results WHERE match_id = ?", match_id)


async def clear(tx: Transaction) -> None:
    for table in (*DERIVED, "reratings"):
        await tx.run(f"DELETE FROM {table}")


async def set_aside(tx: Transaction) -> None:
    """Keep a copy of what can be rebuilt, for `differences`."""
    for table, compared in DERIVED.items():
        await tx.run(f"CREATE TEMP TABLE stored_{table} AS SELECT {compared}")


async def differences(db: Reader) -> list[tuple[str, int, int]]:
    """Where the tables differ from the copy: each table, server or match, and user."""
    found = []
    for table, compared in DERIVED.items():
        key = "guild_id" if table == "standings" else "match_id"
        rows = await db.rows(
            " UNION ".join(
                f"SELECT {key}, user_id FROM (SELECT {one} EXCEPT SELECT {other})"
                for one, other in permutations((compared, f"* FROM stored_{table}"))
            )
        )
        found += [(table, id_, user_id) for id_, user_id in rows]
    return found


async def rated_from(db: Reader, ladder: Ladder, finish: int, limit: int) -> list[Row]:
    """Each player's place in the next few rated matches, in the order that those finished."""
    of_board = "results INDEXED BY results_server WHERE guild_id = ?1 AND game_name = ?2 AND rated"
    return await db.rows(
        f"SELECT match_id, finish, user_id, place FROM {of_board} AND finish IN"
        f" (SELECT DISTINCT finish FROM {of_board} AND finish >= ?3 ORDER BY finish LIMIT ?4)"
        " ORDER BY finish",
        *(*ladder, finish, limit),
    )


async def ratings_before(
    db: Reader, ladder: Ladder, user_ids: Iterable[int], finish: int
) -> dict[int, Rating]:
    rows = await db.rows(
        f"SELECT user_id, {_RATING} FROM json_each(?1) AS asked CROSS JOIN results"
        " WHERE user_id = asked.value AND match_id = ("
        "  SELECT match_id FROM results INDEXED BY results_player WHERE guild_id = ?2"
        "  AND game_name = ?3 AND user_id = asked.value AND finish < ?4 AND rated"
        "  ORDER BY finish DESC LIMIT 1)",
        *(json.dumps(list(user_ids)), *ladder, finish),
    )
    return {user_id: Rating(*rating) for user_id, *rating in rows}


async def save_ratings(tx: Transaction, match_id: int, by_user: Mapping[int, Rating]) -> None:
    sql = f"UPDATE results SET ({_RATING}) = (?, ?, ?, ?, ?) WHERE match_id = ? AND user_id = ?"
    for user_id, rating in by_user.items():
        await tx.run(sql, *astuple(rating), match_id, user_id)


async def show_ratings(tx: Transaction, ladder: Ladder, user_ids: Iterable[int]) -> None:
    """Give each of the players' standings the rating that they had at the end of its period."""
    for user_id in user_ids:
        await tx.run(
            "UPDATE standings INDEXED BY standings_user SET (rating, games) = ("
            " SELECT rating, games FROM results INDEXED BY results_player"
            " WHERE guild_id = ?1 AND game_name = ?2 AND user_id = ?3 AND rated"
            f" AND period IN (month, '{ALL_TIME}') ORDER BY finish DESC LIMIT 1"
            ") WHERE guild_id = ?1 AND game_name = ?2 AND user_id = ?3",
            *(*ladder, user_id),
        )


async def reratings(db: Reader) -> dict[Ladder, int]:
    """The boards whose ratings are out of date, and from which finish."""
    rows = await db.rows("SELECT guild_id, game_name, finish FROM reratings")
    return {Ladder(guild_id, game_name): finish for guild_id, game_name, finish in rows}


async def rerate_from(tx: Transaction, ladder: Ladder, finish: int) -> None:
    await tx.run(
        "INSERT INTO reratings VALUES (?1, ?2, ?3)"
        " ON CONFLICT DO UPDATE SET finish = min(finish, ?3)",
        *(*ladder, finish),
    )


async def rerated(tx: Transaction, ladder: Ladder) -> None:
    await tx.run("DELETE FROM reratings WHERE guild_id = ? AND game_name = ?", *ladder)


async def aftermath(db: Reader, match_id: int) -> dict[int, Aftermath]:
    """By user, for a finished match."""
    found = {}
    rows = await db.rows(
        f"SELECT guild_id, game_name, user_id, finish, rated, {_RATING} FROM results"
        " WHERE match_id = ?",
        match_id,
    )
    climbs = await _climbs(db, Ladder(*rows[0][:2]), match_id, rows[0]["finish"]) if rows else {}
    for guild_id, game_name, user_id, finish, rated, *rating in rows:
        so_far = (guild_id, game_name, user_id, finish)
        least = await db.rows(
            "SELECT key, min(value) FROM results INDEXED BY results_player, json_each(feats)"
            f" WHERE {_PLAYER} AND finish <= ? GROUP BY key",
            *so_far,
        )
        rivals = [row["user_id"] for row in rows if row["user_id"] != user_id]
        wins = await _wins_over(db, so_far, *rivals) if len(rivals) == 1 else None
        found[user_id] = Aftermath(
            Rating(*rating) if rated else None, dict(map(tuple, least)), wins, climbs.get(user_id)
        )
    return found


async def latest_from(db: Reader, ladder: Ladder, finish: int) -> list[int]:
    """The recent matches that ended no earlier than this one, the latest first."""
    return await db.column(
        "SELECT match_id FROM results INDEXED BY results_server WHERE guild_id = ?"
        " AND game_name = ? AND finish >= ? AND ranked"
        " GROUP BY finish ORDER BY finish DESC LIMIT ?",
        *(*ladder, finish, RECENT_MATCHES),
    )


async def _climbs(db: Reader, ladder: Ladder, match_id: int, finish: int) -> dict[int, Climb]:
    """Ranks just after and before a match: today's totals, less what was credited since."""
    if match_id not in (recent := await latest_from(db, ladder, finish)):
        return {}
    scored = await db.value("SELECT sum(points) FROM credits WHERE match_id = ?", match_id)
    by = "points" if scored else "wins"
    board = f"guild_id = ?1 AND game_name = ?2 AND period = '{ALL_TIME}'"
    unbarred = "+user_id NOT IN (SELECT user_id FROM bars WHERE guild_id = ?1)"
    rows = await db.rows(
        "WITH moved AS (SELECT user_id, max(match_id = ?3) AS played,"
        f" standings.{by} - sum(credits.{by} * (match_id != ?3)) AS after,"
        f" standings.{by} - sum(credits.{by}) AS before"
        f" FROM credits CROSS JOIN standings USING (user_id) WHERE {board} AND {unbarred}"
        " AND match_id IN (SELECT value FROM json_each(?4)"
        "  UNION SELECT id FROM matches INDEXED BY matches_open WHERE guild_id = ?1"
        "  AND status IN ('lobby', 'running') AND game_name = ?2)"
        " AND (match_id = ?3 OR earned_at >= (SELECT finished_at FROM matches WHERE id = ?3))"
        " GROUP BY user_id)"
        " SELECT user_id, after, "
        + ", ".join(
            f"1 + (SELECT count(*) FROM moved WHERE {then} > me.{then})"
            f" + (SELECT count(*) FROM standings WHERE {board} AND {by} > me.{then}"
            f"  AND {unbarred} AND +user_id NOT IN (SELECT user_id FROM moved))"
            for then in ("after", "before")
        )
        + " FROM moved AS me WHERE played",
        *(*ladder, match_id, json.dumps(recent)),
    )
    return {user_id: Climb(total, rank, was - rank) for user_id, total, rank, was in rows}


async def _wins_over(db: Reader, so_far: tuple[int, str, int, int], rival_id: int) -> int:
    wins = await db.value(
        "SELECT count(*) FROM results AS mine INDEXED BY results_player"
        f" WHERE {_PLAYER} AND finish <= ? AND place <"
        " (SELECT place FROM results WHERE match_id = mine.match_id AND user_id = ?)",
        *(*so_far, rival_id),
    )
    return int(wins)
