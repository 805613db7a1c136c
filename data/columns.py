"""Between a dataclass and the columns of a table that has its fields' names."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

T = TypeVar("T")

_JSON = {"options", "awaited", "gone", "used", "places", "rated_seats", "checked_in"}
_JSON |= {"closed_dms", "text_only", "channels", "entrants", "pairings", "game_switches"}


def cell(value: object) -> object:
    return json.dumps(value) if isinstance(value, tuple | dict) else value


def decoded(row: Mapping[str, Any]) -> dict[str, Any]:
    return {name: json.loads(v) if name in _JSON and v else v for name, v in row.items()}


def value_of(kind: type[T], row: Mapping[str, Any]) -> T:
    """Columns that are no field are left out. A `ValueError` if the row does not fit."""
    value: T = _adapter(cast(type, kind)).validate_python(decoded(row))
    return value


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
