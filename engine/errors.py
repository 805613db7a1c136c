"""Errors for players. Each carries its message and values, and is worded where it is shown."""

from collections import Counter
from collections.abc import Mapping


class PlayerError(Exception):
    """`message` is English with `{named}` placeholders, and gives the cause and a way forward."""

    def __init__(self, message: str = "", /, **values: object) -> None:
        super().__init__(message)
        self.message = message
        self.values: Mapping[str, object] = values

    def __str__(self) -> str:
        values = {name: _english(value) for name, value in self.values.items()}
        return self.message.format_map(values) if values else self.message


class MoveError(PlayerError, ValueError):
    """A move that was not made."""


class UnreadableMove(MoveError):
    """The text is no move at all."""


class AmbiguousMove(MoveError):
    """The text could mean more than one move."""


class IllegalMove(MoveError):
    """The rules forbid the move in this position."""


def _english(value: object) -> object:
    if isinstance(value, Counter):
        return ", ".join(f"{count} {thing}" for thing, count in value.items())
    return value
