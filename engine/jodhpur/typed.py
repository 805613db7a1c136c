"""Reading moves as people type them."""

import re

from engine.errors import UnreadableMove
from engine.game import brief
from engine.jodhpur.cards import Booster, Lane
from engine.jodhpur.moves import Boost, Drive, Guess, Move, Pick, Step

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
