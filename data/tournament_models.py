"""A tournament, as values."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from data.models import Pace
from engine.game import Options


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"
    """It never began."""

    @property
    def open(self) -> bool:
        return self in (Stage.SIGN_UP, Stage.RUNNING)


class Presence(StrEnum):
    IN = "in"
    LEFT = "left"
    DROPPED = "dropped"
    """For not turning up."""
    REMOVED = "removed"
    """By an organiser, and for good."""


class Settlement(StrEnum):
    """How a pairing was settled."""

    PLAYED = "played"
    FORFEIT = "forfeit"
    BYE = "bye"
    VOID = "void"
    CORRECTED = "corrected"


@dataclass(frozen=True, slots=True)
class Entrant:
    number: int
    """Stands for them in pairings and controls, so that an erasure changes neither."""
    user_id: int
    """Negative for someone who erased their data."""
    name: str
    presence: Presence = Presence.IN
    dropped_in: int = 0
    """The last round that they did not turn up to."""
    trophy: bool = False

    @property
    def erased(self) -> bool:
        return self.user_id < 0


@dataclass(frozen=True, slots=True)
class Pairing:
    number: int
    """Counts from 0 through all the rounds."""
    round: int
    first: int
    """The entrant who starts."""
    second: int | None
    """None for a bye."""
    match_id: int | None = None
    playing: bool = False
    """That match is running."""
    decision: Settlement | None = None
    winner: int | None = None
    margin: int = 0
    """The winner's."""

    @property
    def players(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    def opponent(self, entrant: int) -> int | None:
        return self.second if entrant == self.first else self.first


@dataclass(frozen=True, kw_only=True)
class TournamentSummary:
    """A tournament without its players, which is enough for a list."""

    id: int = 0
    guild_id: int
    channel_id: int
    language: str | None = None
    name: str
    game_name: str
    options: Options = field(default_factory=dict)
    pace: Pace
    round_seconds: int
    rounds: int | None = None
    """None until the field decides it."""
    starts_at: float | None = None
    """In Unix time. None waits for an organiser."""
    stage: Stage = Stage.SIGN_UP
    round: int = 0
    ends_at: float = 0
    """When the round ends, or a sign-up with no start lapses, in play time."""
    warned: bool = False
    revision: int = 0


@dataclass(frozen=True, kw_only=True)
class Tournament(TournamentSummary):
    entrants: tuple[Entrant, ...] = ()
    pairings: tuple[Pairing, ...] = ()

    @cached_property
    def by_number(self) -> dict[int, Entrant]:
        return {entrant.number: entrant for entrant in self.entrants}

    @property
    def active(self) -> list[Entrant]:
        """Those whom the next round would pair."""
        return [entrant for entrant in self.entrants if entrant.presence is Presence.IN]

    @property
    def current(self) -> list[Pairing]:
        """This round's pairings."""
        return [pairing for pairing in self.pairings if pairing.round == self.round]

    def entrant(self, user_id: int) -> Entrant | None:
        return next((each for each in self.entrants if each.user_id == user_id), None)

    def pairing_in(self, match_id: int) -> Pairing | None:
        return next((each for each in self.pairings if each.match_id == match_id), None)

    def pairing_of(self, user_id: int) -> Pairing | None:
        """In this round."""
        entrant = self.entrant(user_id)
        return next((p for p in self.current if entrant and entrant.number in p.players), None)
