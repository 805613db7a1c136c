"""Exact notation, for logs, records and buttons. It never changes, whatever typing learns."""

from contextlib import suppress

from engine.errors import UnreadableMove
from engine.jaipur.cards import Card, Cards
from engine.jaipur.moves import Exchange, Move, Sell, Take, TakeCamels
from engine.words import brief


def read_move(text: str) -> Move:
    """The move whose `str` is exactly this text."""
    words = brief(text).split(" ")
    with suppress(ValueError):  # a word that is no card, or no number
        if (move := _move(words)) and str(move) == text:
            return move
    raise UnreadableMove("That is not a move in Jaipur's notation.")


def _move(words: list[str]) -> Move | None:
    match words:
        case ["take", good]:
            return Take(Card(good))
        case ["camels"]:
            return TakeCamels()
        case ["sell", count, good]:
            return Sell(Card(good), int(count))
        case ["exchange", take, "for", give]:
            return Exchange(_cards(take), _cards(give))
    return None


def _cards(names: str) -> Cards:
    return tuple(map(Card, names.split(",")))
