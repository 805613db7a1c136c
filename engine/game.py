"""The one protocol through which every game is hosted, stored and replayed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Protocol, Self, TypeVar

MoveT = TypeVar("MoveT")
ViewT = TypeVar("ViewT")
ViewT_co = TypeVar("ViewT_co", covariant=True)

Options = Mapping[str, str | bool]


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a finished game came out."""

    places: tuple[int, ...]
    """Each seat's place; 1 is the winner."""
    feats: tuple[Mapping[str, int], ...]
    """Each seat's figures that are worth keeping as personal bests."""
    totals: tuple[int, ...] = ()
    """Each seat's score over all that was played, in a game that has one: Jaipur's rupees."""


class State(Protocol[MoveT, ViewT_co]):
    """An immutable position, secrets included. `str(move)` is a move's notation."""

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that must move before the game can go on; none once it is over."""

    @property
    def turn(self) -> int:
        """Rises with each new decision. Simultaneous moves share a turn, and so a deadline."""

    @property
    def points(self) -> tuple[int, ...]:
        """What each seat has earned for good, however the game ends: Jaipur's seals."""

    @property
    def under_way(self) -> bool:
        """Whether enough has been played for giving up to count."""

    @property
    def outcome(self) -> Outcome | None: ...

    def legal_moves(self, seat: int) -> Sequence[MoveT]:
        """Exactly the moves that `play` accepts from this seat."""

    def routine_move(self, seat: int) -> MoveT | None:
        """A move so plain that it may be made for a player who allows that."""

    def play(self, seat: int, move: MoveT) -> Self:
        """The next position, or `IllegalMove` naming the rule."""

    def leave(self, seat: int) -> Self:
        """The position once a player gives up. If the game goes on, a computer has the seat."""

    def view(self, seat: int | None) -> ViewT_co:
        """All that a seat, or a spectator, may know, and nothing else."""

    def reveal(self) -> ViewT_co:
        """The view with every card face up, for replays."""


@dataclass(frozen=True, slots=True)
class StandIn:
    """The computer that moves for a late player."""

    level: str
    misses_allowed: int
    """After this many deadlines in a row it takes the seat."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Game(Generic[MoveT, ViewT]):
    """A game's rules, and what a host must know to run them."""

    name: str
    rules_version: int
    """Stored with each match, so that a log is never replayed under other rules."""
    seats: range
    options: Mapping[str, tuple[str | bool, ...]]
    """The values that each option may take, the default first."""
    start: Callable[[bytes, int, Options], State[MoveT, ViewT]]
    """The opening position for a seed, a number of seats and a value for every option."""
    read: Callable[[str], MoveT]
    """A move from its exact notation. Typed text has readers of its own."""
    choose: Callable[[ViewT, str, Random, float], MoveT]
    """A computer's move, given its seat's view, a level, chance and a budget in seconds."""
    think_seconds: float
    """The most a computer may think. With none it is quick enough to move on the spot."""
    live_seconds: int
    """A turn's time at the live pace."""
    stand_in: StandIn | None = None
    """Without one, the others may claim the win from a late player."""
    leavers_by_order: bool = True
    """Of those who left, the first to go is last. If not, they place as the computer finished."""
    earlier: tuple["Game[MoveT, ViewT]", ...] = ()
    """The game under each earlier version of its rules, for the logs that were made under it."""

    def version(self, rules_version: int) -> "Game[MoveT, ViewT]":
        for game in (self, *self.earlier):
            if game.rules_version == rules_version:
                return game
        raise LookupError(f"version {rules_version} of {self.name}'s rules is unknown")

    def with_defaults(self, chosen: Options) -> Options:
        """A value for every option, so that a match from before an option still reads."""
        return {name: values[0] for name, values in self.options.items()} | dict(chosen)


AnyGame = Game[Any, Any]
AnyState = State[Any, Any]
