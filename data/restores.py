"""Reading a backup, and the database that it is to replace."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from data import disk, erasures, results
from data.database import FORMAT, StoreError, Transaction, damage_in, format_of, read_only

_IDENTITY = """
    SELECT coalesce(
        (SELECT value FROM facts WHERE name = 'id'),
        (SELECT name || id FROM matches ORDER BY id LIMIT 1)  -- what its migration will give it
    ), (SELECT value FROM facts WHERE name = 'path')
"""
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
_SECRET = """
    SELECT hex(seed) FROM matches WHERE status = 'running'
    UNION SELECT seed.value FROM facts, json_each(facts.value) AS seed WHERE name = 'secret seeds'
    EXCEPT SELECT hex(seed) FROM matches WHERE status = 'finished' OR uncounted = 'restored'
"""


class Outgoing(NamedTuple):
    """What the database that is being replaced knows, and the backup does not."""

    undone: tuple[int, int] | None = None
    """How many matches and moves. None if the database is missing or cannot be read."""
    secret_seeds: Sequence[str] = ()
    """Those that no replay can have shown."""
    erasing: Sequence[int] = ()
    anonymous_seats: Sequence[erasures.Place] = ()


def identity(backup: Path) -> tuple[str | None, str | None]:
    """The id and the path of the database that this is a copy of, as far as they can be read."""
    with suppress(sqlite3.Error), read_only(backup) as db:
        id_, path = db.execute(_IDENTITY).fetchone()
        return id_, path
    return None, None


def make_whole(copy: Path) -> float | None:
    """Take in a copy's `-wal`, refuse it unless it is sound, and give the time of its last move."""
    with closing(sqlite3.connect(copy)) as db:
        if not format_of(*db.execute(FORMAT).fetchone()):
            raise StoreError("it is empty")
        db.execute("PRAGMA journal_mode=DELETE")
        if damage := damage_in(copy):
            raise StoreError(f"it is damaged ({damage})")
        last: float | None = db.execute("SELECT max(made_at) FROM moves").fetchone()[0]
        return last


def retire(database: Path, backup: Path) -> Outgoing:
    """Make the database whole without its `-wal`, and read it if that can be done."""
    if not database.exists():
        return Outgoing()
    try:
        with closing(sqlite3.connect(database)) as db:
            _, owner, tables = db.execute(FORMAT).fetchone()
            format_of(0, owner, tables)  # to go back from a newer release is allowed
            if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise StoreError("another program is using it, so close that first")
            secret_seeds = [seed for (seed,) in db.execute(_SECRET)]
            erasing = [id_ for (id_,) in db.execute("SELECT user_id FROM erasures")]
            anonymous_seats = db.execute(erasures.ANONYMOUS_SEATS).fetchall()
            db.execute("ATTACH ? AS backup", (str(backup),))
            return Outgoing(db.execute(_UNDONE).fetchone(), secret_seeds, erasing, anonymous_seats)
    except sqlite3.Error as error:
        if disk.is_refusal(error):
            raise
        return Outgoing()


async def unrate_all_but(tx: Transaction, secret_seeds: Sequence[str]) -> int:
    """Gives how many running matches no longer count."""
    # The next restore may bring back matches that this one takes away.
    await tx.run("REPLACE INTO facts VALUES ('secret seeds', ?)", seeds := json.dumps(secret_seeds))
    exposed = await tx.rows(
        "UPDATE matches SET uncounted = 'restored' WHERE status = 'running' AND uncounted IS NULL"
        " AND hex(seed) NOT IN (SELECT value FROM json_each(?)) RETURNING id, guild_id, game_name",
        seeds,
    )
    for match_id, *ladder in exposed:
        await results.strike(tx, results.Ladder(*ladder), match_id)
    return len(exposed)
