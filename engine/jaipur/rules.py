"""Which moves a player may make, and why not the others.

Both depend only on what that player can see, so a round and a view share them.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from engine.errors import IllegalMove
from engine.jaipur.cards import GOODS, HAND_LIMIT, Card, Cards, goods_in, smallest_sale
from engine.jaipur.moves import Exchange, Move, Sell, Take, TakeCamels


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
        raise IllegalMove(f"There is no {good} in the market, which has {_listed(market)}.")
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
            f"An exchange gives as many cards as it takes: you take {_said(len(take))} "
            f"and give {_said(len(give))}."
        )
    if both := next((good for good in take if good in give), None):
        raise IllegalMove(f"No good moves both ways in an exchange. Leave {both} off one side.")
    if missing := Counter(take) - Counter(market):
        raise IllegalMove(f"The market is short of {_listed(missing)}: it has {_listed(market)}.")
    owned = hand + (Card.CAMEL,) * herd
    if missing := Counter(give) - Counter(owned):
        raise IllegalMove(f"You are short of {_listed(missing)}: you have {_listed(owned)}.")
    if (size := len(hand) + give.count(Card.CAMEL)) > HAND_LIMIT:
        raise IllegalMove(
            f"A hand holds at most seven cards, and this would leave you {_said(size)}. "
            "Give goods in place of camels, or take fewer."
        )


def _check_sale(good: Card, count: int, held: int) -> None:
    if good is Card.CAMEL:
        raise IllegalMove("Camels are never sold. Give them in an exchange, or keep the herd.")
    if not held:
        raise IllegalMove(f"You hold no {good} to sell. Take some from the market first.")
    least = smallest_sale(good)
    rule = f"{good.capitalize()} sells {_said(least)} or more at a time"
    if held < least:
        raise IllegalMove(f"{rule}, and you hold {_said(held)}.")
    if count < least:
        raise IllegalMove(f"{rule}. You hold {_said(held)}, so sell more.")
    if count > held:
        raise IllegalMove(f"You hold only {_said(held)} {good}, so you cannot sell {count}.")


def _said(number: int) -> str:
    words = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return words[number] if number < len(words) else str(number)


def _listed(cards: Cards | Counter[Card]) -> str:
    return ", ".join(f"{n} {card}" for card, n in Counter(cards).items()) or "no cards"
