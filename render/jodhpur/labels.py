"""Buttons that say what a booster or a route does, to someone who has not read the rules."""

from collections.abc import Sequence

from engine.jodhpur.cards import Booster
from engine.jodhpur.computer import ranked_drives
from engine.jodhpur.moves import Boost, Move, Step
from engine.jodhpur.routes import boosts, follow
from engine.jodhpur.views import Phase, RaceView
from engine.words import LONGEST_TEXT, normalised
from render.jodhpur.names import move_label, route
from render.language import phrase, tr

_POWERS = {
    Booster.QUEEN: phrase("2 free steps"),
    Booster.KING: phrase("jump the queue, forward 1"),
}


def booster_labels(view: RaceView, seats: Sequence[int]) -> dict[Move, str]:
    """For all that these drivers can play: its very steps, unless they depend on who presses."""
    routes: dict[Boost, set[tuple[Step, ...]]] = {}
    for seat in seats:
        for boost, steps in boosts(view.road, seat, view.boosters[seat]).items():
            routes.setdefault(boost, set()).add(steps)
    labels: dict[Move, str] = {}
    for boost in sorted(routes, key=lambda boost: list(Booster).index(boost.booster)):
        steps, *others = routes[boost]
        does = tr(_POWERS[boost.booster]) if others else route(steps)
        labels[boost] = tr("{booster}: {step}", booster=boost.booster, step=does)
    return labels


def route_labels(view: RaceView, seat: int) -> dict[Move, str]:
    """Best first, each with what comes of it: "Overtake, forward (space 7)"."""
    labels: dict[Move, str] = {}
    for drive in ranked_drives(view, seat):
        own = follow(view.road, seat, drive.steps)[seat]
        outcome = tr("in a queue") if own.ahead else tr("clear road")
        if Step.FORWARD in drive.steps:
            outcome = tr("space {space}", space=own.space)
        labels[drive] = f"{move_label(drive)} ({outcome})" if drive.steps else move_label(drive)
    return labels


def labelled(text: str, view: RaceView) -> Move | None:
    """The move whose button reads like this, for a player who types what they see."""
    own = [] if view.seat is None else [view.seat]
    shown = [route_labels(view, seat) for seat in own if view.to_spend(seat)]
    if view.phase is Phase.GUESSING:
        shown = [booster_labels(view, own), booster_labels(view, view.seats)]
    moves = {normalised(label): move for labels in shown for move, label in labels.items()}
    return moves.get(normalised(text[:LONGEST_TEXT]))
