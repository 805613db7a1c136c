"""Durable timers, and the play time that most of them are set in."""

from typing import NamedTuple

from data.database import Database, Reader, Transaction

_DUE = "timers WHERE calendar = 0 AND due_at <= ?1 OR calendar = 1 AND due_at <= ?2"


class Timer(NamedTuple):
    id: int
    event: str
    key: int


async def play_time(db: Reader) -> tuple[float, float]:
    """The last reading, and how far it was behind the calendar."""
    ((reading, behind),) = await db.rows("SELECT reading, behind FROM play_time")
    return reading, behind


async def save_play_time(tx: Transaction, reading: float, behind: float) -> None:
    await tx.run("UPDATE play_time SET reading = ?, behind = ?", reading, behind)


async def save_outage(tx: Transaction, began: float, ended: float) -> None:
    await tx.run("INSERT INTO outages VALUES (?, ?)", began, ended)


async def outages(db: Reader) -> list[tuple[float, float]]:
    return [(began, ended) for began, ended in await db.rows("SELECT * FROM outages")]


async def put(tx: Transaction, event: str, key: int, due_at: float, *, calendar: bool) -> None:
    await tx.run(
        "INSERT OR REPLACE INTO timers (event, key, calendar, due_at) VALUES (?, ?, ?, ?)",
        *(event, key, calendar, due_at),
    )


async def cancel(tx: Transaction, event: str, key: int) -> None:
    await tx.run("DELETE FROM timers WHERE event = ? AND key = ?", event, key)


async def spend(db: Database, timer: Timer) -> None:
    """A timer that was set again meanwhile has a new id, and stays."""
    if await db.value("SELECT 1 FROM timers WHERE id = ?", timer.id):
        await db.run("DELETE FROM timers WHERE id = ?", timer.id)


async def due(db: Reader, play: float, calendar: float, limit: int) -> list[Timer]:
    rows = await db.rows(f"SELECT id, event, key FROM {_DUE} LIMIT ?3", play, calendar, limit)
    return [Timer(*row) for row in rows]


async def next_due(db: Reader, after: float, *, calendar: bool) -> float | None:
    sql = "SELECT min(due_at) FROM timers WHERE calendar = ? AND due_at > ?"
    due_at: float | None = await db.value(sql, calendar, after)
    return due_at


async def keys(db: Reader, event: str) -> set[int]:
    return set(await db.column("SELECT key FROM timers WHERE event = ? AND due_at NOT NULL", event))
