"""Between a dataclass and the columns of a table that has its fields' names."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

from data.database import Database, Transaction

T = TypeVar("T")
Row = dict[str, Any]

_JSON = {"options", "awaited", "gone", "used", "places", "rated_seats"}
_JSON |= {"closed_dms", "text_only", "channels", "entrants", "pairings", "game_switches"}
_adapter = cache(TypeAdapter[Any])


def cell(value: object) -> object:
    return json.dumps(value) if isinstance(value, tuple | dict) else value


def decoded(row: Mapping[str, Any]) -> dict[str, Any]:
    return {name: json.loads(v) if name in _JSON and v else v for name, v in row.items()}


def value_of(kind: type[T], row: Mapping[str, Any]) -> T:
    """Columns that are no field are left out. A `ValueError` if the row does not fit."""
    value: T = _adapter(cast(type, kind)).validate_python(decoded(row))
    return value


def picked(value: object, columns: Iterable[str]) -> Row:
    return {column: getattr(value, column) for column in columns}


async def insert_row(db: Database | Transaction, table: str, row: Row, clause: str = "") -> None:
    sql = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))}) {clause}"
    await db.run(sql, *map(cell, row.values()))


async def upsert_row(db: Database | Transaction, table: str, row: Row) -> None:
    """If one with its id is there already, the columns that are not given stay as they are."""
    settings = ", ".join(f"{column} = excluded.{column}" for column in row if column != "id")
    await insert_row(db, table, row, f"ON CONFLICT DO UPDATE SET {settings}")


async def update_row(db: Database | Transaction, table: str, key: str, id_: int, row: Row) -> None:
    settings = ", ".join(f"{column} = ?" for column in row)
    await db.run(f"UPDATE {table} SET {settings} WHERE {key} = ?", *map(cell, row.values()), id_)
