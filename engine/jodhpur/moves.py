"""The four kinds of move. `str(move)` is its notation."""

from dataclasses import dataclass
from enum import StrEnum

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
