"""A lobby and a match, as values."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from data.models import Aftermath, Pace, Seat, Source, Status, Uncounted
from engine.game import AnyGame, Options
from engine.log import RESIGN, Entry, Mover, Position
from host.errors import Advice, Refusal
from host.match.clock import DAY, MINUTE, Clock

LONG_TURNS = {Pace.RELAXED: DAY, Pace.SLOW: 3 * DAY}
LIVE_LOBBY_LASTS = 15 * MINUTE


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str
    locale: str | None = None
    seen_in: int | None = None
    """The server on which they go by this name; None in a DM."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """What is agreed before play."""

    game: AnyGame = field(repr=False)
    options: Options
    pace: Pace
    guild_id: int | None
    rated: bool = True
    computers: int = 0
    level: str = "normal"
    invited_id: int | None = None
    rematch_of: int | None = None
    bank: int | None = None
    """Each player's seconds for the whole match, as on a chess clock."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "options", self.game.with_defaults(self.options))

    @property
    def turn_seconds(self) -> int | None:
        return self.game.live_seconds if self.pace is Pace.LIVE else LONG_TURNS.get(self.pace)


@dataclass(frozen=True, slots=True)
class MatchResult:
    """Decided once, at the finish. Every screen and table reads it."""

    places: tuple[int, ...] | None
    """By seat, where 1 won. None if the match closed with no winner."""
    uncounted: Uncounted | None
    rated_seats: tuple[int, ...]
    given_up: bool
    """It was won by default, before anyone had a point."""
    finish: int
    """Counts matches in the order they finished."""
    finished_at: float

    @property
    def order(self) -> tuple[int, ...]:
        """The seats from first to last."""
        places = self.places or ()
        return tuple(sorted(range(len(places)), key=places.__getitem__))


@dataclass(frozen=True, kw_only=True)
class Gathering:
    """Some people, and the terms on which they play or mean to."""

    id: int
    name: str
    terms: Terms
    seats: tuple[Seat, ...]

    @property
    def game(self) -> AnyGame:
        return self.terms.game

    @property
    def guild_id(self) -> int | None:
        return self.terms.guild_id

    @property
    def people(self) -> tuple[int, ...]:
        """The seats in which a person started."""
        return tuple(n for n, seat in enumerate(self.seats) if seat.user_id is not None)

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def seat_for(self, user_id: int) -> int:
        """The user's seat, or a refusal that they can read."""
        if (seat := self.seat_of(user_id)) is None:
            raise Refusal("You are not playing in this match.", Advice.HOW_TO_START)
        return seat

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))


@dataclass(frozen=True, kw_only=True)
class Lobby(Gathering):
    """Seat 0 opened it. The match that it becomes keeps its id and name."""

    created_at: float
    opened_at: float
    """In play time."""
    uncounted: Uncounted | None = None
    """Why its match will not count, as far as that is known already."""
    status: Status = Status.LOBBY
    revision: int = 0

    @property
    def expires_at(self) -> float:
        return self.opened_at + LONG_TURNS.get(self.terms.pace, LIVE_LOBBY_LASTS)


@dataclass(frozen=True, kw_only=True)
class Match(Gathering):
    source: Source
    seed: bytes = field(repr=False)
    position: Position = field(repr=False)
    clock: Clock
    created_at: float
    seated_at: float
    ruled_out: Uncounted | None = None
    """Why it will not count, if that is known before the finish."""
    result: MatchResult | None = None
    aftermath: Mapping[int, Aftermath] = field(default_factory=dict)
    """By user, once the match has a result."""
    revision: int = 0

    @cached_property
    def running(self) -> bool:
        return not self.position.over

    @property
    def status(self) -> Status:
        return Status.RUNNING if self.running else Status.FINISHED

    @property
    def uncounted(self) -> Uncounted | None:
        return self.result.uncounted if self.result else self.ruled_out

    @property
    def opening(self) -> Position:
        return Position.opening(self.game, self.seed, len(self.seats), self.terms.options)

    @property
    def log(self) -> tuple[Entry, ...]:
        return self.position.log

    @property
    def turn(self) -> int:
        return self.position.state.turn

    @cached_property
    def present(self) -> tuple[int, ...]:
        """The seats that a person still plays."""
        return tuple(n for n in self.people if not self.position.departure(n))

    @cached_property
    def awaited(self) -> tuple[int, ...]:
        """The people whose move it is."""
        return tuple(seat for seat in self.position.waiting_for if seat in self.present)

    @property
    def computer_to_move(self) -> int | None:
        """Computers wait for every person, so that nobody is hurried by one."""
        return None if self.awaited or not self.running else self.position.waiting_for[0]

    @property
    def claimable(self) -> bool:
        """Whether a missed deadline is left to the waiting player, who may claim or give time."""
        timed = self.clock.allowed is not None
        return timed and not self.game.stand_in and self.source.allows.claims

    def has_moved(self, seat: int) -> bool:
        return any(e.seat == seat and e.by is Mover.PLAYER and e.move != RESIGN for e in self.log)

    def is_absent(self, seat: int) -> bool:
        """Whether a player who was seated without being asked has yet to move."""
        return self.source.allows.refereed and not self.has_moved(seat)

    def view(self, seat: int | None) -> Any:
        return self.position.state.view(seat)

    def play(self, seat: int, move: object, by: Mover = Mover.PLAYER) -> Self:
        return replace(self, position=self.position.play(seat, move, by))

    def after(self, entry: Entry) -> Self:
        return replace(self, position=self.position.after(entry))
