"""The four kinds of move. `str(move)` is its notation, for logs and records, and never changes."""

from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from engine.errors import UnreadableMove
from engine.jodhpur.cards import Booster, Lane
from engine.words import brief


class Step(StrEnum):
    """What one movement point buys. Of two routes to one place, the earlier steps are listed."""

    REPAIR = "repair"
    OVERTAKE = "overtake"
    FORWARD = "forward"
    CHANGE = "change"


@dataclass(frozen=True, slots=True)
class Pick:
    """Take a starting lane."""

    lane: Lane

    def __str__(self) -> str:
        return f"start {self.lane}"


@dataclass(frozen=True, slots=True)
class Guess:
    """Say which lane's card will be higher."""

    lane: Lane

    def __str__(self) -> str:
        return f"guess {self.lane}"


@dataclass(frozen=True, slots=True)
class Boost:
    """Play a booster. Only the Mega Fan takes a step."""

    booster: Booster
    step: Step | None = None

    def __str__(self) -> str:
        return f"boost {self.booster} {self.step or ''}".rstrip()


@dataclass(frozen=True, slots=True)
class Drive:
    """Spend a flip's points. With no steps the driver stays put."""

    steps: tuple[Step, ...] = ()

    def __str__(self) -> str:
        return f"drive {' '.join(self.steps) or 'stay'}"


Move = Pick | Guess | Boost | Drive


def read_move(text: str) -> Move:
    """The move whose `str` is exactly this text."""
    words = brief(text).split(" ")
    with suppress(ValueError):  # a word that is no lane, booster or step
        if (move := _move(words)) and str(move) == text:
            return move
    raise UnreadableMove("That is not a move in Jodhpur's notation.")


def _move(words: list[str]) -> Move | None:
    match words:
        case ["start", lane]:
            return Pick(Lane(lane))
        case ["guess", lane]:
            return Guess(Lane(lane))
        case ["boost", booster]:
            return Boost(Booster(booster))
        case ["boost", "fan", step]:
            return Boost(Booster.FAN, Step(step))
        case ["drive", "stay"]:
            return Drive()
        case ["drive", *steps]:
            return Drive(tuple(map(Step, steps)))
    return None
