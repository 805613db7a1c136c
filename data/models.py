"""What the store holds, as values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

from engine.game import Options

ANONYMOUS = "Anonymous"


class Status(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    FINISHED = "finished"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"

    @property
    def open(self) -> bool:
        return self in (Status.LOBBY, Status.RUNNING)


class Pace(StrEnum):
    RELAXED = "relaxed"
    LIVE = "live"
    UNTIMED = "untimed"


class Stage(IntEnum):
    """How far a turn's clock has run."""

    FRESH = 0
    NUDGE = 1
    REMINDER = 2
    OVERDUE = 3


@dataclass(frozen=True, slots=True)
class Preferences:
    dms: bool = True
    nudges: bool = True
    routine: bool = True
    """Whether moves with no real choice are made for the player."""


@dataclass(frozen=True, slots=True)
class ServerSettings:
    channels: tuple[int, ...] = ()
    """Where matches may start; empty means anywhere."""
    threads: bool = False
    pace: Pace | None = None
    """None leaves each game its own default."""


@dataclass(frozen=True, slots=True)
class Seat:
    user_id: int | None
    """None for a computer; negative for someone who erased their data."""
    name: str
    alias: str | None = None
    """A name that the player chose for this match."""
    alerted: Stage = Stage.FRESH
    """The last alert that fell to this player this turn, so that none comes twice."""
    nudge: Stage = Stage.FRESH
    """The alert that is waiting for this player's answer, if any."""
    dm_closed: bool = False
    preferences: Preferences = field(default_factory=Preferences)

    @property
    def reachable_id(self) -> int | None:
        """The Discord user in this seat, if there is one."""
        return self.user_id if self.user_id and self.user_id > 0 else None


@dataclass(frozen=True, slots=True)
class Rating:
    mu: float
    sigma: float
    rating: int
    change: int
    games: int


@dataclass(frozen=True, slots=True)
class Aftermath:
    """What a finished match did for one player's record on its server."""

    rating: Rating | None
    least: Mapping[str, int]
    """The lowest figure so far for each feat, this match included."""


@dataclass(frozen=True, kw_only=True)
class SavedMatch:
    id: int
    name: str
    game_name: str
    rules: int
    options: Options
    seed: bytes = field(repr=False)
    pace: Pace
    status: Status = Status.LOBBY
    guild_id: int | None
    origin_id: int
    channel_id: int
    wants_thread: bool = False
    lost_at: float | None = None
    invited_id: int | None = None
    pings: bool = True
    computers: int = 0
    level: str = "normal"
    rematch_of: int | None = None
    created_at: float
    turn_at: float
    stage: Stage = Stage.FRESH
    due_at: float | None = None
    voided: bool = False
    finish: int | None = None
    revision: int = 1
    seats: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class Post:
    """A message that shows part of a match."""

    audience: int
    name: str
    channel_id: int
    message_id: int
    shows: str
