"""The four kinds of move. `str(move)` is its notation."""

from dataclasses import dataclass

from engine.jaipur.cards import Card, Cards, tidy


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
