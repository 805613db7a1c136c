"""Errors for players. Each carries its message and values, and is worded where it is shown."""

from collections.abc import Mapping
from dataclasses import dataclass


def phrase(message: str) -> str:
    """Mark a message for the catalogues, to be raised or translated later."""
    return message


@dataclass(frozen=True, slots=True)
class Series:
    """Several values for one placeholder: "a, b and c", or with `either`, "a, b or c"."""

    items: tuple[object, ...]
    either: bool = False

    def __str__(self) -> str:
        *most, last = map(_english, self.items)
        return f"{', '.join(most)} {'or' if self.either else 'and'} {last}" if most else last


class PlayerError(Exception):
    """`message` is English with `{named}` placeholders, and gives the cause and a way forward."""

    def __init__(self, message: str = "", /, **values: object) -> None:
        english = {name: _english(value) for name, value in values.items()}
        super().__init__(message.format_map(english) if values else message)
        self.message = message
        self.values: Mapping[str, object] = values


class MoveError(PlayerError, ValueError):
    """A move that was not made."""


class UnreadableMove(MoveError):
    """The text is no move at all."""


class AmbiguousMove(MoveError):
    """The text could mean more than one move."""


class IllegalMove(MoveError):
    """The rules forbid the move in this position."""


def _english(value: object) -> str:
    """A value whose `str` is notation gives its English as a `label`."""
    return str(getattr(value, "label", value))
