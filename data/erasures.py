"""Taking a person out of all that is stored, a slice at a time.

Triggers, which the migrations explain, keep a writer with an older copy from putting them back.
"""

import json
import secrets

from data.database import Reader, Transaction
from data.models import ANONYMOUS

_LISTED = "IN (SELECT value FROM json_each(?3))"
_INVOLVING = (
    "SELECT match_id FROM seats WHERE user_id = ?1"
    " UNION SELECT id FROM matches WHERE invited_id = ?1"
)
_LEFT = "SELECT match_id FROM hands_to_delete WHERE anonymous_id = ?2"


async def begin(tx: Transaction, user_id: int) -> None:
    """An erasure that is under way already keeps the anonymous id that it has."""
    await tx.run("INSERT OR IGNORE INTO erasures VALUES (?, ?)", user_id, -1 - secrets.randbits(62))


async def under_way(db: Reader) -> dict[int, int]:
    """The anonymous id of each user whose erasure has begun and not ended."""
    return dict(map(tuple, await db.rows("SELECT user_id, anonymous_id FROM erasures")))


async def note_open(tx: Transaction, user_id: int, anonymous_id: int, give_up_at: float) -> None:
    """Remember the open matches and invitations that the person is about to leave."""
    await tx.run(
        "INSERT OR IGNORE INTO hands_to_delete"
        " SELECT ?2, match_id, ?3 FROM seats WHERE user_id = ?1 AND open = 1"
        " UNION SELECT ?2, id, ?3 FROM matches WHERE invited_id = ?1 AND status = 'lobby'",
        *(user_id, anonymous_id, give_up_at),
    )


async def left(db: Reader, anonymous_id: int) -> list[int]:
    """The matches that `note_open` found, until their hands are deleted."""
    return await db.column(_LEFT, None, anonymous_id)


async def matches_of(db: Reader, user_id: int) -> list[int]:
    """Those in which the person has a seat or an invitation."""
    return await db.column(_INVOLVING, user_id)


async def anonymise(tx: Transaction, user_id: int, anonymous_id: int, match_ids: list[int]) -> None:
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
        await tx.run(statement, user_id, anonymous_id, json.dumps(match_ids))
    await _drop_posts(tx, anonymous_id, match_ids)


async def finish(tx: Transaction, user_id: int, anonymous_id: int) -> None:
    # A match that ended between two slices was rated from only part of the person's history.
    await tx.run(
        "INSERT INTO reratings SELECT guild_id, game_name, finish FROM results"
        f" WHERE match_id IN ({_LEFT}) AND +user_id = ?2 AND rated"
        " ON CONFLICT DO UPDATE SET finish = min(finish, excluded.finish)",
        *(None, anonymous_id),
    )
    await tx.run("DELETE FROM players WHERE id = ?", user_id)
    for table in ("standings", "members", "last_hands", "erasures"):
        await tx.run(f"DELETE FROM {table} WHERE user_id = ?", user_id)


async def forget_hands(tx: Transaction, anonymous_id: int, now: float) -> None:
    """Those of matches whose messages are up to date, or have been waited for long enough."""
    await tx.run(
        "DELETE FROM hands_to_delete WHERE anonymous_id = ? AND (give_up_at <= ?"
        " OR (SELECT delivered >= revision FROM matches WHERE id = match_id))",
        *(anonymous_id, now),
    )
    await _drop_posts(tx, anonymous_id, await matches_of(tx, anonymous_id))


async def _drop_posts(tx: Transaction, anonymous_id: int, match_ids: list[int]) -> None:
    await tx.run(
        f"DELETE FROM posts WHERE match_id {_LISTED} AND match_id NOT IN ({_LEFT})"
        " AND audience >= 0 AND ?2 = coalesce("
        "  (SELECT user_id FROM seats WHERE seats.match_id = posts.match_id AND seat = audience),"
        "  (SELECT invited_id FROM matches WHERE id = match_id))",
        *(None, anonymous_id, json.dumps(match_ids)),
    )
