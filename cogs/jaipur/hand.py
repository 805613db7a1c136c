"""The controls under a hand. Every legal move can be reached, and nothing else is enabled."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from discord import ButtonStyle

from cogs.core.controls import Button, Control, Menu, Option, Row
from cogs.core.screen import Part
from cogs.core.wording import UNKNOWN_CONTROL
from engine.jaipur.cards import EMOJI, HAND_LIMIT, Card, Cards, tidy
from engine.jaipur.moves import Exchange, Move, Sell, Take, TakeCamels
from engine.jaipur.notation import read_move
from engine.jaipur.views import RoundView
from host import Refusal
from render.jaipur import text
from render.language import tr, trn
from render.text import capitalised, lines

# Posted controls hold these actions and letters, so they are fixed.
PLAY, TAKE, GIVE, CONFIRM = "jaipur.play", "jaipur.take", "jaipur.give", "jaipur.exchange"
_LETTERS = dict(zip(Card, "dgscplm", strict=True))  # an exchange's notation is too long
_CARDS = {letter: card for card, letter in _LETTERS.items()}


@dataclass(frozen=True, slots=True)
class Draft:
    """A move that is not yet made: an exchange as far as it is composed, or any other one."""

    take: Cards = ()
    give: Cards = ()
    tapped: Take | TakeCamels | Sell | None = None

    @classmethod
    def of(cls, move: Move) -> Self:
        return cls(move.take, move.give) if isinstance(move, Exchange) else cls(tapped=move)

    @classmethod
    def parse(cls, code: str) -> Self:
        take, dash, give = code.partition("-")
        return cls(picked(take), picked(give)) if dash or not code else cls.of(read_move(code))

    @classmethod
    def after(cls, action: str, argument: str, values: Sequence[str]) -> Self:
        """What stands once one of a hand's controls is used."""
        if action == TAKE:
            return cls(picked(values))
        if action == GIVE:
            return cls(cls.parse(argument).take, picked(values))
        return cls.parse(values[0] if values else argument)

    @property
    def move(self) -> Move:
        return self.tapped or Exchange(self.take, self.give)

    def __str__(self) -> str:
        sides = ("".join(map(_LETTERS.__getitem__, side)) for side in (self.take, self.give))
        return str(self.tapped or "-".join(sides))


def picked(values: Iterable[str]) -> Cards:
    """The cards behind a menu's values, or behind a string of letters."""
    try:
        return tidy(_CARDS[value[:1]] for value in values)
    except KeyError:
        raise Refusal(UNKNOWN_CONTROL) from None


def describe(view: RoundView, move: Move) -> str:
    """A legal move as a control names it."""
    match move:
        case Take(good):
            return tr("Take {card}", card=good)
        case TakeCamels():
            camels = text.lot(Card.CAMEL, view.market.count(Card.CAMEL), emoji=False)
            return tr("Take {cards}", cards=camels)
        case Sell(good, count):
            sold = text.lot(good, count, emoji=False)
            return tr("Sell {cards}: {pay}", cards=sold, pay=text.payout(view, move))
        case Exchange():
            return capitalised(text.order(move, emoji=False))


def warned(label: str, view: RoundView, move: Move) -> str:
    return f"{label} · {tr('ends the round')}" if view.ends_round(move) else label


@dataclass(frozen=True, slots=True)
class MoveControls:
    view: RoundView
    control: Callable[[str, object], Control]
    """From an action and its argument."""
    enabled: Sequence[Move]
    """The legal moves, or as many of them as a lesson allows."""

    def parts(self, draft: Draft) -> list[Part]:
        if draft.tapped and draft.tapped in self.enabled:
            question = f"**{describe(self.view, draft.tapped)}**"
            return [question, self._last_step(tr("Confirm"), draft)]
        if draft.take and self._exchanges:
            return self._composer(draft)
        return [self._market(), [self._sales()], [self._takes(())]]

    @property
    def _exchanges(self) -> list[Exchange]:
        return [move for move in self.enabled if isinstance(move, Exchange)]

    def _lacks(self, kind: type[Move]) -> bool:
        """It is the viewer's turn, and the rules allow them no such move."""
        legal = self.view.legal_moves()
        return bool(legal) and not any(isinstance(move, kind) for move in legal)

    def _market(self) -> Row:
        """One button for each kind of card in the market."""
        buttons = []
        for card in dict.fromkeys(self.view.market):
            move = TakeCamels() if card is Card.CAMEL else Take(card)
            label, enabled = describe(self.view, move), move in self.enabled
            label = warned(label, self.view, move) if enabled else label
            control = self.control(PLAY, move)
            buttons.append(Button(label, control, ButtonStyle.primary, EMOJI[card], enabled))
        return buttons

    def _sales(self) -> Menu:
        options = [
            Option(
                describe(self.view, move),
                str(move),
                EMOJI[move.good],
                # A phone would cut it off the end of the label.
                f"⚠️ {tr('ends the round')}" if self.view.ends_round(move) else None,
            )
            for move in self.enabled
            if isinstance(move, Sell)
        ]
        prompt = tr("Nothing to sell yet") if self._lacks(Sell) else tr("Sell…")
        return Menu(prompt, self.control(PLAY, "sale"), options)

    def _takes(self, chosen: Cards) -> Menu:
        takes = [move.take for move in self._exchanges]
        prompt = tr("Exchange: take 2 or more…")
        return Menu(
            tr("No exchange is possible") if self._lacks(Exchange) else prompt,
            self.control(TAKE, ""),
            _options(lambda card: tr("Take {card}", card=card), takes, chosen),
            least=2,
            most=max(map(len, takes), default=2),
        )

    def _composer(self, draft: Draft) -> list[Part]:
        gives = [move.give for move in self._exchanges if move.take == draft.take]
        give = gives[0] if len(gives) == 1 else draft.give if draft.give in gives else ()
        size, taken = len(draft.take), text.cards(draft.take)
        taking = tr("**Take** {cards}", cards=taken)
        if give:
            status = lines(tr("**Give** {cards}", cards=text.cards(give)), taking)
        elif gives:
            status = lines(taking, tr("Now pick as many cards to give."))
        else:
            status = tr(
                "You have too little to give for {cards}: no good moves both ways, and a hand "
                "holds at most {limit} cards. Pick again.",
                cards=taken,
                limit=HAND_LIMIT,
            )
        giving = Menu(
            trn("Pick {count} to give…", "Pick {count} to give…", size),
            self.control(GIVE, Draft(draft.take)),
            _options(lambda card: tr("Give {card}", card=card), gives, give),
            least=size,
            most=size,
        )
        last_step = self._last_step(tr("Confirm exchange"), Draft(draft.take, give))
        return [status, [self._takes(draft.take)], [giving], last_step]

    def _last_step(self, label: str, draft: Draft) -> Row:
        label, ready = warned(label, self.view, draft.move), draft.move in self.enabled
        return [
            Button(label, self.control(CONFIRM, draft), ButtonStyle.success, enabled=ready),
            Button(tr("Cancel"), self.control(TAKE, "cancel")),
        ]


def _options(label: Callable[[Card], str], sets: Sequence[Cards], chosen: Cards) -> list[Option]:
    """Each card as often as any one set has it, numbered since Discord refuses repeated values."""
    distinct = set(sets)
    return [
        Option(label(card), f"{_LETTERS[card]}{n}", EMOJI[card], chosen=n < chosen.count(card))
        for card in Card
        for n in range(max((cards.count(card) for cards in distinct), default=0))
    ]
