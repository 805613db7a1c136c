"""Writing what matches come to: credits, results, ratings and the running totals."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass

from data.database import Reader, Transaction
from data.models import Aftermath, Rating, SavedMatch

ALL_TIME = "all"

_PLAYER = "guild_id = ? AND game_name = ? AND user_id = ?"
_RATING = "mu, sigma, rating, change, games"


@dataclass(frozen=True, slots=True)
class Credit:
    user_id: int
    month: str
    points: int = 0
    wins: int = 0
    played: int = 0


@dataclass(frozen=True, slots=True)
class Result:
    user_id: int
    month: str
    place: int
    won: bool
    ranked: bool
    rated: bool
    feats: Mapping[str, int]


async def credit(tx: Transaction, match: SavedMatch, credits_: Iterable[Credit]) -> None:
    names = {seat.reachable_id: seat.name for seat in match.seats}
    add = "DO UPDATE SET points = points + ?4, wins = wins + ?5, played = played + ?6"
    for entry in credits_:
        user_id, month, *amounts = astuple(entry)
        await tx.run(
            f"INSERT INTO credits VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT {add}",
            *(match.id, user_id, month, *amounts),
        )
        await tx.run_each(
            "INSERT INTO standings VALUES (?1, ?7, ?3, ?2, ?8, ?4, ?5, ?6, NULL, NULL)"
            f" ON CONFLICT {add}, name = ?8",
            (
                (match.guild_id, user_id, period, *amounts, match.game_name, names[user_id])
                for period in (ALL_TIME, month)
                if user_id in names
            ),
        )


async def record(tx: Transaction, match: SavedMatch, results: Iterable[Result]) -> None:
    await tx.run_each(
        "INSERT INTO results (match_id, guild_id, game_name, finish,"
        " user_id, month, place, won, ranked, rated, feats) VALUES (?,?,?,?, ?,?,?,?,?,?,?)",
        (
            (match.id, *_scope(match), match.finish, *astuple(r)[:-1], json.dumps(r.feats))
            for r in results
        ),
    )


async def strike(tx: Transaction, match: SavedMatch) -> None:
    """Take back all that a match added."""
    rows = await tx.rows("SELECT * FROM credits WHERE match_id = ?", match.id)
    await tx.run_each(
        "UPDATE standings SET points = points - ?, wins = wins - ?, played = played - ?"
        f" WHERE {_PLAYER} AND period IN (?, '{ALL_TIME}')",
        ((*amounts, *_scope(match), user, month) for _, user, month, *amounts in rows),
    )
    await tx.run_each(
        f"DELETE FROM standings WHERE {_PLAYER} AND points = 0 AND played = 0",
        ((*_scope(match), row["user_id"]) for row in rows),
    )
    await tx.run("DELETE FROM credits WHERE match_id = ?", match.id)
    await tx.run("DELETE FROM results WHERE match_id = ?", match.id)


async def clear(tx: Transaction) -> None:
    for table in ("credits", "results", "standings"):
        await tx.run(f"DELETE FROM {table}")


async def rated_since(db: Reader, match: SavedMatch) -> dict[int, dict[int, int]]:
    """Rated matches from this one on, in order: each player's place, by finish number."""
    places: dict[int, dict[int, int]] = {}
    for finish, user_id, place in await db.rows(
        "SELECT finish, user_id, place FROM results"
        " WHERE guild_id = ? AND game_name = ? AND finish >= ? AND rated ORDER BY finish",
        *(*_scope(match), match.finish),
    ):
        places.setdefault(finish, {})[user_id] = place
    return places


async def rating_before(db: Reader, match: SavedMatch, user_id: int, finish: int) -> Rating | None:
    rows = await db.rows(
        f"SELECT {_RATING} FROM results INDEXED BY results_player"
        f" WHERE {_PLAYER} AND finish < ? AND rated ORDER BY finish DESC LIMIT 1",
        *(*_scope(match), user_id, finish),
    )
    return Rating(*rows[0]) if rows else None


async def save_ratings(
    tx: Transaction, match: SavedMatch, ratings: Iterable[tuple[int, int, Rating]]
) -> None:
    """Store each (user, finish, rating)."""
    await tx.run_each(
        f"UPDATE results SET ({_RATING}) = (?, ?, ?, ?, ?) WHERE {_PLAYER} AND finish = ?",
        ((*astuple(rating), *_scope(match), user, finish) for user, finish, rating in ratings),
    )


async def show_ratings(tx: Transaction, match: SavedMatch, user_ids: Iterable[int]) -> None:
    """Give each of the players' standings the rating that they had at the end of its period."""
    await tx.run_each(
        "UPDATE standings SET (rating, games) = ("
        " SELECT rating, games FROM results INDEXED BY results_player"
        " WHERE guild_id = ?1 AND game_name = ?2 AND user_id = ?3 AND rated"
        f" AND period IN (month, '{ALL_TIME}') ORDER BY finish DESC LIMIT 1"
        ") WHERE guild_id = ?1 AND game_name = ?2 AND user_id = ?3",
        ((*_scope(match), user_id) for user_id in user_ids),
    )


async def aftermath(db: Reader, match: SavedMatch) -> dict[int, Aftermath]:
    """By user, for a finished match."""
    found = {}
    sql = f"SELECT user_id, rated, {_RATING} FROM results WHERE match_id = ?"
    for user_id, rated, *rating in await db.rows(sql, match.id):
        least = await db.rows(
            "SELECT key, min(value) FROM results INDEXED BY results_player, json_each(feats)"
            f" WHERE {_PLAYER} AND finish <= ? GROUP BY key",
            *(*_scope(match), user_id, match.finish),
        )
        found[user_id] = Aftermath(Rating(*rating) if rated else None, dict(map(tuple, least)))
    return found


def _scope(match: SavedMatch) -> tuple[int | None, str]:
    return match.guild_id, match.game_name
