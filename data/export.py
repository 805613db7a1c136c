"""All that is stored about one person, but for other people's ids and seeds that are secret."""

import json
from collections.abc import Sequence
from sqlite3 import Row

from data.columns import decoded
from data.database import Reader

# Where two columns have the same name, the first is the one that is exported.
_MATCH = "(SELECT name FROM matches WHERE id = match_id) AS match"
_PERSONAL = {
    "player": "* FROM players WHERE id = ?",
    "names": "* FROM members WHERE user_id = ?",
    "last_hands": f"{_MATCH}, * FROM last_hands WHERE user_id = ?",
    "puzzles": "* FROM puzzles WHERE user_id = ?",
    "standings": "* FROM standings WHERE user_id = ?",
    "bars": "* FROM bars WHERE user_id = ?",
    "daily": f"""{_MATCH}, date(day * 86400, 'unixepoch') AS day, attempts.*, par
        FROM attempts JOIN deals USING (day) WHERE user_id = ?""",
    "daily_boards": "listings.* FROM attempts JOIN listings USING (match_id) WHERE user_id = ?",
    "tournaments": f"""name AS tournament, {_MATCH}, entrants.*, pairings.*, tournaments.*
        FROM entrants JOIN tournaments ON id = entrants.tournament_id LEFT JOIN pairings
        ON pairings.tournament_id = id AND entrants.number IN (first, second) WHERE user_id = ?""",
    "tournament_notices": """tournament_posts.* FROM entrants JOIN tournament_posts
        USING (tournament_id) WHERE audience = number AND user_id = ?""",
}
_THEIRS = """WITH theirs AS (
    SELECT value AS match_id, ?1 AS user_id, ?3 AS midnight,
        coalesce(seat, 1) AS seat  -- someone who is invited has none yet
    FROM json_each(?2) LEFT JOIN seats ON match_id = value AND +user_id = ?1
)"""
_BY_MATCH = {
    "matches": """matches.name AS match, id AS match_id, invited_id IS ?1 AS invited,
        iif(finish AND (source != 'daily' OR finished_at < midnight), lower(hex(seed)), NULL)
            AS seed,
        theirs.seat IN (SELECT value FROM json_each(closed_dms)) AS dms_closed,
        (SELECT json_group_array(json_array(move, made_at)) FROM moves
            WHERE moves.match_id = id AND moves.seat = theirs.seat) AS moves,
        seats.*, matches.*, addresses.*
        FROM theirs CROSS JOIN matches ON id = theirs.match_id CROSS JOIN addresses USING (match_id)
        LEFT JOIN seats USING (match_id, user_id)""",
    "results": "results.* FROM theirs CROSS JOIN results USING (match_id, user_id)",
    "credits": "credits.* FROM theirs CROSS JOIN credits USING (match_id, user_id)",
    "reviews": "reviews.* FROM theirs CROSS JOIN reviews USING (match_id)",
    "messages": """posts.* FROM theirs CROSS JOIN posts USING (match_id)
        WHERE audience IN (seat, -1)""",
}
_ABOUT_OTHERS = ("invited_id", "closed_dms")
_JSON = ("moves", "feats", "findings")

Parts = dict[str, list[Row]]


async def personal(db: Reader, user_id: int) -> Parts:
    return {name: await db.rows(f"SELECT {sql}", user_id) for name, sql in _PERSONAL.items()}


async def of_matches(db: Reader, user_id: int, ids: Sequence[int], midnight: float) -> Parts:
    """The seed of a daily deal that ended since `midnight` is still a secret."""
    values = (user_id, json.dumps(ids), midnight)
    queries = {name: f"{_THEIRS} SELECT {sql}" for name, sql in _BY_MATCH.items()}
    return {name: await db.rows(sql, *values) for name, sql in queries.items()}


def document(user_id: int, parts: Parts) -> bytes:
    """JSON with a line for each row, which is compact and still readable."""
    lists = (f'"{name}": [\n' + ",\n".join(map(_line, rows)) + "]" for name, rows in parts.items())
    return ",\n".join([f'{{"user_id": {user_id}', *lists]).encode() + b"}\n"


def _line(row: Row) -> str:
    kept = {name: value for name, value in decoded(dict(row)).items() if name not in _ABOUT_OTHERS}
    kept |= {name: json.loads(kept[name]) for name in _JSON if name in kept}
    return json.dumps(kept, ensure_ascii=False, separators=(",", ":"))
