"""Where each match is shown."""

import json
from collections.abc import Sequence
from dataclasses import astuple, fields

from data.columns import cell, value_of
from data.database import Database, Transaction
from data.models import Address

_COLUMNS = [column.name for column in fields(Address)]


async def insert(tx: Transaction, match_id: int, address: Address) -> None:
    marks = ", ?" * len(_COLUMNS)
    await tx.run(
        f"INSERT INTO addresses (match_id, {', '.join(_COLUMNS)}) VALUES (?{marks})",
        *(match_id, *map(cell, astuple(address))),
    )


class Addresses:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def of(self, match_ids: Sequence[int]) -> dict[int, Address]:
        rows = await self._db.rows(
            "SELECT * FROM addresses WHERE match_id IN (SELECT value FROM json_each(?))",
            json.dumps(list(match_ids)),
        )
        return {row["match_id"]: value_of(Address, dict(row)) for row in rows}

    async def update(self, match_id: int, before: Address, after: Address) -> None:
        """Only what differs is written, so a channel that an erasure removed stays removed."""
        if changed := [c for c in _COLUMNS if getattr(before, c) != getattr(after, c)]:
            await self._db.run(
                f"UPDATE addresses SET {', '.join(f'{c} = ?' for c in changed)} WHERE match_id = ?",
                *(*(cell(getattr(after, column)) for column in changed), match_id),
            )

    async def lost(self, guild_id: int | None = None) -> list[tuple[int, int, int]]:
        """The match, server and channel of each table that is out of reach, here or anywhere."""
        rows = await self._db.rows(
            "SELECT id, guild_id, channel_id FROM addresses CROSS JOIN matches ON id = match_id"
            " WHERE lost_at NOT NULL AND guild_id = coalesce(?, guild_id)",
            guild_id,
        )
        return [tuple(row) for row in rows]
