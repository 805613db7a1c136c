"""Where a driver can get to, with a flip's points or with a booster."""

from collections.abc import Iterable

from engine.errors import AmbiguousMove, IllegalMove, Series
from engine.jodhpur.cards import Booster
from engine.jodhpur.moves import Boost, Drive, Step
from engine.jodhpur.road import FINISH, Road

QUEEN_POINTS = 2


def follow(road: Road, seat: int, steps: Iterable[Step]) -> Road:
    for step in steps:
        road = road.step(seat, step)
    return road


def drives(road: Road, seat: int, points: int) -> dict[Road, Drive]:
    """The shortest route to each distinct result, staying put included."""
    found = {road: Drive()}
    for _ in range(points):
        for reached, drive in list(found.items()):
            for step in Step:
                if reached.allows(seat, step):
                    found.setdefault(reached.step(seat, step), Drive((*drive.steps, step)))
    return found


def listed_drive(road: Road, seat: int, points: int, drive: Drive) -> Drive:
    """The listed route that ends where this one does, or `IllegalMove` naming the rule."""
    if len(drive.steps) > points:
        raise IllegalMove(
            "Each step costs a point, and you have {points}. Take a shorter route.", points=points
        )
    return drives(road, seat, points)[follow(road, seat, drive.steps)]


def clear_drive(road: Road, seat: int, points: int) -> Drive | None:
    """Straight on with every point, after any repair; None if someone is in the way."""
    repair = (Step.REPAIR,) if road[seat].broken else ()
    to_the_finish = repair + (Step.FORWARD,) * (FINISH - road[seat].space)
    drive = Drive(to_the_finish[:points])
    return drive if drive in drives(road, seat, points).values() else None


def boosts(road: Road, seat: int, held: Iterable[Booster]) -> dict[Boost, tuple[Step, ...]]:
    """Each way to play the boosters held, with the steps that it takes."""
    found: dict[Boost, tuple[Step, ...]] = {}
    for booster in held:
        if booster is Booster.FAN:
            found |= {Boost(booster, step): (step,) for step in Step if road.allows(seat, step)}
        elif steps := _charge(road, seat, booster):
            found[Boost(booster)] = steps
    return found


def boost_steps(road: Road, seat: int, boost: Boost) -> tuple[Step, ...]:
    """The steps that a booster tries to take, or a `MoveError` if it has none."""
    if boost.booster is Booster.FAN:
        if boost.step is None:
            open_steps = tuple(step for step in Step if road.allows(seat, step))
            raise AmbiguousMove(
                "The Mega Fan buys one step. Say which: {steps}.",
                steps=Series(open_steps, either=True),
            )
        return (boost.step,)
    if boost.step is not None:
        raise IllegalMove("The Queen and the King find their own way. Play them without a step.")
    if steps := _charge(road, seat, boost.booster):
        return steps
    raise IllegalMove(
        "Not even a booster passes a broken-down rickshaw. Keep it until you have changed lane."
    )


def _charge(road: Road, seat: int, booster: Booster) -> tuple[Step, ...]:
    """The Queen or King: overtake while blocked, else go forward, for as long as it lasts."""
    if road[seat].broken:
        return (Step.REPAIR,)
    points = QUEEN_POINTS if booster is Booster.QUEEN else road[seat].ahead + 1
    steps: list[Step] = []
    for _ in range(points):
        step = Step.OVERTAKE if road[seat].ahead else Step.FORWARD
        if not road.allows(seat, step):
            break
        road = road.step(seat, step)
        steps.append(step)
    return tuple(steps)
