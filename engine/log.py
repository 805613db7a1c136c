"""A match's log, and the position that it adds up to in any game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from engine.game import AnyGame, AnyState, IllegalMove, Options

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
    turn: int
    timed_out: bool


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
        return cls(game, game.start(seed, seats, options), misses=(0,) * seats)

    @property
    def over(self) -> bool:
        return self.closed or self.state.outcome is not None

    @property
    def waiting_for(self) -> tuple[int, ...]:
        return () if self.closed else self.state.waiting_for

    def departure(self, seat: int) -> Departure | None:
        return next((gone for gone in self.departures if gone.seat == seat), None)

    def after(self, entry: Entry) -> Self:
        """The position one entry later, or a `MoveError`."""
        if self.over:
            raise IllegalMove("The match is already over.")
        log = (*self.log, entry)
        if entry.move == CLOSE:
            return replace(self, log=log, closed=True)
        seat = entry.seat
        if seat is None or not 0 <= seat < len(self.misses):
            raise IllegalMove(f"This match has no seat {seat}.")
        if entry.move in (RESIGN, TIMEOUT):
            if self.departure(seat):
                raise IllegalMove("That player has already left the match.")
            gone = Departure(seat, self.state.turn, timed_out=entry.move == TIMEOUT)
            state = self.state.leave(seat)
            return replace(self, log=log, state=state, departures=(*self.departures, gone))
        state = self.state.play(seat, self.game.parse(entry.move))
        misses = list(self.misses)
        if entry.by is Mover.PLAYER:
            misses[seat] = 0
        elif entry.by is Mover.CLOCK and (state.turn, state.waiting_for) != self._decision:
            misses[seat] += 1
        return replace(self, log=log, state=state, misses=tuple(misses))

    def replay(self, entries: Iterable[Entry]) -> Self:
        position = self
        for entry in entries:
            position = position.after(entry)
        return position

    @property
    def _decision(self) -> tuple[int, tuple[int, ...]]:
        """Unchanged by a side move, such as a booster, which is therefore no second miss."""
        return self.state.turn, self.state.waiting_for
