from enum import Enum, auto

from engine.errors import PlayerError, phrase


class Advice(Enum):
    """Where a refused player might look next. Whoever shows the refusal knows the way there."""

    OWN_MATCHES = auto()
    HOW_TO_START = auto()
    ASK_THE_HOST = auto()


class Refusal(PlayerError):
    """Something a player may not do."""

    def __init__(
        self, message: str = "", /, advice: Advice | None = None, **values: object
    ) -> None:
        super().__init__(message, **values)
        self.advice = advice


class StaleControl(Refusal):
    """The control was drawn for a position that has passed."""

    def __init__(self) -> None:
        super().__init__(phrase("That button was for an earlier position, so nothing changed."))


class UnknownControl(Refusal):
    def __init__(self) -> None:
        super().__init__(phrase("That button is out of date, so nothing changed."))


class NeedsServer(Exception):
    """This was asked for in the DM, and can be done only in a server."""


class Unavailable(Refusal):
    """A match or a tournament is gone from the store, or a match's log cannot be replayed."""
