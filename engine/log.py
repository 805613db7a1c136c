"""A match's log, and the position that it adds up to in any game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce
from math import inf
from typing import Self

from engine.errors import IllegalMove
from engine.game import AnyGame, AnyState, Options

RESIGN = "resign"
TIMEOUT = "timeout"
CLOSE = "close"


class Mover(StrEnum):
    PLAYER = "player"
    ROUTINE = "routine"  # made for a player who had no real choice
    CLOCK = "clock"  # made for a player who missed the deadline
    COMPUTER = "computer"


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of the log: a move in notation, or `RESIGN`, `TIMEOUT` or `CLOSE`."""

    seat: int | None
    move: str
    by: Mover = Mover.PLAYER


@dataclass(frozen=True, slots=True)
class Departure:
    seat: int
    timed_out: bool
    early: bool
    """The game was not yet under way."""
    scoreless: bool
    """Nobody had earned a point yet."""
    lasted: int
    """More for a later departure, and the same for those whom one deadline took."""


@dataclass(frozen=True, slots=True)
class Position:
    """A game's state, and what the log says about the people playing it."""

    game: AnyGame
    state: AnyState
    misses: tuple[int, ...]
    """Deadlines that each seat has missed in a row."""
    log: tuple[Entry, ...] = ()
    departures: tuple[Departure, ...] = ()
    closed: bool = False
    """Stopped with no winner."""

    @classmethod
    def opening(cls, game: AnyGame, seed: bytes, seats: int, options: Options) -> Self:
        return cls(game, game.start(seed, seats, game.with_defaults(options)), (0,) * seats)

    @property
    def over(self) -> bool:
        return self.closed or self.state.outcome is not None

    @property
    def waiting_for(self) -> tuple[int, ...]:
        return () if self.closed else self.state.waiting_for

    def departure(self, seat: int) -> Departure | None:
        return next((gone for gone in self.departures if gone.seat == seat), None)

    @property
    def places(self) -> tuple[int, ...] | None:
        """Whoever left places behind all who stayed, however well a computer did for them."""
        if (outcome := self.state.outcome) is None:
            return None
        by_order = self.game.leavers_by_order
        lasted = {gone.seat: gone.lasted if by_order else 0 for gone in self.departures}
        ranks = [(-lasted.get(seat, inf), place) for seat, place in enumerate(outcome.places)]
        return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)

    def play(self, seat: int, move: object, by: Mover = Mover.PLAYER) -> Self:
        """The position one move later, or a `MoveError`."""
        state = self._going(seat).play(seat, move)
        misses = list(self.misses)
        # A side move, such as a booster, leaves the same decision open, so it is no second miss.
        decided = (state.turn, state.waiting_for) != (self.state.turn, self.state.waiting_for)
        if by is Mover.PLAYER:
            misses[seat] = 0
        elif by is Mover.CLOCK and decided:
            misses[seat] += 1
        log = (*self.log, Entry(seat, str(move), by))
        return replace(self, log=log, state=state, misses=tuple(misses))

    def after(self, entry: Entry) -> Self:
        """The position one line of a log later, or a `MoveError`."""
        seat, log = entry.seat, (*self.log, entry)
        if entry.move == CLOSE:
            self._going(0)
            return replace(self, log=log, closed=True)
        if seat is None:
            raise IllegalMove("This match has no seat {seat}.", seat=seat)
        if entry.move not in (RESIGN, TIMEOUT):
            return self.play(seat, self.game.read(entry.move), entry.by)
        state = self._going(seat)
        if self.departure(seat):
            raise IllegalMove("That player has already left the match.")
        timed_out = entry.move == TIMEOUT
        lasted = 2 * sum(each.by is not Mover.CLOCK for each in log) + timed_out
        gone = Departure(seat, timed_out, not state.under_way, not any(state.points), lasted)
        return replace(self, log=log, state=state.leave(seat), departures=(*self.departures, gone))

    def replay(self, entries: Iterable[Entry]) -> Self:
        return reduce(lambda position, entry: position.after(entry), entries, self)

    def _going(self, seat: int) -> AnyState:
        if self.over:
            raise IllegalMove("The match is already over.")
        if not 0 <= seat < len(self.misses):
            raise IllegalMove("This match has no seat {seat}.", seat=seat)
        return self.state
