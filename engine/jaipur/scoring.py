"""What a sale earns, and who wins a round with it."""

from dataclasses import dataclass
from enum import StrEnum

from engine.jaipur.cards import BONUSES, CAMEL_TOKEN, PRECIOUS, Card


@dataclass(frozen=True, slots=True)
class Token:
    good: Card
    value: int


@dataclass(frozen=True, slots=True)
class Bonus:
    size: int
    """The stack it came from: 3, 4 or 5."""
    value: int


class Ending(StrEnum):
    TOKENS = "tokens"
    DECK = "deck"
    TURNS = "turns"


class Decider(StrEnum):
    RUPEES = "rupees"
    BONUS_TOKENS = "bonus tokens"
    GOODS_TOKENS = "goods tokens"


@dataclass(frozen=True, slots=True)
class Score:
    """One player's column of the score sheet."""

    tokens: tuple[Token, ...]
    bonuses: tuple[Bonus, ...]
    herd: int
    camel_token: bool

    @property
    def goods_rupees(self) -> int:
        return sum(token.value for token in self.tokens)

    @property
    def bonus_rupees(self) -> int:
        return sum(bonus.value for bonus in self.bonuses)

    @property
    def rupees(self) -> int:
        return self.goods_rupees + self.bonus_rupees + CAMEL_TOKEN * self.camel_token

    @property
    def merits(self) -> dict[Decider, int]:
        """What is compared, in order, until the players differ."""
        return {
            Decider.RUPEES: self.rupees,
            Decider.BONUS_TOKENS: len(self.bonuses),
            Decider.GOODS_TOKENS: len(self.tokens),
        }


@dataclass(frozen=True, slots=True)
class Result:
    scores: tuple[Score, Score]
    ending: Ending

    @property
    def rupees(self) -> tuple[int, int]:
        return self.scores[0].rupees, self.scores[1].rupees

    @property
    def decider(self) -> Decider | None:
        """What settled the round; None if it stayed tied."""
        first, second = (score.merits for score in self.scores)
        return next((merit for merit in Decider if first[merit] != second[merit]), None)

    @property
    def winner(self) -> int | None:
        if (decider := self.decider) is None:
            return None
        return max((0, 1), key=lambda seat: self.scores[seat].merits[decider])


def smallest_sale(good: Card) -> int:
    return 2 if good in PRECIOUS else 1


def bonus_for(cards_sold: int) -> int | None:
    """The bonus stack that a sale of this many cards draws from."""
    return min(cards_sold, max(BONUSES)) if cards_sold >= min(BONUSES) else None
