"""What is kept about a person: preferences, names and last hands, and exporting all of it."""

import json
from collections.abc import AsyncIterator
from dataclasses import asdict, fields
from typing import Any, NamedTuple

from data.columns import upsert_row, value_of
from data.database import Database, Reader, Transaction
from data.models import Preferences, Source

_PREFERENCES = ", ".join(column.name for column in fields(Preferences))


class LastHand(NamedTuple):
    """The hand that a player last used in some channel."""

    match_id: int
    opened_at: float
    interaction_id: int


async def preferences(db: Reader, user_id: int) -> Preferences | None:
    rows = await db.rows(f"SELECT {_PREFERENCES} FROM players WHERE id = ?", user_id)
    return value_of(Preferences, dict(rows[0])) if rows else None


async def save_preferences(db: Database, user_id: int, chosen: Preferences) -> None:
    await upsert_row(db, "players", {"id": user_id} | asdict(chosen))


async def known_as(db: Reader, user_id: int, guild_id: int | None) -> tuple[str | None, str | None]:
    """The name that a player last had on a server, and their last locale."""
    ((name, locale),) = await db.rows(
        "SELECT (SELECT name FROM members WHERE user_id = ?1 AND guild_id = ?2),"
        " (SELECT coalesce(locale, '') FROM players WHERE id = ?1)",
        *(user_id, guild_id),
    )
    return name, locale


async def enrol(tx: Transaction, user_id: int, guild_id: int | None) -> None:
    await tx.run("INSERT OR IGNORE INTO players (id) VALUES (?)", user_id)
    if guild_id:
        await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", guild_id)
        await tx.run("INSERT OR IGNORE INTO members VALUES (?, ?, '')", user_id, guild_id)


async def save_name_and_locale(
    tx: Transaction, user_id: int, guild_id: int | None, name: str, locale: str | None
) -> None:
    """Does nothing for someone who is not enrolled."""
    await tx.run("UPDATE players SET locale = coalesce(?, locale) WHERE id = ?", locale, user_id)
    await tx.run(
        "UPDATE members SET name = ? WHERE user_id = ? AND guild_id = ?", name, user_id, guild_id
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


async def last_hands(db: Reader, user_id: int, game_name: str) -> dict[int, LastHand]:
    rows = await db.rows(
        "SELECT channel_id, match_id, opened_at, interaction_id FROM last_hands"
        " WHERE user_id = ? AND game_name = ?",
        *(user_id, game_name),
    )
    return {channel_id: LastHand(*hand) for channel_id, *hand in rows}


async def save_last_hand(
    db: Database, user_id: int, channel_id: int, game_name: str, hand: LastHand
) -> None:
    """Does nothing for someone who has erased their data meanwhile."""
    await db.run(
        "REPLACE INTO last_hands SELECT user_id, ?, ?, match_id, ?, ? FROM seats"
        " WHERE match_id = ? AND user_id = ?",
        *(channel_id, game_name, hand.opened_at, hand.interaction_id, hand.match_id, user_id),
    )


async def servers_played_on(db: Reader, user_id: int) -> list[int]:
    """Where a player has results, the latest first."""
    return await db.column(
        "SELECT guild_id FROM results WHERE user_id = ? GROUP BY 1 ORDER BY max(finish) DESC",
        user_id,
    )


async def practice_record(db: Reader, user_id: int, game_name: str) -> dict[str, tuple[int, int]]:
    """Practice matches won and played, by the computer's level."""
    rows = await db.rows(
        "SELECT level, sum(json_extract(places, '$[' || seat || ']') = 1), count(*)"
        " FROM seats CROSS JOIN matches ON id = match_id"
        " WHERE user_id = ? AND game_name = ? AND source = ? AND places NOT NULL GROUP BY level",
        *(user_id, game_name, Source.PRACTICE),
    )
    return {level: (won, played) for level, won, played in rows}


MATCHES_A_SLICE = 25

_EXPORTS = {
    "player": "SELECT * FROM players WHERE id = ?",
    "names": "SELECT guild_id, name FROM members WHERE user_id = ?",
    "invitations": "SELECT name AS match, guild_id, created_at FROM matches WHERE invited_id = ?",
    "last_hands": (
        "SELECT name AS match, channel_id, opened_at, interaction_id"
        " FROM last_hands JOIN matches ON id = match_id WHERE user_id = ?"
    ),
    "puzzles": "SELECT number, solved FROM puzzles WHERE user_id = ?",
    "standings": "SELECT * FROM standings WHERE user_id = ?",
}
_EXPORTS_BY_MATCH = {
    "matches": (
        "SELECT matches.name AS match, game_name, guild_id, channel_id, status, created_at, seat,"
        " seats.name, alias, json_extract(used, '$[' || seat || ']') AS seconds_used,"
        " (SELECT json_group_array(json_array(move, made_at)) FROM moves"
        "   WHERE moves.match_id = id AND moves.seat = seats.seat) AS moves"
        " FROM theirs AS seats CROSS JOIN addresses USING (match_id)"
        " CROSS JOIN matches ON id = match_id ORDER BY id"
    ),
    "results": (
        "SELECT matches.name AS match, place, won, ranked, uncounted, feats, rating, change"
        " FROM theirs CROSS JOIN results USING (match_id, user_id)"
        " CROSS JOIN matches ON id = match_id ORDER BY id"
    ),
    "reviews": (
        "SELECT matches.name AS match, findings"
        " FROM theirs CROSS JOIN reviews USING (match_id) CROSS JOIN matches ON id = match_id"
    ),
    "messages": (
        "SELECT channel_id, message_id FROM theirs CROSS JOIN posts USING (match_id)"
        " WHERE audience = seat"
    ),
    "credits": (
        "SELECT month, points, wins, played"
        " FROM theirs CROSS JOIN credits USING (match_id, user_id)"
    ),
}
_THEIRS = (
    "WITH theirs AS (SELECT * FROM seats"
    " WHERE match_id IN (SELECT value FROM json_each(?)) AND +user_id = ?) "
)


async def export(db: Reader, user_id: int) -> AsyncIterator[tuple[str, list[dict[str, Any]]]]:
    """Everything stored about one person, and nothing that a running match keeps secret.

    It comes a few matches at a time, since every other read waits behind each query.
    """
    for part, sql in _EXPORTS.items():
        yield part, [dict(row) for row in await db.rows(sql, user_id)]
    ids = await db.column("SELECT match_id FROM seats WHERE user_id = ? ORDER BY 1", user_id)
    for first in range(0, len(ids) or 1, MATCHES_A_SLICE):
        some = json.dumps(ids[first : first + MATCHES_A_SLICE])
        for part, sql in _EXPORTS_BY_MATCH.items():
            yield part, [dict(row) for row in await db.rows(_THEIRS + sql, some, user_id)]
