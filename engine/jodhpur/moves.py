"""The four kinds of move. `str(move)` is its notation, which `parse_move` reads back."""

import re
from dataclasses import dataclass
from enum import StrEnum

from engine.errors import UnreadableMove
from engine.game import brief
from engine.jodhpur.cards import Booster, Lane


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

_FILLERS = {"then", "and", "lane", "lanes", "mega", "put"}
_REPEAT = re.compile(r"\b(forward|overtake) +([1-9])\b")  # "forward 2"


def parse_move(text: str) -> Move:
    """Read notation, whatever its case, spacing and punctuation."""
    plain = _REPEAT.sub(lambda found: f"{found[1]} " * int(found[2]), brief(text).casefold())
    words = [word for word in re.findall(r"\w+", plain) if word not in _FILLERS]
    try:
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
            case ["drive", *steps] if steps:
                return Drive(tuple(map(Step, steps)))
    except ValueError:
        pass  # a word that names no lane, booster or step
    raise UnreadableMove(
        "That is not a move. Lanes are left and right; boosters are queen, king and fan; "
        "a route is stay, or steps from forward, overtake, change and repair."
    )
