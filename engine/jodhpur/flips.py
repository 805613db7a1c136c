"""What the cards decide: the crowd's favourites, points and the order of driving."""

from collections.abc import Sequence

from engine.jodhpur.cards import ACE, SUITS, Flip, Lane
from engine.jodhpur.events import Earning
from engine.jodhpur.road import Road

CARDS_FOR_THE_FAN = 3


def picking_order(crowd: Sequence[Flip], drawn: Sequence[int]) -> tuple[int, ...]:
    """The crowd's drivers flip by flip, higher card first, and then the rest as `drawn`."""
    cards = (card for flip in crowd for card in sorted(flip, key=lambda card: -card.rank))
    cheered = (SUITS.index(card.suit) for card in cards if card.suit)
    return tuple(seat for seat in dict.fromkeys((*cheered, *drawn)) if seat in drawn)


def has_mega_fan(crowd: Sequence[Flip], seat: int) -> bool:
    return sum(len(flip.ranks_of(seat)) for flip in crowd) >= CARDS_FOR_THE_FAN


def earning(flip: Flip, seat: int, guess: Lane, *, specials: bool) -> Earning:
    ranks = flip.ranks_of(seat)
    return Earning(
        guess,
        called=flip.higher in (guess, None),
        suit_cards=len(ranks),
        broke_down=specials and ACE in ranks,
    )


def driving_order(flip: Flip, road: Road) -> list[int]:
    """Flipped suits first, lowest card first; race order settles the rest."""
    return sorted(road.order, key=lambda seat: min(flip.ranks_of(seat), default=float("inf")))
