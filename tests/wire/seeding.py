"""Large databases, written in bulk because playing them into being would take days.

They are written in schema 1, which never changes, and `migrate` brings them up to date.
"""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

from data.database import Database, migrations
from engine.jaipur.game import JAIPUR
from engine.log import Entry, Position
from host.admin import upkeep
from tests.sim import sensible
from tests.standin import Channel

HOUR = 3600
DAY = 24 * HOUR
FIRST_USER = 10**17
REGULAR = FIRST_USER - 1
"""Has played one in twenty of a server's matches."""
ROUNDS_A_MATCH = 2.5
ROUNDS_A_PLAYER = 20
_OPTIONS = {"herds": "hidden"}


async def migrate(path: Path) -> None:
    """Finished matches are passed over, since most are written without a log to replay."""
    db = await Database.open(path)
    await db.run("UPDATE matches SET awaited = '[]', gone = '[]' WHERE finish")
    await upkeep.finish_migrating(db, {JAIPUR.name: JAIPUR})
    await db.close()


def open_matches(path: Path, count: int, channels: list[Channel]) -> None:
    """Relaxed matches, 30 moves in. Reminders fall due 1 to 22 hours from now."""
    rng, now = Random(1), time.time()
    games = [_played(rng, moves=30) for _ in range(20)]
    with _bulk(path) as db:
        for id_ in range(1, count + 1):
            seed, log = games[id_ % len(games)]
            channel = channels[id_ % len(channels)]
            due_at = now + rng.uniform(HOUR, 22 * HOUR)
            turn_at = due_at - 22 * HOUR
            users = (FIRST_USER + 2 * id_, FIRST_USER + 2 * id_ + 1)
            _match(db, id_, channel, users, "running", seed, turn_at, due_at)
            db.executemany(
                "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
                ((id_, n, each.seat, each.move, "player", turn_at) for n, each in enumerate(log)),
            )


def finished_rounds(path: Path, rounds: int, channel: Channel, *, logs: bool = False) -> None:
    """One server's results and standings, with every player on every period's board."""
    rng, now = Random(1), time.time()
    month = _month(now)
    last_month = _month(now - time.gmtime(now).tm_mday * DAY)
    players = range(FIRST_USER, FIRST_USER + rounds // ROUNDS_A_PLAYER)
    seed, log = _played(rng, moves=10_000)
    with _bulk(path) as db:
        for id_ in range(1, int(rounds / ROUNDS_A_MATCH) + 1):
            winner, loser = rng.sample(players, 2)
            winner = winner if id_ % 20 else REGULAR
            _match(db, id_, channel, (winner, loser), "finished", seed, now - DAY, None)
            for user, won in ((winner, True), (loser, False)):
                seals = 2 if won else id_ % 2
                db.execute(
                    "INSERT INTO credits VALUES (?, ?, ?, ?, ?, 1)", (id_, user, month, seals, won)
                )
                db.execute(
                    "INSERT INTO results VALUES (?1, ?2, ?3, ?4, ?1, ?5, 2 - ?6, ?6, 1, 1, '{}',"
                    " 25, 3, ?7, 0, 20)",
                    (id_, user, channel.guild, "jaipur", month, won, rng.randrange(800, 1600)),
                )
        if logs:
            db.execute(
                "INSERT INTO moves SELECT matches.id, key, value ->> 0, value ->> 1, 'player',"
                " turn_at FROM matches CROSS JOIN json_each(?)",
                (json.dumps([(entry.seat, entry.move) for entry in log]),),
            )
        for period in ("all", month, last_month):
            db.execute(
                "INSERT INTO standings SELECT guild_id, game_name, ?, user_id, user_id,"
                " sum(points), sum(wins), sum(played), max(rating), count(*)"
                " FROM credits JOIN results USING (match_id, user_id) GROUP BY user_id",
                (period,),
            )


def _played(rng: Random, moves: int) -> tuple[bytes, tuple[Entry, ...]]:
    seed = rng.randbytes(32)
    position = Position.opening(JAIPUR, seed, 2, _OPTIONS)
    while len(position.log) < moves and not position.over:
        (seat,) = position.waiting_for
        position = position.play(seat, sensible(position.state.legal_moves(seat), rng))
    return seed, position.log


def _match(
    db: sqlite3.Connection,
    id_: int,
    channel: Channel,
    users: tuple[int, int],
    status: str,
    seed: bytes,
    turn_at: float,
    due_at: float | None,
) -> None:
    running = status == "running"
    row = {
        "id": id_,
        "name": f"match-{id_}",
        "game_name": "jaipur",
        "rules": 1,
        "options": json.dumps(_OPTIONS),
        "seed": seed,
        "pace": "relaxed",
        "status": status,
        "guild_id": channel.guild,
        "level": "normal",
        "stage": 1,  # nudged, and waiting for the reminder
        "due_at": due_at,
        "finish": None if running else id_,
        **dict.fromkeys(("origin_id", "channel_id"), channel.id),
        **dict.fromkeys(("created_at", "turn_at"), turn_at),
        **dict.fromkeys(("wants_thread", "pings", "computers", "voided"), 0),
        **dict.fromkeys(("revision", "delivered"), 1),
    }
    db.execute(f"INSERT INTO matches ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (channel.guild,))
    db.executemany(
        "INSERT INTO seats VALUES (?, ?, ?, ?, NULL, 0, 0, 0, ?)",
        ((id_, seat, user, f"Player {user}", running) for seat, user in enumerate(users)),
    )


@contextmanager
def _bulk(path: Path) -> Iterator[sqlite3.Connection]:
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript("PRAGMA synchronous=OFF; PRAGMA cache_size=-500000")
        db.executescript(migrations()[0])
        db.executescript(f"PRAGMA user_version=1; PRAGMA application_id={int.from_bytes(b'JAIP')}")
        yield db
        db.commit()
        db.execute("PRAGMA journal_mode=WAL")  # or it would be taken for a restored backup


def _month(seconds: float) -> str:
    return time.strftime("%Y-%m", time.gmtime(seconds))
