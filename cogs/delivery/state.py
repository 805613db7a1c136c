"""The values that delivery works with. docs/architecture.md defines its words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cogs.core.screen import Screen
from host import Preferences

CHANNEL = -1
"""The audience of public posts. Any other is a person: a seat, or an entrant's number."""

LOBBY, OPENING, TABLE, HAND = "lobby", "opening", "table", "hand"


class Outbox(NamedTuple):
    """Messages that are delivered in order. One outbox never waits for another."""

    audience: int
    private: bool = False
    """An ephemeral message, which only an interaction's token can reach."""


@dataclass(frozen=True, slots=True)
class Wanted:
    """A message that should be there."""

    name: str
    screen: Callable[[], Screen]
    text_screen: Callable[[], Screen] | None = None
    """For where pictures are refused. By default, their alt text stands in for them."""
    live: bool = False
    """Edited as things change. Any other message is posted once."""
    follows: bool = False
    """Posted afresh once it is old or has scrolled away."""
    optional: bool = False
    """Kept up to date if it is there, but never posted."""
    stays: bool = False
    """Never replaced, so that a pin holds. Once deleted, it is gone."""
    alert: bool = False
    silent: bool = False
    thread: str = ""
    """The name of a thread to hang on it, if the address wants one."""

    @property
    def essential(self) -> bool:
        """If it is refused, players must be reached some other way."""
        return (self.live or self.alert) and not self.optional


@dataclass(frozen=True, slots=True)
class Plan:
    """What one outbox should hold right now, from top to bottom."""

    wanted: Sequence[Wanted]
    language: str | None = None
    user_id: int = 0
    preferences: Preferences | None = None
    """Those of the outbox's reader, unless it is a channel."""
    over: bool = False
    """Nothing more will happen, so a message that has scrolled away may stay there."""
    urgent: bool = False
    """Someone is waiting for its live messages, so they overtake other calls."""
