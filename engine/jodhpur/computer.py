"""The computer driver. It needs no search: the cards are a coin toss, and the road is short."""

from random import Random

from engine.jodhpur.cards import Booster, Lane
from engine.jodhpur.events import POINTS_FOR_THE_CRY
from engine.jodhpur.moves import Boost, Drive, Guess, Move, Pick
from engine.jodhpur.road import FINISH, Road
from engine.jodhpur.routes import boosts, drives, follow
from engine.jodhpur.views import Phase, RaceView

_WORTH = {Booster.QUEEN: 2, Booster.KING: 1, Booster.FAN: 1}
"""The spaces that each booster gains on an open road."""
_COST_OF_A_BLOCKER = 0.6  # under a point, since it often drives off by itself
_COST_OF_A_BREAKDOWN = 1.1  # over a point, so that a one-point booster is spent on it


def choose_move(view: RaceView, level: str, rng: Random, budget: float = 0) -> Move:
    """A move for the view's seat. `easy` stands in for the absent, so it spends no booster."""
    seat = view.seat
    if seat is None or seat not in view.waiting_for:
        raise ValueError("the view must belong to a seat that is to move")
    if view.phase is Phase.PICKING:
        lanes = rng.sample(list(Lane), len(Lane))
        return Pick(min(lanes, key=lambda lane: len(view.road.queue(lane, 0))))
    if view.phase is Phase.DRIVING:
        return ranked_drives(view, seat)[0]
    boost = None if level == "easy" else _boost(view, seat)
    # Counting cards tells nothing: either lane is as likely to hold any card that is left.
    return boost or Guess(rng.choice(list(Lane)))


def ranked_drives(view: RaceView, seat: int) -> list[Drive]:
    """The driver's routes, the one that gains most first."""
    routes = drives(view.road, seat, view.to_spend(seat))
    return [routes[road] for road in sorted(routes, key=lambda road: -_progress(road, seat))]


def _boost(view: RaceView, seat: int) -> Boost | None:
    """Spend a booster when it gains more than usual, or when this flip may be the last."""
    here = _progress(view.road, seat)
    gains = {
        boost: _progress(follow(view.road, seat, steps), seat) - here
        for boost, steps in boosts(view.road, seat, view.boosters[seat]).items()
    }
    bargains = {boost: gain - _WORTH[boost.booster] for boost, gain in gains.items() if gain > 0}
    best = max(bargains, key=bargains.__getitem__, default=None)
    closing = any(_reach(view, driver) >= FINISH for driver in view.seats)
    return best if best and (closing or round(bargains[best], 3) > 0) else None


def _reach(view: RaceView, seat: int) -> int:
    """About the furthest that a driver could be after the coming flip."""
    held = sum(_WORTH[booster] for booster in view.boosters[seat])
    return view.road[seat].space + held + POINTS_FOR_THE_CRY


def _progress(road: Road, seat: int) -> float:
    own = road[seat]
    in_front = road.queue(own.lane, own.space)[: own.ahead]
    delay = 1 if any(other.broken for other in in_front) else _COST_OF_A_BLOCKER * own.ahead
    return own.space - delay - _COST_OF_A_BREAKDOWN * own.broken
