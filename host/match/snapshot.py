"""What may be shown of a match. Nothing here holds a seed, a state or a log."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any, Generic, TypeVar

from data.columns import picked
from data.models import Aftermath, Source, Status, Uncounted
from engine.log import Departure, Position
from engine.shuffle import seed_hash
from host.match.clock import Clock
from host.match.values import Gathering, Match, MatchResult

ViewT = TypeVar("ViewT")

OnCalendar = Callable[[float], float]


@dataclass(frozen=True, kw_only=True)
class Summary(Gathering):
    """Enough for a line in a list, and read without replaying anything."""

    status: Status
    source: Source
    awaited: tuple[int, ...]
    present: tuple[int, ...]
    deadline: float | None
    """In Unix time: that of the turn, or a lobby's expiry. None while no clock runs."""
    restored: bool
    overdue: bool
    finished_at: float | None
    uncounted: Uncounted | None

    @property
    def running(self) -> bool:
        return self.status is Status.RUNNING

    @property
    def begun(self) -> bool:
        return self.status in (Status.RUNNING, Status.FINISHED)

    @property
    def practice(self) -> bool:
        return self.source is Source.PRACTICE

    def awaits(self, user_id: int) -> bool:
        """Whether it is this user's move."""
        return self.running and self.seat_of(user_id) in self.awaited


@dataclass(frozen=True, kw_only=True)
class Snapshot(Summary, Generic[ViewT]):
    """A match as one viewer may know it."""

    seat: int | None
    """The viewer's; None for a spectator."""
    view: ViewT
    public: ViewT
    """A spectator's view, whoever the viewer is."""
    turn: int
    seed_hash: str
    departures: tuple[Departure, ...]
    misses: tuple[int, ...]
    clock: Clock
    claimable: bool
    result: MatchResult | None
    aftermath: Mapping[int, Aftermath]
    text_board: bool = False
    """The viewer wants no pictures, or cannot be sent any."""
    another_waits: bool = False
    """It is the viewer's move in some other match."""

    def departure(self, seat: int) -> Departure | None:
        return next((gone for gone in self.departures if gone.seat == seat), None)


def deadline_of(clock: Clock, on_calendar: OnCalendar) -> float | None:
    return None if clock.deadline is None or clock.held else on_calendar(clock.deadline)


def snapshot(match: Match, seat: int | None, on_calendar: OnCalendar) -> Snapshot[Any]:
    public = match.view(None)
    return Snapshot(
        **picked(match, ("id", "name", "terms", "seats", "status", "source", "awaited", "present")),
        **picked(match, ("uncounted", "turn", "clock", "claimable", "result", "aftermath")),
        **picked(match.position, ("departures", "misses")),
        deadline=deadline_of(match.clock, on_calendar) if match.running else None,
        restored=match.clock.restored,
        overdue=match.running and match.clock.overdue,
        finished_at=match.result.finished_at if match.result else None,
        seat=seat,
        view=public if seat is None else match.view(seat),
        public=public,
        seed_hash=seed_hash(match.seed),
        text_board=seat is not None and match.seats[seat].preferences.text_board,
    )


def frames(match: Match) -> Iterator[Snapshot[Any]]:
    """A finished match with every card face up: its opening, each new turn, each departure."""
    if match.running:
        raise ValueError("a running match keeps its secrets")
    positions = list(accumulate(match.log, Position.after, initial=match.opening))
    yield _frame(match, positions[0])
    for before, after in pairwise(positions):
        moved_on = (after.state.turn, after.departures) != (before.state.turn, before.departures)
        if after.over or moved_on:
            yield _frame(match, after)


def _frame(match: Match, position: Position) -> Snapshot[Any]:
    then = replace(match, position=position, result=match.result if position.over else None)
    seen = snapshot(then, None, float)
    return replace(seen, view=position.state.reveal(), deadline=None, overdue=False)
