"""Exact notation, for logs, records and buttons. It never changes, whatever typing learns."""

from contextlib import suppress

from engine.errors import UnreadableMove
from engine.jodhpur.cards import Booster, Lane
from engine.jodhpur.moves import Boost, Drive, Guess, Move, Pick, Step
from engine.words import brief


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
