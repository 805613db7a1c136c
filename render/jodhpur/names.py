"""What the race's lanes, steps, boosters, cards and moves are called."""

from collections.abc import Sequence
from itertools import groupby

from engine.jodhpur.cards import ACE, Booster, Lane, PlayingCard, Suit
from engine.jodhpur.moves import Boost, Drive, Guess, Move, Pick, Step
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
