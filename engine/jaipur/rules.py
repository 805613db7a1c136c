"""Which moves a player may make, why not the others, and when a round ends.

All depend only on what that player can see, so a round and a view share them.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sized
from functools import lru_cache
from itertools import combinations

from engine.errors import IllegalMove, phrase
from engine.jaipur.cards import GOODS, HAND_LIMIT, MARKET_SIZE, Card, Cards, Pile, goods_in
from engine.jaipur.moves import Exchange, Move, Sell, Take, TakeCamels
from engine.jaipur.scoring import Ending, smallest_sale

EMPTY_STACKS_TO_END = 3
MOST_TURNS = 500

_ONE_IS_TOO_FEW = {
    Card.DIAMOND: phrase("Diamonds sell two or more at a time, and you hold one."),
    Card.GOLD: phrase("Gold sells two or more at a time, and you hold one."),
    Card.SILVER: phrase("Silver sells two or more at a time, and you hold one."),
}


@lru_cache(maxsize=16)  # a hand's controls ask several times
def legal_moves(market: Cards, hand: Cards, herd: int) -> tuple[Move, ...]:
    moves: list[Move] = []
    if len(hand) < HAND_LIMIT:
        moves += [Take(good) for good in GOODS if good in market]
    if Card.CAMEL in market:
        moves.append(TakeCamels())
    for good in GOODS:
        moves += [Sell(good, n) for n in range(hand.count(good), smallest_sale(good) - 1, -1)]
    return (*moves, *_exchanges(goods_in(market), hand, herd))


def _exchanges(goods: Cards, hand: Cards, herd: int) -> Iterator[Exchange]:
    # Each camel given grows the hand by one.
    camels = (Card.CAMEL,) * min(herd, HAND_LIMIT - len(hand))
    for size in range(2, len(goods) + 1):
        for take in dict.fromkeys(combinations(goods, size)):
            spare = tuple(card for card in hand if card not in take) + camels[:size]
            for give in dict.fromkeys(combinations(spare, size)):
                yield Exchange(take, give)


def ending(stacks: Iterable[Sized], market_size: int, turns: int) -> Ending | None:
    """Why the round is over, if it is, once the market has been refilled as far as it can be."""
    if sum(not stack for stack in stacks) >= EMPTY_STACKS_TO_END:
        return Ending.TOKENS
    if market_size < MARKET_SIZE:
        return Ending.DECK
    return Ending.TURNS if turns >= MOST_TURNS else None


def check(move: Move, market: Cards, hand: Cards, herd: int) -> None:
    """Raise `IllegalMove`, naming the rule, unless `legal_moves` lists the move."""
    match move:
        case Take(good):
            _check_take(good, market, hand)
        case TakeCamels():
            if Card.CAMEL not in market:
                raise IllegalMove("There are no camels in the market. Take, exchange or sell.")
        case Exchange(take, give):
            _check_exchange(take, give, market, hand, herd)
        case Sell(good, count):
            _check_sale(good, count, held=hand.count(good))


def _check_take(good: Card, market: Cards, hand: Cards) -> None:
    if good is Card.CAMEL:
        raise IllegalMove("Camels are taken all together, never singly. Take the camels instead.")
    if good not in market:
        raise IllegalMove(
            "There is no {good} in the market, which has {market}.", good=good, market=Pile(market)
        )
    if len(hand) >= HAND_LIMIT:
        raise IllegalMove(
            "A hand holds at most seven cards, and yours is full. Sell, exchange or take camels."
        )


def _check_exchange(take: Cards, give: Cards, market: Cards, hand: Cards, herd: int) -> None:
    if Card.CAMEL in take:
        raise IllegalMove("An exchange never takes camels. Take the camels as a turn of its own.")
    if len(take) < 2:
        raise IllegalMove("An exchange takes two or more goods. For one, simply take it.")
    if len(take) != len(give):
        raise IllegalMove(
            "An exchange gives as many cards as it takes: you take {taken} and give {given}.",
            taken=len(take),
            given=len(give),
        )
    if both := next((good for good in take if good in give), None):
        raise IllegalMove(
            "No good moves both ways in an exchange. Leave {good} off one side.", good=both
        )
    if missing := _missing(take, market):
        raise IllegalMove(
            "The market is short of {missing}: it has {market}.",
            missing=Pile(missing),
            market=Pile(market),
        )
    owned = hand + (Card.CAMEL,) * herd
    if missing := _missing(give, owned):
        raise IllegalMove(
            "You are short of {missing}: you have {owned}.",
            missing=Pile(missing),
            owned=Pile(owned),
        )
    if (size := len(hand) + give.count(Card.CAMEL)) > HAND_LIMIT:
        raise IllegalMove(
            "A hand holds at most seven cards, and this would leave you {size}. "
            "Give goods in place of camels, or take fewer.",
            size=size,
        )


def _check_sale(good: Card, count: int, held: int) -> None:
    if good is Card.CAMEL:
        raise IllegalMove("Camels are never sold. Give them in an exchange, or keep the herd.")
    if not held:
        raise IllegalMove("You hold no {good} to sell. Take some from the market first.", good=good)
    least, holding = smallest_sale(good), Pile((good,) * held)
    if held < least:
        raise IllegalMove(_ONE_IS_TOO_FEW[good])
    if count < 1:
        raise IllegalMove("A sale needs cards. You hold {held}, so sell some.", held=holding)
    if count < least:
        raise IllegalMove(
            "Diamonds, gold and silver sell two or more at a time. You hold {held}, so sell more.",
            held=holding,
        )
    if count > held:
        raise IllegalMove(
            "You hold only {held}, so you cannot sell {count}.", held=holding, count=count
        )


def _missing(wanted: Cards, there: Cards) -> Cards:
    return tuple((Counter(wanted) - Counter(there)).elements())
