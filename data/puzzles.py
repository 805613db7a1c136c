"""How far each player has come through the puzzles."""

from data import players
from data.database import Database


class Puzzles:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def waiting(self, user_id: int) -> int:
        """The number of the player's puzzle: the last that they were set, unless it is solved."""
        async with self._db.transaction() as tx:
            await players.enrol(tx, user_id, None)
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
