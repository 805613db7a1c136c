"""What was found when a finished match was reviewed, as JSON of a shape that is the game's own."""

from data.database import Database


async def findings(db: Database, match_id: int) -> str | None:
    text: str | None = await db.value("SELECT findings FROM reviews WHERE match_id = ?", match_id)
    return text


async def save(db: Database, match_id: int, text: str) -> None:
    await db.run("REPLACE INTO reviews VALUES (?, ?)", match_id, text)
