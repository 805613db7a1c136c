"""A race as one driver, or a spectator, may know it: no face-down card, no rival's guess."""

from dataclasses import dataclass
from enum import StrEnum

from engine.jodhpur.cards import Booster, Flip, Lane
from engine.jodhpur.events import Event, Flipped, Moved
from engine.jodhpur.moves import Guess, Move, Pick, Step
from engine.jodhpur.road import Road
from engine.jodhpur.routes import boosts, drives


class Phase(StrEnum):
    PICKING = "picking"
    GUESSING = "guessing"
    DRIVING = "driving"
    OVER = "over"


@dataclass(frozen=True, slots=True, kw_only=True)
class RaceView:
    seat: int | None
    specials: bool
    phase: Phase
    waiting_for: tuple[int, ...]
    road: Road
    crowd: tuple[Flip, Flip]
    boosters: tuple[tuple[Booster, ...], ...]
    """What each seat has left."""
    guesses: tuple[Lane | None, ...]
    """The guesses for the coming flip, as far as this viewer knows them."""
    flips: int
    """Flips so far, the crowd's apart."""
    last: Flipped | None
    events: tuple[Event, ...]
    """The last flip, the boosters played just before it, and everything since."""

    @property
    def seats(self) -> range:
        return range(len(self.boosters))

    def to_spend(self, seat: int) -> int:
        """The points of the driver whose turn it is to drive; 0 for anyone else."""
        driving = self.phase is Phase.DRIVING and seat in self.waiting_for
        return self.last.earnings[seat].points if driving and self.last else 0

    def moves_of(self, seat: int) -> list[Moved]:
        return [each for each in self.events if isinstance(each, Moved) and each.seat == seat]

    def steps_taken(self, seat: int) -> list[Step]:
        """Around the last flip, whether bought with points, boosted or given by a Joker."""
        return [step for move in self.moves_of(seat) for step in move.steps]

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        """A seat's choices, which rest on public facts alone."""
        waited_for = seat in self.waiting_for
        match self.phase:
            case Phase.PICKING if waited_for:
                return tuple(map(Pick, Lane))
            case Phase.GUESSING:
                guesses = map(Guess, Lane) if waited_for else ()
                return (*guesses, *boosts(self.road, seat, self.boosters[seat]))
            case Phase.DRIVING if waited_for:
                return tuple(drives(self.road, seat, self.to_spend(seat)).values())
        return ()
