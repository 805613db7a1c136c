"""Taking a person out of all that is stored, a slice at a time.

Triggers, which the migrations explain, keep a writer with an older copy from putting them back.
"""

import json
import secrets
from collections.abc import Iterable
from typing import NamedTuple

from data.database import Reader, Transaction
from data.models import ANONYMOUS

Place = tuple[str, int, int]
"""A match's name, the second at which it began, and a seat in it."""

ANONYMOUS_SEATS = """
    SELECT name, began, seat FROM (
        SELECT matches.name, CAST(min(seated_at) AS INTEGER) AS began, seat
        FROM seats CROSS JOIN matches ON id = match_id WHERE user_id < 0 GROUP BY user_id
    ) WHERE began NOT NULL
"""
"""The first place of each person who has been erased."""

_THEIR_OWN = ("standings", "members", "last_hands", "bars", "attempts", "erasures")
_LISTED = "IN (SELECT value FROM json_each(?3))"
_LEFT = "SELECT match_id FROM hands_to_delete WHERE anonymous_id = ?2"


class Erasure(NamedTuple):
    user_id: int
    anonymous_id: int
    asked_at: float


async def begin(tx: Transaction, user_id: int, asked_at: float) -> None:
    """An erasure that is under way already keeps the anonymous id that it has."""
    await tx.run(
        "INSERT INTO erasures VALUES (?1, ?2, ?3)"
        " ON CONFLICT DO UPDATE SET asked_at = max(asked_at, ?3)",
        *(user_id, -1 - secrets.randbits(62), asked_at),
    )
    await note_latest(tx, max(asked_at, await latest(tx)))


async def of(db: Reader, user_id: int) -> Erasure | None:
    rows = await db.rows("SELECT * FROM erasures WHERE user_id = ?", user_id)
    return Erasure(*rows[0]) if rows else None


async def under_way(db: Reader) -> list[int]:
    return await db.column("SELECT user_id FROM erasures")


async def latest(db: Reader) -> float:
    """The time of the last deletion that this database has seen."""
    return float(await db.value("SELECT value FROM facts WHERE name = 'latest deletion'") or 0)


async def note_latest(tx: Transaction, asked_at: float) -> None:
    await tx.run("REPLACE INTO facts VALUES ('latest deletion', ?)", repr(asked_at))


async def everyone(db: Reader) -> list[int]:
    return await db.column(
        "SELECT id FROM (SELECT id FROM players UNION SELECT invited_id FROM matches"
        " UNION SELECT user_id FROM seats UNION SELECT user_id FROM members) WHERE id > 0"
    )


async def sitting_in(db: Reader, places: Iterable[Place]) -> list[int]:
    return await db.column(
        "SELECT user_id FROM json_each(?) CROSS JOIN matches"
        " ON matches.name = json_extract(value, '$[0]') CROSS JOIN seats"
        " ON match_id = matches.id AND seat = json_extract(value, '$[2]')"
        " WHERE CAST(seated_at AS INTEGER) = json_extract(value, '$[1]') AND user_id > 0",
        json.dumps(list(places)),
    )


async def note_open(tx: Transaction, erasure: Erasure, give_up_at: float) -> None:
    """Remember the open matches and invitations that the person is about to leave."""
    await tx.run(
        "INSERT OR IGNORE INTO hands_to_delete"
        " SELECT ?2, match_id, ?3 FROM seats WHERE user_id = ?1 AND open = 1"
        " UNION SELECT ?2, id, ?3 FROM matches WHERE invited_id = ?1 AND status = 'lobby'",
        *(erasure.user_id, erasure.anonymous_id, give_up_at),
    )


async def left(db: Reader, anonymous_id: int) -> list[int]:
    """The matches that `note_open` found, until their hands are deleted."""
    return await db.column(_LEFT, None, anonymous_id)


async def matches_of(db: Reader, user_id: int, limit: int = -1) -> list[int]:
    """Those in which the person has a seat or an invitation. One with both comes twice."""
    return await db.column(
        "SELECT match_id FROM seats WHERE user_id = ?1"
        " UNION ALL SELECT id FROM matches WHERE invited_id = ?1 LIMIT ?2",
        *(user_id, limit),
    )


async def anonymise(tx: Transaction, erasure: Erasure, match_ids: list[int]) -> None:
    """Hand the person's place in these matches to the anonymous id."""
    theirs = f"WHERE +user_id = ?1 AND match_id {_LISTED}"
    for statement in (
        # Those just left fall behind, so that even after a restart their hands are deleted.
        f"UPDATE matches SET revision = revision + 1, delivered = delivered + (id NOT IN ({_LEFT}))"
        f" WHERE id {_LISTED}",
        "UPDATE addresses SET origin_id = 0, channel_id = 0 WHERE match_id IN"
        f" (SELECT id FROM matches WHERE +guild_id IS NULL AND id {_LISTED})",
        f"UPDATE credits SET user_id = ?2 {theirs}",
        f"UPDATE results SET user_id = ?2 {theirs}",
        f"UPDATE matches SET invited_id = ?2 WHERE +invited_id = ?1 AND id {_LISTED}",
        f"UPDATE seats SET user_id = ?2, name = '{ANONYMOUS}', alias = NULL {theirs}",
    ):
        await tx.run(statement, erasure.user_id, erasure.anonymous_id, json.dumps(match_ids))
    await _drop_posts(tx, erasure.anonymous_id, match_ids)


async def finish(tx: Transaction, erasure: Erasure) -> None:
    user_id, anonymous_id, _ = erasure
    # A match that ended between two slices was rated from only part of the person's history.
    await tx.run(
        "INSERT INTO reratings SELECT guild_id, game_name, finish FROM results"
        f" WHERE match_id IN ({_LEFT}) AND +user_id = ?2 AND rated"
        " ON CONFLICT DO UPDATE SET finish = min(finish, excluded.finish)",
        *(None, anonymous_id),
    )
    await tx.run("DELETE FROM players WHERE id = ?", user_id)
    await tx.run("UPDATE entrants SET user_id = ? WHERE user_id = ?", anonymous_id, user_id)
    for table in _THEIR_OWN:
        await tx.run(f"DELETE FROM {table} WHERE user_id = ?", user_id)


async def forget_hands(tx: Transaction, anonymous_id: int, now: float) -> None:
    """Those of matches whose messages are up to date, or have been waited for long enough."""
    match_ids = await left(tx, anonymous_id)
    await tx.run(
        "DELETE FROM hands_to_delete WHERE anonymous_id = ? AND (give_up_at <= ?"
        " OR (SELECT delivered >= revision FROM matches WHERE id = match_id))",
        *(anonymous_id, now),
    )
    await _drop_posts(tx, anonymous_id, match_ids)


async def _drop_posts(tx: Transaction, anonymous_id: int, match_ids: list[int]) -> None:
    await tx.run(
        f"DELETE FROM posts WHERE match_id {_LISTED} AND match_id NOT IN ({_LEFT})"
        " AND audience >= 0 AND ?2 = coalesce("
        "  (SELECT user_id FROM seats WHERE seats.match_id = posts.match_id AND seat = audience),"
        "  (SELECT invited_id FROM matches WHERE id = match_id))",
        *(None, anonymous_id, json.dumps(match_ids)),
    )
