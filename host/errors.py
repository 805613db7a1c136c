class Refusal(Exception):
    """Something a player may not do. The message gives them the cause and a way forward."""


class StaleControl(Refusal):
    """The control was drawn for a position that has passed."""

    def __init__(self) -> None:
        super().__init__("That button was for an earlier position, so nothing changed.")


class MatchUnavailable(Refusal):
    """The match is gone from the store, or its log cannot be replayed."""
