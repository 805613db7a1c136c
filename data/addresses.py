"""Where each match, tournament or noticeboard is shown."""

import json
from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import NamedTuple

from data.columns import insert_row, picked, update_row, value_of
from data.database import Database, Transaction
from data.models import Address

_COLUMNS = [column.name for column in fields(Address)]


class Owner(NamedTuple):
    """A kind of thing that has messages, with its own `posts` and `addresses` tables."""

    name: str
    table: str
    prefix: str
    is_open: str
    """An SQL condition on its table."""


MATCH = Owner("match", "matches", "", "status IN ('lobby', 'running')")
TOURNAMENT = Owner("tournament", "tournaments", "tournament_", "stage IN ('sign-up', 'running')")
NOTICEBOARD = Owner("noticeboard", "noticeboards", "noticeboard_", "since NOT NULL")


async def insert(tx: Transaction, id_: int, address: Address, owner: Owner = MATCH) -> None:
    await insert_row(tx, f"{owner.prefix}addresses", {f"{owner.name}_id": id_} | asdict(address))


class Addresses:
    def __init__(self, db: Database, owner: Owner = MATCH) -> None:
        self._db = db
        self._owner = owner
        self._table, self._key = f"{owner.prefix}addresses", f"{owner.name}_id"

    async def of(self, ids: Sequence[int]) -> dict[int, Address]:
        rows = await self._db.rows(
            f"SELECT * FROM {self._table} WHERE {self._key} IN (SELECT value FROM json_each(?))",
            json.dumps(list(ids)),
        )
        return {row[self._key]: value_of(Address, dict(row)) for row in rows}

    async def update(self, id_: int, before: Address, after: Address) -> None:
        """Only what differs is written, so a channel that an erasure removed stays removed."""
        if changed := [c for c in _COLUMNS if getattr(before, c) != getattr(after, c)]:
            await update_row(self._db, self._table, self._key, id_, picked(after, changed))

    async def lost(self, guild_id: int | None = None) -> list[tuple[int, int, int]]:
        """The id, server and channel of each whose channel refuses the bot, here or anywhere."""
        rows = await self._db.rows(
            f"SELECT id, guild_id, address.channel_id FROM {self._table} AS address"
            f" CROSS JOIN {self._owner.table} ON id = {self._key}"
            " WHERE lost_at NOT NULL AND guild_id = coalesce(?, guild_id)",
            guild_id,
        )
        return [tuple(row) for row in rows]
