"""What is kept about a person: preferences, names, last hands and progress through the puzzles."""

from dataclasses import asdict
from typing import NamedTuple

from data.columns import upsert_row, value_of
from data.database import Database, Reader, Transaction
from data.models import Preferences, Source


class LastHand(NamedTuple):
    """The hand that a player last used in some channel."""

    match_id: int
    opened_at: float
    interaction_id: int


async def preferences(db: Reader, user_id: int) -> Preferences:
    rows = await db.rows("SELECT * FROM players WHERE id = ?", user_id)
    return value_of(Preferences, dict(rows[0])) if rows else Preferences()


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
    return await db.number("SELECT dm_channel_id FROM players WHERE id = ?", user_id)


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


class Puzzles:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def waiting(self, user_id: int) -> int:
        """The number of the player's puzzle: the last that they were set, unless it is solved."""
        async with self._db.transaction() as tx:
            await enrol(tx, user_id, None)
            number: int = await tx.value(
                "SELECT coalesce(max(number + (solved IS 1)), 0) FROM puzzles WHERE user_id = ?",
                user_id,
            )
            await tx.run("INSERT OR IGNORE INTO puzzles VALUES (?, ?, NULL)", user_id, number)
        return number

    async def move_on(self, user_id: int, number: int) -> None:
        """Set the puzzle that follows this one, unless that is done already."""
        await self._db.run(
            "INSERT OR IGNORE INTO puzzles"
            " SELECT user_id, number + 1, NULL FROM puzzles WHERE user_id = ? AND number = ?",
            *(user_id, number),
        )

    async def note_try(self, user_id: int, number: int, *, right: bool) -> None:
        """Only a puzzle's first try is kept."""
        await self._db.run(
            "UPDATE puzzles SET solved = ? WHERE user_id = ? AND number = ? AND solved IS NULL",
            *(right, user_id, number),
        )

    async def first_tries(self, user_id: int, below: int) -> tuple[int, int]:
        """Of the puzzles numbered below this, how many were solved at once, and how many tried."""
        ((solved, tried),) = await self._db.rows(
            "SELECT coalesce(sum(solved), 0), count(solved) FROM puzzles"
            " WHERE user_id = ? AND number < ?",
            *(user_id, below),
        )
        return solved, tried
