"""The four kinds of move. `str(move)` is its notation, which never changes."""

from contextlib import suppress
from dataclasses import dataclass

from engine.errors import UnreadableMove
from engine.jaipur.cards import Card, Cards, tidy
from engine.words import brief


@dataclass(frozen=True, slots=True)
class Take:
    good: Card

    def __str__(self) -> str:
        return f"take {self.good}"


@dataclass(frozen=True, slots=True)
class TakeCamels:
    def __str__(self) -> str:
        return "camels"


@dataclass(frozen=True, slots=True)
class Exchange:
    take: Cards
    give: Cards

    def __post_init__(self) -> None:
        object.__setattr__(self, "take", tidy(self.take))
        object.__setattr__(self, "give", tidy(self.give))

    def __str__(self) -> str:
        return f"exchange {','.join(sorted(self.take))} for {','.join(sorted(self.give))}"


@dataclass(frozen=True, slots=True)
class Sell:
    good: Card
    count: int

    def __str__(self) -> str:
        return f"sell {self.count} {self.good}"


Move = Take | TakeCamels | Exchange | Sell


def cards_moved(move: Move, camels: int) -> tuple[Cards, Cards]:
    """The cards that come to the mover and those that leave, given the camels in the market."""
    match move:
        case Take(good):
            return (good,), ()
        case TakeCamels():
            return (Card.CAMEL,) * camels, ()
        case Exchange(take, give):
            return take, give
        case Sell(good, count):
            return (), (good,) * count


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
