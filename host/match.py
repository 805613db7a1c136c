"""A match as the host knows it: what is saved, and the position that its log comes to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from data.models import Aftermath, Pace, SavedMatch, Seat, Status
from engine.game import AnyGame
from engine.log import Entry, Position
from host.errors import Refusal

RELAXED_SECONDS = 24 * 60 * 60


@dataclass(frozen=True, kw_only=True)
class Match(SavedMatch):
    game: AnyGame = field(repr=False)
    progress: Position | None = field(default=None, repr=False)
    """None until the match starts."""
    aftermath: Mapping[int, Aftermath] = field(default_factory=dict)
    """By user, once the match has a result."""

    @property
    def position(self) -> Position:
        if self.progress is None:
            raise Refusal("That match has not started.")
        return self.progress

    @property
    def opening(self) -> Position:
        return Position.opening(self.game, self.seed, len(self.seats), self.options)

    @property
    def log(self) -> tuple[Entry, ...]:
        return self.progress.log if self.progress else ()

    @property
    def turn(self) -> int:
        return self.progress.state.turn if self.progress else 0

    @property
    def running(self) -> bool:
        return self.status is Status.RUNNING

    @property
    def practice(self) -> bool:
        return self.pace is Pace.UNTIMED

    @property
    def people(self) -> tuple[int, ...]:
        """The seats in which a person started."""
        return tuple(n for n, seat in enumerate(self.seats) if seat.user_id is not None)

    @property
    def present(self) -> tuple[int, ...]:
        """The seats that a person still plays."""
        return tuple(n for n in self.people if not (self.progress and self.progress.departure(n)))

    @property
    def awaited(self) -> tuple[int, ...]:
        """The people whose move it is."""
        waiting = self.position.waiting_for if self.running else ()
        return tuple(seat for seat in waiting if seat in self.present)

    @property
    def computer_to_move(self) -> int | None:
        """Computers wait for every person, so that nobody is hurried by one."""
        return self.position.waiting_for[0] if self.running and not self.awaited else None

    @property
    def turn_seconds(self) -> int:
        return self.game.live_seconds if self.pace is Pace.LIVE else RELAXED_SECONDS

    @property
    def deadline(self) -> float | None:
        return self.turn_at + self.turn_seconds if self.running and not self.practice else None

    def view(self, seat: int | None) -> Any:
        return self.position.state.view(seat)

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def seat_for(self, user_id: int) -> int:
        """The user's seat, or a refusal that they can read."""
        if (seat := self.seat_of(user_id)) is None:
            raise Refusal("You are not playing in this match. `/help` shows how to start your own.")
        return seat

    def with_seat(self, number: int, **changes: Any) -> Self:
        seats: list[Seat] = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return replace(self, seats=tuple(seats))

    def after(self, entry: Entry) -> Self:
        return replace(self, progress=self.position.after(entry))
