"""Reading a backup beside the database that it is to replace. All of it blocks.

A restore leaves the backup in its own format, so that the release which made it can still open
it. So this SQL holds for every format, and what must change is left in a note for the next start.
"""

import json
import sqlite3
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path

from data import disk
from data.database import FORMAT, Reader, StoreError, Transaction, damage_in, format_of

_NOTE = "SELECT value FROM facts WHERE name = 'restored'"
_MOVES = "SELECT count(*) FROM moves"
_UNDONE = """
    SELECT count(DISTINCT id), count(number) FROM (
        SELECT match_id AS id, number FROM (
            SELECT match_id, number, made_at FROM moves
            EXCEPT SELECT match_id, number, made_at FROM backup.moves
        )
        UNION ALL SELECT id, NULL FROM matches WHERE status IN ('running', 'finished')
        AND id NOT IN (SELECT id FROM backup.matches WHERE status IN ('running', 'finished'))
    )
"""
_ERASED = """
    SELECT match_id, seat FROM matches JOIN backup.matches AS it USING (id, name)
    JOIN seats AS now ON now.match_id = id JOIN backup.seats AS was USING (match_id, seat)
    WHERE it.status != 'lobby' AND now.user_id < 0 AND was.user_id > 0
"""
_SEATED = """
    SELECT DISTINCT user_id FROM json_each(?) CROSS JOIN seats
    ON (match_id, seat) = (json_extract(value, '$[0]'), json_extract(value, '$[1]'))
    WHERE user_id > 0
"""


@dataclass(frozen=True, slots=True)
class Since:
    """What the present database shows to have happened since the backup."""

    matches: int
    moves: int
    secret: set[str]
    """The names of the matches whose seeds have never been shown."""
    erased: list[tuple[int, int]]
    """The match and seat of each place whose player has been erased."""


@dataclass(frozen=True, slots=True)
class Note:
    moves: int
    """The backup's. Any other number means that an older release has played on from it."""
    exposed: list[str]
    """The names of running matches whose seeds may have been shown."""
    erased: list[tuple[int, int]]


def make_whole(copy: Path) -> float | None:
    """Refuse a copy that is not ours or not sound, or else give the time of its last move.

    Any `-wal` beside it is taken in.
    """
    with closing(sqlite3.connect(copy)) as db:
        if not format_of(*db.execute(FORMAT).fetchone()):
            raise StoreError("it is empty")
        db.execute("PRAGMA journal_mode=DELETE")
        if damage := damage_in(copy):
            raise StoreError(f"it is damaged ({damage})")
        last: float | None = db.execute("SELECT max(made_at) FROM moves").fetchone()[0]
        return last


def retire(database: Path, backup: Path) -> Since | None:
    """Make the present database whole without its `-wal`, and compare it if it can be read."""
    if not database.exists():
        return None
    try:
        with closing(sqlite3.connect(database)) as db:
            _, owner, tables = db.execute(FORMAT).fetchone()
            format_of(0, owner, tables)  # to go back from a newer release is allowed
            if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise StoreError("another program is using it, so close that first")
            db.execute("ATTACH ? AS backup", (str(backup),))
            pending = _parsed(*db.execute(_NOTE).fetchone() or [None]) or Note(0, [], [])
            matches, moves = db.execute(_UNDONE).fetchone()
            return Since(
                matches,
                moves,
                secret=_counting(db) - set(pending.exposed),
                erased=[*db.execute(_ERASED), *pending.erased],
            )
    except sqlite3.Error as error:
        if disk.is_refusal(error):
            raise
        return None


def leave_note(backup: Path, since: Since | None) -> tuple[int, int]:
    """Gives how many matches are to go on unrated, and how many people to be erased again."""
    with closing(sqlite3.connect(backup)) as db, db:
        exposed = sorted(_counting(db) - (since.secret if since else set()))
        note = Note(db.execute(_MOVES).fetchone()[0], exposed, since.erased if since else [])
        if note.exposed or note.erased:
            db.execute("REPLACE INTO facts VALUES ('restored', ?)", (json.dumps(asdict(note)),))
        return len(exposed), len(db.execute(_SEATED, (json.dumps(note.erased),)).fetchall())


async def note(db: Reader) -> Note | None:
    return _parsed(await db.value(_NOTE))


async def spend(tx: Transaction, note: Note) -> bool:
    """False if it is out of date."""
    await tx.run("DELETE FROM facts WHERE name = 'restored'")
    return bool(note.moves == await tx.value(_MOVES))


async def erased(db: Reader, note: Note) -> list[int]:
    return await db.column(_SEATED, json.dumps(note.erased))


async def unrate(tx: Transaction, note: Note) -> list[sqlite3.Row]:
    """Gives the id, server and game of each match that no longer counts."""
    return await tx.rows(
        "UPDATE matches SET uncounted = 'restored' WHERE uncounted IS NULL"
        " AND name IN (SELECT value FROM json_each(?)) RETURNING id, guild_id, game_name",
        json.dumps(note.exposed),
    )


def _counting(db: sqlite3.Connection) -> set[str]:
    """The names of the running matches that count. Format 1 has no `uncounted`."""
    rows = db.execute("SELECT * FROM matches WHERE status = 'running' AND pace != 'untimed'")
    columns = [name for name, *_ in rows.description]
    matches = (dict(zip(columns, row, strict=True)) for row in rows)
    return {match["name"] for match in matches if not match.get("uncounted")}


def _parsed(text: str | None) -> Note | None:
    return Note(**json.loads(text)) if text else None
