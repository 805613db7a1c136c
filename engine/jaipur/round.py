"""One round of Jaipur, from the deal to the score."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Self

from engine.errors import IllegalMove
from engine.jaipur import rules
from engine.jaipur.cards import (
    BONUSES,
    DECK,
    GOODS,
    HAND_DEALT,
    MARKET_SIZE,
    OPENING_CAMELS,
    TOKENS,
    Card,
    Cards,
    goods_in,
    tidy,
    without,
)
from engine.jaipur.moves import Move, Sell, cards_moved
from engine.jaipur.scoring import Bonus, Ending, Result, Score, Token, bonus_for
from engine.jaipur.views import RoundView, TraderView, Turn


@dataclass(frozen=True, slots=True)
class Trader:
    hand: Cards = ()
    herd: int = 0
    tokens: tuple[Token, ...] = ()
    bonuses: tuple[Bonus, ...] = ()

    def trade(self, take: Sequence[Card] = (), give: Sequence[Card] = ()) -> Self:
        """Goods go to and from the hand, camels to and from the herd."""
        return replace(
            self,
            hand=tidy(without(self.hand, goods_in(give)) + goods_in(take)),
            herd=self.herd + take.count(Card.CAMEL) - give.count(Card.CAMEL),
        )


@dataclass(frozen=True, slots=True)
class Round:
    """An immutable round. Piles are listed from the top."""

    deck: tuple[Card, ...] = field(repr=False)
    market: Cards
    traders: tuple[Trader, Trader] = field(repr=False)
    stacks: Mapping[Card, tuple[int, ...]]
    bonus_stacks: Mapping[int, tuple[int, ...]] = field(repr=False)
    starter: int = 0
    open_herds: bool = False
    history: tuple[Turn, ...] = ()
    result: Result | None = None

    @classmethod
    def deal(
        cls,
        deck: Iterable[str],
        bonuses: Mapping[int, Sequence[int]],
        *,
        starter: int = 0,
        open_herds: bool = False,
    ) -> Self:
        """Deal five cards to the starter, five to the other player and two to the market."""
        cards = tuple(Card(name) for name in deck)
        if Counter(cards) != Counter(DECK):
            raise ValueError("The deck must be Jaipur's 55 cards less the market's three camels.")
        bonus_stacks = {size: tuple(bonuses.get(size, ())) for size in BONUSES}
        if any(sorted(bonus_stacks[size]) != list(BONUSES[size]) for size in BONUSES):
            raise ValueError(f"The bonus stacks must be {BONUSES}, each in any order.")
        first = Trader().trade(take=cards[:HAND_DEALT])
        second = Trader().trade(take=cards[HAND_DEALT : 2 * HAND_DEALT])
        rest = OPENING_CAMELS + cards[2 * HAND_DEALT :]
        return cls(
            deck=rest[MARKET_SIZE:],
            market=tidy(rest[:MARKET_SIZE]),
            traders=seated(starter, first, second),
            stacks=TOKENS,
            bonus_stacks=bonus_stacks,
            starter=starter,
            open_herds=open_herds,
        )

    @classmethod
    def shuffled(cls, rng: Random) -> Self:
        """A fresh deal, with seat 0 to move."""
        bonuses = {size: rng.sample(stack, len(stack)) for size, stack in BONUSES.items()}
        return cls.deal(rng.sample(DECK, len(DECK)), bonuses)

    @property
    def to_move(self) -> int:
        return (self.starter + len(self.history)) % 2

    def legal_moves(self) -> tuple[Move, ...]:
        trader = self.traders[self.to_move]
        return () if self.result else rules.legal_moves(self.market, trader.hand, trader.herd)

    def play(self, move: Move) -> Self:
        """The round after this move, or `IllegalMove` naming the rule that forbids it."""
        if not isinstance(move, Move):
            raise TypeError(f"{move!r} is not a move. Read text with parse_move first.")
        if self.result:
            raise IllegalMove("The round is over.")
        trader = self.traders[self.to_move]
        rules.check(move, self.market, trader.hand, trader.herd)
        played = self._sell(move) if isinstance(move, Sell) else self._trade(move)
        ending = rules.ending(played.stacks.values(), len(played.market), len(played.history))
        return replace(played, result=played.score(ending)) if ending else played

    def view(self, seat: int | None) -> RoundView:
        """What a seat, or with None a spectator, may know."""
        return self._view(seat, face_up=(seat,))

    def reveal(self) -> RoundView:
        return self._view(None, face_up=(0, 1))

    def score(self, ending: Ending) -> Result:
        """The result if the round stopped here."""
        first, second = (
            Score(trader.tokens, trader.bonuses, trader.herd, camel_token=trader.herd > rival.herd)
            for trader, rival in (self.traders, self.traders[::-1])
        )
        return Result((first, second), ending)

    def _trade(self, move: Move) -> Self:
        take, give = cards_moved(move, self.market.count(Card.CAMEL))
        seat, gap = self.to_move, len(take) - len(give)
        drawn = tidy(self.deck[:gap])
        turn = Turn(seat, move, camels=take.count(Card.CAMEL), drawn=drawn)
        return replace(
            self,
            deck=self.deck[gap:],
            market=tidy(without(self.market, take) + give + drawn),
            traders=seated(seat, self.traders[seat].trade(take, give), self.traders[1 - seat]),
            history=(*self.history, turn),
        )

    def _sell(self, sale: Sell) -> Self:
        seat, stack = self.to_move, self.stacks[sale.good]
        paid = stack[: sale.count]
        seller = self.traders[seat].trade(give=(sale.good,) * sale.count)
        seller = replace(seller, tokens=seller.tokens + tuple(Token(sale.good, v) for v in paid))
        turn = Turn(seat, sale, rupees=sum(paid))
        bonus_stacks = dict(self.bonus_stacks)
        if (size := bonus_for(sale.count)) and bonus_stacks[size]:
            seller = replace(seller, bonuses=(*seller.bonuses, Bonus(size, bonus_stacks[size][0])))
            bonus_stacks[size] = bonus_stacks[size][1:]
            turn = replace(turn, bonus=size)
        return replace(
            self,
            traders=seated(seat, seller, self.traders[1 - seat]),
            stacks={**self.stacks, sale.good: stack[sale.count :]},
            bonus_stacks=bonus_stacks,
            history=(*self.history, turn),
        )

    def _view(self, seat: int | None, face_up: tuple[int | None, ...]) -> RoundView:
        return RoundView(
            seat=seat,
            to_move=self.to_move,
            market=self.market,
            stacks=tuple(self.stacks[good] for good in GOODS),
            bonuses_left=tuple(len(self.bonus_stacks[size]) for size in BONUSES),
            deck_size=len(self.deck),
            traders=(self._trader_view(0, 0 in face_up), self._trader_view(1, 1 in face_up)),
            history=self.history,
            result=self.result,
        )

    def _trader_view(self, seat: int, face_up: bool) -> TraderView:
        trader, counted = self.traders[seat], face_up or self.result is not None
        return TraderView(
            hand=trader.hand if face_up else None,
            hand_size=len(trader.hand),
            herd=trader.herd if counted or self.open_herds else None,
            has_camels=trader.herd > 0,
            tokens=trader.tokens,
            bonus_sizes=tuple(bonus.size for bonus in trader.bonuses),
            bonus_values=tuple(bonus.value for bonus in trader.bonuses) if counted else None,
            camel_token=bool(self.result and self.result.scores[seat].camel_token),
        )


def seated(seat: int, trader: Trader, rival: Trader) -> tuple[Trader, Trader]:
    return (trader, rival) if seat == 0 else (rival, trader)
