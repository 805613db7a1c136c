"""Small things that the bot remembers about itself."""

from data.database import Database


class Facts:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def get(self, name: str) -> str | None:
        value: str | None = await self._db.value("SELECT value FROM facts WHERE name = ?", name)
        return value

    async def set(self, name: str, value: str) -> None:
        await self._db.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)
