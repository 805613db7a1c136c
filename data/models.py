"""What the store holds, as values."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from typing import Any, Self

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
    SLOW = "slow"
    UNTIMED = "untimed"


class Source(StrEnum):
    """What seated a match."""

    LOBBY = "lobby"
    PRACTICE = "practice"
    TOURNAMENT = "tournament"
    DAILY = "daily"

    @property
    def allows(self) -> "Allows":
        return _ALLOWS[self]


@dataclass(frozen=True, slots=True, kw_only=True)
class Allows:
    """All that differs by a match's source. The defaults are a match between friends."""

    standings: bool = True
    """Its result may count on the server's leaderboards."""
    hints: bool = False
    claims: bool = True
    """A missed deadline is left to the waiting player. If not, it loses at once."""
    spectators: bool = True
    """If not, others play the same deal, so it is secret until its day is over."""
    rematch: bool = True
    refereed: bool = False
    """An event seats it without asking its players, and scores it whatever the standings do."""


_ALLOWS = {
    Source.LOBBY: Allows(),
    Source.PRACTICE: Allows(standings=False, hints=True),
    Source.TOURNAMENT: Allows(claims=False, refereed=True),
    Source.DAILY: Allows(standings=False, spectators=False, rematch=False),
}


class Alert(IntEnum):
    """What a player can be notified of, in the order in which a turn comes to them."""

    NONE = 0
    NUDGE = 1
    REMINDER = 3
    CLAIM = 4
    END = 5


class Uncounted(StrEnum):
    """Why a match is in no standings."""

    PRACTICE = "practice"
    NO_RIVAL = "no rival"
    UNRATED = "unrated"
    TOO_MANY = "too many"
    TOO_MANY_GIVEN_UP = "too many given up"
    EARLY = "early"
    CLOSED = "closed"
    VOIDED = "voided"
    RESTORED = "restored"


@dataclass(frozen=True, slots=True)
class Preferences:
    dms: bool = True
    nudges: bool = True
    routine: bool = True
    """Whether moves with no real choice are made for the player."""
    text_board: bool = False
    game_switches: tuple[str, ...] = ()
    """The names of those that are on, of the switches that only some game knows."""
    language: str | None = None
    """The one that the player chose."""
    locale: str | None = None
    """The one that their app last reported."""

    @property
    def reads(self) -> str | None:
        return self.language or self.locale

    def is_on(self, switch: str) -> bool:
        return bool(getattr(self, switch, switch in self.game_switches))

    def switched(self, switch: str, *, on: bool) -> Self:
        others = tuple(name for name in self.game_switches if name != switch)
        change: dict[str, Any] = {"game_switches": (*others, switch) if on else others}
        return replace(self, **({switch: on} if hasattr(self, switch) else change))


@dataclass(frozen=True, slots=True)
class Seat:
    user_id: int | None
    """None for a computer; negative for someone who erased their data."""
    name: str
    alias: str | None = None
    """A name that the player chose for this match."""
    last_alert: Alert = Alert.NONE
    """The last alert that fell to this player this turn, so that none comes twice."""
    pending_alert: Alert = Alert.NONE
    """The alert that is waiting for this player's answer, if any."""
    preferences: Preferences = field(default_factory=Preferences)

    @property
    def reachable_id(self) -> int | None:
        """The user in this seat, if there is one."""
        return self.user_id if self.user_id and self.user_id > 0 else None

    @property
    def erased(self) -> bool:
        return (self.user_id or 0) < 0


@dataclass(frozen=True, slots=True)
class Rating:
    mu: float
    sigma: float
    rating: int
    change: int
    games: int


@dataclass(frozen=True, slots=True)
class Climb:
    """Where a match left a player on the all-time leaderboard."""

    total: int
    """Of points, or of wins in a game that has none."""
    rank: int
    gained: int


@dataclass(frozen=True, slots=True)
class Aftermath:
    """What a finished match did for one player's record on its server."""

    rating: Rating | None
    least: Mapping[str, int]
    """The lowest figure so far for each feat, this match included."""
    wins_over_rival: int | None = None
    """Counted matches so far in which they placed above the one other person in this one."""
    climb: Climb | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchRow:
    """A lobby or a match as its table holds it. schema.sql explains the columns."""

    id: int
    name: str
    revision: int
    status: Status
    created_at: float
    seats: tuple[Seat, ...]

    game_name: str
    rules: int
    options: Options
    pace: Pace
    guild_id: int | None
    rated: bool
    computers: int
    level: str
    invited_id: int | None
    rematch_of: int | None

    source: Source = Source.LOBBY
    seed: bytes = field(default=b"", repr=False)
    seated_at: float | None = None
    awaited: tuple[int, ...] = ()
    gone: tuple[int, ...] = ()

    turn_at: float
    extra: float = 0
    held_at: float | None = None
    restored: bool = False
    overdue: bool = False
    used: tuple[float, ...] | None = None
    bank: int | None = None

    uncounted: Uncounted | None
    finish: int | None = None
    finished_at: float | None = None
    places: tuple[int, ...] | None = None
    rated_seats: tuple[int, ...] | None = None
    given_up: bool = False


@dataclass(frozen=True, slots=True)
class Address:
    """Where a match is shown, and what is refused there."""

    origin_id: int
    """The channel that it was opened in."""
    channel_id: int
    """The channel that its table is in."""
    language: str | None = None
    public: bool = True
    """Whether it has a table. If not, its players see it in their hands alone."""
    pings: bool = True
    """Whether its lobby may notify whoever is invited."""
    wants_thread: bool = False
    lost_at: float | None = None
    closed_dms: tuple[int, ...] = ()
    text_only: tuple[int, ...] = ()
    """The audiences that refuse pictures."""
    settled: bool = False
    """Its end has been shown, so its messages are only ever edited."""
    role_id: int | None = None
    """The role that its lobby mentions."""


@dataclass(frozen=True, slots=True)
class Post:
    """A message that shows part of a match."""

    audience: int
    name: str
    channel_id: int
    message_id: int
    shows: str
