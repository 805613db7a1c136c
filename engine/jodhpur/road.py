"""The two lanes, the queues on their spaces, and what a single step does."""

from dataclasses import dataclass, replace

from engine.errors import IllegalMove, phrase
from engine.jodhpur.cards import Lane
from engine.jodhpur.moves import Step

FINISH = 21


@dataclass(frozen=True, slots=True)
class Rickshaw:
    seat: int
    lane: Lane
    space: int = 0
    ahead: int = 0
    """How many are in front of it in its queue. It is blocked unless this is 0."""
    broken: bool = False


@dataclass(frozen=True, slots=True)
class Road:
    rickshaws: tuple[Rickshaw, ...] = ()
    """In the order in which they reached their present spaces."""

    def __getitem__(self, seat: int) -> Rickshaw:
        return next(rickshaw for rickshaw in self.rickshaws if rickshaw.seat == seat)

    @property
    def order(self) -> tuple[int, ...]:
        """Race order: by space, then place in the queue, then who reached the space first."""
        ranked = sorted(self.rickshaws, key=lambda rickshaw: (-rickshaw.space, rickshaw.ahead))
        return tuple(rickshaw.seat for rickshaw in ranked)

    @property
    def finished(self) -> bool:
        return any(rickshaw.space == FINISH for rickshaw in self.rickshaws)

    def space_of(self, seat: int) -> int:
        """Whoever has yet to pick a lane is at the start too."""
        return self[seat].space if seat in self.order else 0

    def queue(self, lane: Lane, space: int) -> list[Rickshaw]:
        """Who stands on a space of a lane, front first."""
        here = (each for each in self.rickshaws if (each.lane, each.space) == (lane, space))
        return sorted(here, key=lambda rickshaw: rickshaw.ahead)

    def blocker(self, seat: int) -> Rickshaw | None:
        """The rickshaw directly ahead in the queue."""
        own = self[seat]
        return self.queue(own.lane, own.space)[own.ahead - 1] if own.ahead else None

    def enter(self, seat: int, lane: Lane) -> "Road":
        return Road((*self.rickshaws, Rickshaw(seat, lane, ahead=len(self.queue(lane, 0)))))

    def break_down(self, seat: int) -> "Road":
        return self._with(replace(self[seat], broken=True))

    def allows(self, seat: int, step: Step) -> bool:
        return self._objection(seat, step) is None

    def step(self, seat: int, step: Step) -> "Road":
        """The road one step later, or `IllegalMove` naming the rule."""
        if objection := self._objection(seat, step):
            raise IllegalMove(objection)
        own = self[seat]
        match step:
            case Step.REPAIR:
                return self._with(replace(own, broken=False))
            case Step.OVERTAKE:
                passed = self.queue(own.lane, own.space)[own.ahead - 1]
                passer = replace(own, ahead=passed.ahead)
                return self._with(passer, replace(passed, ahead=own.ahead))
            case Step.CHANGE:
                return self._requeue(own, own.lane.other, own.space)
            case Step.FORWARD:
                moved = self._requeue(own, own.lane, own.space + 1)
                return Road(tuple(sorted(moved.rickshaws, key=lambda each: each.seat == seat)))

    def _objection(self, seat: int, step: Step) -> str | None:
        if self.finished:
            return phrase("The race ends at the finish. Choose a route that stops there.")
        if self[seat].broken:
            return None if step is Step.REPAIR else phrase("You have broken down, so repair first.")
        blocker = self.blocker(seat)
        match step:
            case Step.REPAIR:
                return phrase("Your rickshaw needs no repair. Drive on.")
            case Step.FORWARD if blocker:
                return phrase("You cannot go forward while blocked. Overtake or change lane first.")
            case Step.OVERTAKE if blocker is None:
                return phrase(
                    "Nobody is ahead of you in the queue to overtake. Go forward instead."
                )
            case Step.OVERTAKE if blocker and blocker.broken:
                return phrase("A broken-down rickshaw cannot be passed in its lane. Change lane.")
        return None

    def _requeue(self, own: Rickshaw, lane: Lane, space: int) -> "Road":
        """Leave one queue, which closes up, for the back of another."""
        behind = self.queue(own.lane, own.space)[own.ahead + 1 :]
        return self._with(
            replace(own, lane=lane, space=space, ahead=len(self.queue(lane, space))),
            *(replace(rickshaw, ahead=rickshaw.ahead - 1) for rickshaw in behind),
        )

    def _with(self, *changed: Rickshaw) -> "Road":
        by_seat = {rickshaw.seat: rickshaw for rickshaw in changed}
        return Road(tuple(by_seat.get(each.seat, each) for each in self.rickshaws))
