"""What one viewer knows. Anything hidden from them is None here, or has no field at all.

Views key the cache of pictures and name their files, so hash and repr leave out the long fields.
"""

from collections import Counter
from dataclasses import dataclass, field

from engine.jaipur import rules
from engine.jaipur.cards import BONUSES, CAMEL_TOKEN, COPIES, GOODS, HAND_DEALT, Card, Cards, tidy
from engine.jaipur.moves import Exchange, Move, Sell, TakeCamels, cards_moved
from engine.jaipur.scoring import Result, Token, bonus_for


@dataclass(frozen=True, slots=True)
class Turn:
    """A move as everyone at the table saw it."""

    seat: int
    move: Move
    camels: int = 0
    """How many camels were taken."""
    rupees: int = 0
    """What a sale's goods tokens paid."""
    bonus: int | None = None
    """The bonus stack that a sale drew from."""
    drawn: Cards = ()
    """The cards that refilled the market."""


@dataclass(frozen=True, slots=True)
class TraderView:
    hand: Cards | None
    hand_size: int
    herd: int | None
    has_camels: bool
    tokens: tuple[Token, ...] = field(hash=False, repr=False)
    bonus_sizes: tuple[int, ...]
    bonus_values: tuple[int, ...] | None
    """In step with `bonus_sizes`."""
    camel_token: bool = False
    """Won when the round was scored."""

    @property
    def goods_rupees(self) -> int:
        return sum(token.value for token in self.tokens)

    @property
    def known_rupees(self) -> int:
        """With the bonus tokens, if the viewer knows their values."""
        return self.goods_rupees + sum(self.bonus_values or ()) + CAMEL_TOKEN * self.camel_token


@dataclass(frozen=True, slots=True)
class RoundView:
    seat: int | None
    to_move: int
    market: Cards
    stacks: tuple[tuple[int, ...], ...]
    """The goods tokens left, top first, in the order of `GOODS`."""
    bonuses_left: tuple[int, ...]
    """The heights of the bonus stacks, in the order of `BONUSES`."""
    deck_size: int
    traders: tuple[TraderView, TraderView]
    history: tuple[Turn, ...] = field(hash=False, repr=False)
    result: Result | None

    def open_rupees(self, seat: int) -> int:
        """What everyone can count: goods tokens in play, and the total once it is scored."""
        return self.result.rupees[seat] if self.result else self.traders[seat].goods_rupees

    def stack(self, good: Card) -> tuple[int, ...]:
        return self.stacks[GOODS.index(good)]

    def legal_moves(self) -> tuple[Move, ...]:
        """The viewer's moves: none unless it is their turn."""
        me = self.traders[self.to_move]
        if self.result or self.seat != self.to_move or me.hand is None or me.herd is None:
            return ()
        return rules.legal_moves(self.market, me.hand, me.herd)

    def quote(self, sale: Sell) -> tuple[int, int | None]:
        """The rupees that a sale would pay, and the bonus stack that it would draw from."""
        size = bonus_for(sale.count)
        bonus = size if size and self.bonuses_left[list(BONUSES).index(size)] else None
        return sum(self.stack(sale.good)[: sale.count]), bonus

    def ends_round(self, move: Move) -> bool:
        """Whether a legal move would be the round's last."""
        came, left = cards_moved(move, self.market.count(Card.CAMEL))
        stacks, drawn = list(self.stacks), len(came) - len(left)
        if isinstance(move, Sell):
            stacks[GOODS.index(move.good)] = self.stack(move.good)[move.count :]
        market_size = len(self.market) - max(0, drawn - self.deck_size)
        return rules.ending(stacks, market_size, len(self.history) + 1) is not None

    def sold(self, good: Card) -> int:
        """The cards sold, which may be more than the tokens that were left to pay for them."""
        moves = (turn.move for turn in self.history)
        return sum(move.count for move in moves if isinstance(move, Sell) and move.good is good)

    def known_goods(self, seat: int) -> Cards:
        """The goods that everyone saw a seat take, and that it must still hold."""
        known: Counter[Card] = Counter()
        for came, left in self._trades(seat):
            known = known + Counter(came) - Counter(left)
        return tidy(card for card in known.elements() if card is not Card.CAMEL)

    def counted_herd(self, seat: int) -> int:
        """Even a hidden herd can be counted: any of a seat's cards not in its hand is a camel."""
        gained = sum(len(came) - len(left) for came, left in self._trades(seat))
        return HAND_DEALT + gained - self.traders[seat].hand_size

    def unseen(self) -> Cards:
        """The cards that the viewer cannot place: the deck, and what is not known of a hand."""
        cards = Counter(COPIES) - Counter(self.market)
        cards.subtract({good: self.sold(good) for good in GOODS})
        for seat, trader in enumerate(self.traders):
            cards.subtract(trader.hand or self.known_goods(seat))
            cards[Card.CAMEL] -= self.counted_herd(seat)
        return tuple(cards.elements())

    def unseen_bonuses(self, size: int) -> list[int]:
        """The values, lowest first, of one stack's tokens that the viewer has not seen."""
        values = list(BONUSES[size])
        for trader in self.traders:
            for stack, value in zip(trader.bonus_sizes, trader.bonus_values or (), strict=False):
                if stack == size:
                    values.remove(value)
        return values

    def _trades(self, seat: int) -> list[tuple[Cards, Cards]]:
        return [cards_moved(turn.move, turn.camels) for turn in self.history if turn.seat == seat]

    def new_cards(self, turns: int = 1) -> Cards:
        """The market's cards that the last few turns put there."""
        new: Counter[Card] = Counter()
        for turn in self.history[-turns:]:
            if isinstance(turn.move, TakeCamels):
                del new[Card.CAMEL]
            new.update(turn.move.give if isinstance(turn.move, Exchange) else turn.drawn)
        return tidy((new & Counter(self.market)).elements())


@dataclass(frozen=True, slots=True)
class MatchView:
    round: RoundView
    """The round in play, or the last one."""
    earlier: tuple[RoundView, ...] = field(hash=False, repr=False)
    """The rounds before it, as they ended."""
    seals: tuple[int, int]
    winner: int | None
    seals_to_win: int = 2

    @property
    def round_number(self) -> int:
        return len(self.earlier) + 1

    @property
    def results(self) -> tuple[Result, ...]:
        return tuple(round_.result for round_ in (*self.earlier, self.round) if round_.result)

    def legal_moves(self) -> tuple[Move, ...]:
        return self.round.legal_moves() if self.winner is None else ()
