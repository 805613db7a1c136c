"""What the race's lanes, steps, boosters, cards and moves are called.

A button's label says what a booster or a route does, to someone who has not read the rules.
"""

from collections.abc import Sequence
from itertools import groupby

from engine.jodhpur.cards import ACE, Booster, Lane, PlayingCard, Suit
from engine.jodhpur.computer import ranked_drives
from engine.jodhpur.moves import Boost, Drive, Guess, Move, Pick, Step
from engine.jodhpur.routes import boosts, follow
from engine.jodhpur.views import Phase, RaceView
from engine.words import LONGEST_TEXT, normalised
from render.language import phrase, tr, trc, worded
from render.text import capitalised

_NAMES: dict[Step | Booster, str] = {
    Step.REPAIR: phrase("repair"),
    Step.OVERTAKE: phrase("overtake"),
    Step.FORWARD: phrase("forward"),
    Step.CHANGE: phrase("change lane"),
    Booster.QUEEN: phrase("Queen"),
    Booster.KING: phrase("King"),
    Booster.FAN: phrase("Mega Fan"),
}
_POWERS = {
    Booster.QUEEN: phrase("2 free steps"),
    Booster.KING: phrase("jump the queue, forward 1"),
}


@worded.register
def _name(thing: Step | Booster) -> str:
    return tr(_NAMES[thing])


@worded.register
def _side(lane: Lane) -> str:
    return trc("side", "left") if lane is Lane.LEFT else trc("side", "right")


@worded.register
def _suit(suit: Suit) -> str:
    return {
        Suit.HEARTS: trc("suit", "hearts"),
        Suit.SPADES: trc("suit", "spades"),
        Suit.DIAMONDS: trc("suit", "diamonds"),
        Suit.CLUBS: trc("suit", "clubs"),
    }[suit]


@worded.register
def _card(card: PlayingCard) -> str:
    if card.suit is None:
        return tr("Joker")
    if card.rank == ACE:
        return tr("Ace of {suit}", suit=card.suit)
    return tr("{rank} of {suit}", rank=card.rank, suit=card.suit)


@worded.register
def move_label(move: Move) -> str:
    """Such as "Overtake, forward 2"."""
    match move:
        case Pick(lane):
            return capitalised(lane_name(lane))
        case Guess(lane):
            return capitalised(worded(lane))
        case Boost(booster, step):
            return tr("{booster}: {step}", booster=booster, step=step) if step else worded(booster)
        case Drive(steps):
            return capitalised(route(steps)) if steps else tr("Stay put")


def route(steps: Sequence[Step]) -> str:
    runs = ((worded(step), len(list(run))) for step, run in groupby(steps))
    return ", ".join(step if times == 1 else f"{step} {times}" for step, times in runs)


def lane_name(lane: Lane) -> str:
    return tr("left lane") if lane is Lane.LEFT else tr("right lane")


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
