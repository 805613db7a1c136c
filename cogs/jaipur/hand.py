"""The controls under a hand. Every legal move can be reached, and nothing else is enabled.

A take is one button and a sale one choice from a menu. An exchange is a choice of the cards to
take, and then a button or a choice that names the cards to give and makes the move.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from discord import ButtonStyle

from cogs.core.controls import Button, Control, Menu, Option, Row
from cogs.core.finding import MOST_CHOICES
from cogs.core.screen import Part
from engine.errors import UnreadableMove
from engine.jaipur.cards import EMOJI, Card, Cards, goods_in, tidy
from engine.jaipur.moves import Exchange, Move, Sell, Take, TakeCamels, cards_moved, read_move
from engine.jaipur.views import RoundView
from host import UnknownControl
from render.jaipur import text
from render.language import tr
from render.text import capitalised, lines

PLAY, TAKE, CONFIRM = "jaipur.play", "jaipur.take", "jaipur.exchange"
_LETTERS = dict(zip(Card, "dgscplm", strict=True))  # an exchange's notation is too long
_CARDS = {letter: card for card, letter in _LETTERS.items()}
_EXCHANGE = re.compile("([dgscplm]*)-?([dgscplm]*)")
_MORE = "+"

GIVE_BUTTONS = 2
_ROW_LETTERS, _BUTTON_LETTERS = 39, 8  # a phone's width, and that of a button's emoji and margins
_LONGEST_LIST = 30  # of cards on a label, which a phone would cut short
_CHEAPEST_FIRST = tuple(reversed(Card))


@dataclass(frozen=True, slots=True)
class Draft:
    """A move that is not yet made: an exchange as far as it is composed, or any other one."""

    take: Cards = ()
    give: Cards = ()
    tapped: Take | TakeCamels | Sell | None = None
    more: bool = False
    """The player has asked for the sets to take that did not fit in the menu."""

    @classmethod
    def of(cls, move: Move) -> Self:
        return cls(move.take, move.give) if isinstance(move, Exchange) else cls(tapped=move)

    @classmethod
    def parse(cls, code: str) -> Self:
        """The draft whose `str` is this. The dash may be left off a set to take."""
        if code == _MORE:
            return cls(more=True)
        if exchange := _EXCHANGE.fullmatch(code):
            take, give = (tidy(map(_CARDS.__getitem__, each)) for each in exchange.groups())
            return cls(take, give)
        try:
            return cls.of(read_move(code))
        except UnreadableMove:
            raise UnknownControl from None

    @property
    def move(self) -> Move:
        return self.tapped or Exchange(self.take, self.give)

    def __str__(self) -> str:
        if self.more:
            return _MORE
        return str(self.tapped or f"{_letters(self.take)}-{_letters(self.give)}")


def _letters(cards: Cards) -> str:
    return "".join(_LETTERS[card] for card in cards)


def describe(view: RoundView, move: Move) -> str:
    """A legal move as a control names it."""
    match move:
        case Take() | TakeCamels():
            taken, _ = cards_moved(move, view.market.count(Card.CAMEL))
            return tr("Take {cards}", cards=text.cards(taken, emoji=False))
        case Sell(good, count):
            sold = text.lot(good, count, emoji=False)
            return tr("Sell {cards}: {pay}", cards=sold, pay=text.payout(view, move))
        case Exchange():
            return capitalised(text.order(move, emoji=False))


def warned(label: str, view: RoundView, move: Move) -> str:
    return f"{label} · {tr('ends the round')}" if view.ends_round(move) else label


def cheapest_first(give: Cards) -> tuple[int, list[int]]:
    """The order of sets to give. It ignores the position, or it would be a hint."""
    ranks = sorted(map(_CHEAPEST_FIRST.index, give))
    return -give.count(Card.CAMEL), ranks[::-1]


@dataclass(frozen=True, slots=True)
class MoveControls:
    view: RoundView
    control: Callable[[str, object], Control]
    """From an action and its argument."""
    enabled: Sequence[Move]
    """The legal moves, or as many of them as a lesson allows."""
    worded: bool = False
    """For the text board: no emoji stands in for a card's name."""

    def parts(self, draft: Draft, lead: str = "") -> list[Part]:
        """A line of text that begins with `lead`, and the rows for the draft's next step."""
        cancel = Button(tr("Cancel"), self.control(TAKE, Draft()))
        if draft.move in self.enabled:
            confirm = self._button(tr("Confirm"), draft.move, CONFIRM)
            return [lines(lead, f"**{describe(self.view, draft.move)}**"), [confirm, cancel]]
        exchanges = [move for move in self.enabled if isinstance(move, Exchange)]
        if gives := [move for move in exchanges if move.take == draft.take]:
            taken = tr("Take **{cards}**, and:", cards=text.cards(draft.take, emoji=False))
            return [lines(lead, taken), *self._gives(gives), [cancel]]
        sets = self._sets_to_take(exchanges, more=draft.more)
        if draft.more:
            return [lead, [sets], [cancel]]
        takes: list[Move] = [move for move in self.enabled if isinstance(move, Take | TakeCamels)]
        if self.worded:  # named buttons would fill five rows
            options = [self._option(describe(self.view, take), take) for take in takes]
            menu = Menu(tr("Take…"), self.control(PLAY, "take"), options)
            return [lead, [menu], [self._sales()], [sets]]
        return [self._cued(lead, takes), self._market(), [self._sales()], [sets]]

    def _cued(self, lead: str, takes: list[Move]) -> str:
        """With what the market's buttons have no room to say."""
        ending = [move for move in takes if self.view.ends_round(move)]
        if ending == [TakeCamels()]:
            return lines(lead, f"-# ⚠️ {tr('Taking the camels ends the round')}")
        if ending:
            return lines(lead, f"-# ⚠️ {tr('Taking any card ends the round')}")
        return " · ".join(filter(None, (lead, tr("Tap to take") if takes else "")))

    def _market(self) -> Row:
        """A button for each kind of card, named if the names fit in one row of a phone."""
        market, buttons = self.view.market, []
        names = {card: capitalised(text.card_name(card)) for card in goods_in(market)}
        if sum(map(len, names.values())) + _BUTTON_LETTERS * len(set(market)) > _ROW_LETTERS:
            names = {}
        names[Card.CAMEL] = f"×{market.count(Card.CAMEL)}"
        for card in dict.fromkeys(market):
            move = TakeCamels() if card is Card.CAMEL else Take(card)
            control, enabled = self.control(PLAY, move), move in self.enabled
            ends = enabled and self.view.ends_round(move)
            style = ButtonStyle.danger if ends else ButtonStyle.primary
            buttons.append(Button(names.get(card, ""), control, style, EMOJI[card], enabled))
        return buttons

    def _sales(self) -> Menu:
        """Selling all of each good comes first."""
        sales = [move for move in self.enabled if isinstance(move, Sell)]
        sales.sort(key=lambda sale: Sell(sale.good, sale.count + 1) in self.enabled)
        options = [self._option(describe(self.view, sale), sale, sale.good) for sale in sales]
        prompt = tr("Nothing to sell yet") if self.enabled and not sales else tr("Sell…")
        return Menu(prompt, self.control(PLAY, "sale"), options)

    def _sets_to_take(self, exchanges: list[Exchange], *, more: bool) -> Menu:
        """Five different goods make 26 sets, which is one more than a menu holds."""
        takes = self._listed(move.take for move in exchanges)
        options = [
            Option(tr("Take {cards}", cards=said), _letters(take)) for take, said in takes.items()
        ]
        if len(options) > MOST_CHOICES:
            shown, rest = options[: MOST_CHOICES - 1], options[MOST_CHOICES - 1 :]
            options = rest if more else [*shown, Option(tr("More…"), _MORE)]
        prompt = tr("No exchange is possible") if self.enabled and not takes else tr("Exchange…")
        return Menu(prompt, self.control(TAKE, ""), options)

    def _gives(self, exchanges: list[Exchange]) -> list[Row]:
        exchanges.sort(key=lambda move: cheapest_first(move.give))
        gives = self._listed(move.give for move in exchanges)
        labelled = [(tr("Give {cards}", cards=gives[move.give]), move) for move in exchanges]
        buttons = [self._button(*each) for each in labelled[:GIVE_BUTTONS]]
        if rest := [self._option(*each) for each in labelled[GIVE_BUTTONS:]]:
            return [buttons, [Menu(tr("Give other cards…"), self.control(PLAY, "give"), rest)]]
        return [buttons]

    def _listed(self, sets: Iterable[Cards]) -> dict[Cards, str]:
        """All in words, or all in emoji if any would be too long."""
        words = {cards: text.cards(cards, emoji=False) for cards in sets}
        if self.worded or all(len(each) <= _LONGEST_LIST for each in words.values()):
            return words
        return {cards: text.pictured(cards) for cards in words}

    def _option(self, label: str, move: Move, icon: Card | None = None) -> Option:
        # A phone would cut the warning off the end of the label.
        sign = "" if self.worded else "⚠️ "
        warning = sign + tr("ends the round") if self.view.ends_round(move) else None
        emoji = EMOJI[icon] if icon and not self.worded else None
        return Option(label, str(Draft.of(move)), emoji, warning)

    def _button(self, label: str, move: Move, action: str = PLAY) -> Button:
        control = self.control(action, Draft.of(move))
        return Button(warned(label, self.view, move), control, ButtonStyle.success)
