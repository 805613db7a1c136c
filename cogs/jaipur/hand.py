"""The controls under a hand. Every legal move can be reached, and nothing else is enabled."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from discord import ButtonStyle

from cogs.core.base import UNKNOWN_CONTROL
from cogs.core.controls import Button, Control, Menu, Option, Row
from cogs.core.screen import Part
from engine.jaipur.cards import EMOJI, HAND_LIMIT, Card, Cards, goods_in, tidy
from engine.jaipur.moves import Exchange, Move, Sell, Take, TakeCamels
from engine.jaipur.views import RoundView
from host import Refusal, Summary
from render.jaipur import text

# An exchange's notation is too long for a custom_id. Posted controls hold these, so they are fixed.
_LETTERS = dict(zip(Card, "dgscplm", strict=True))
_CARDS = {letter: card for card, letter in _LETTERS.items()}


@dataclass(frozen=True, slots=True)
class Draft:
    """An exchange as far as it has been composed."""

    take: Cards = ()
    give: Cards = ()

    @classmethod
    def parse(cls, code: str) -> Self:
        take, _, give = code.partition("-")
        return cls(picked(take), picked(give))

    def __str__(self) -> str:
        return "-".join("".join(map(_LETTERS.__getitem__, side)) for side in (self.take, self.give))


def picked(values: Iterable[str]) -> Cards:
    """The cards behind a menu's values, or behind a string of letters."""
    try:
        return tidy(_CARDS[value[:1]] for value in values)
    except KeyError:
        raise Refusal(UNKNOWN_CONTROL) from None


def controls(match: Summary, view: RoundView, draft: Draft) -> list[Part]:
    moves = view.legal_moves()
    exchanges = [move for move in moves if isinstance(move, Exchange)]
    if draft.take and exchanges:
        return _composer(match, view, exchanges, draft)
    return [
        market_row(view, moves, Control.on(match, "jaipur.play")),
        [_sales(match, view, moves)],
        [_takes(match, view, exchanges, ())],
    ]


def market_row(view: RoundView, enabled: Sequence[Move], control: Control) -> Row:
    """One button for each kind of card in the market."""
    buttons = []
    for card in dict.fromkeys(view.market):
        count = view.market.count(card)
        move = TakeCamels() if card is Card.CAMEL else Take(card)
        label = f"Take {card}" if card is not Card.CAMEL or count == 1 else f"Take {count} camels"
        own = Control(control.action, f"{control.argument}{move}", control.match_id, control.turn)
        buttons.append(Button(label, own, ButtonStyle.primary, EMOJI[card], move in enabled))
    return buttons


def _sales(match: Summary, view: RoundView, moves: Sequence[Move]) -> Menu:
    options = [
        Option(f"Sell {m.count} {m.good}: {text.payout(view, m)}", str(m), EMOJI[m.good])
        for m in moves
        if isinstance(m, Sell)
    ]
    prompt = "Sell…" if options or not moves else "Nothing to sell yet"
    return Menu(prompt, Control.on(match, "jaipur.play", "sale"), options)


def _takes(match: Summary, view: RoundView, exchanges: Sequence[Exchange], chosen: Cards) -> Menu:
    offered = _most_of_each([move.take for move in exchanges])
    possible = exchanges or not view.legal_moves()
    return Menu(
        "Exchange: take 2 or more…" if possible else "No exchange is possible",
        Control.on(match, "jaipur.take"),
        _options("Take", offered, chosen),
        least=2,
        most=max((len(move.take) for move in exchanges), default=2),
    )


def _composer(
    match: Summary, view: RoundView, exchanges: Sequence[Exchange], draft: Draft
) -> list[Part]:
    gives = [move.give for move in exchanges if move.take == draft.take]
    give = gives[0] if len(gives) == 1 else draft.give if draft.give in gives else ()
    size = len(draft.take)
    if give:
        status = f"**Give** {text.cards(give)}\n**Take** {text.cards(draft.take)}"
    elif gives:
        status = f"**Take** {text.cards(draft.take)}\nNow pick {size} cards to give."
    else:
        status = (
            f"You have too little to give for {text.cards(goods_in(draft.take))}: no good moves "
            f"both ways, and a hand holds at most {HAND_LIMIT} cards. Pick again."
        )
    giving = Control.on(match, "jaipur.give", Draft(draft.take))
    confirm = Control.on(match, "jaipur.exchange", Draft(draft.take, give))
    offered = _options("Give", _most_of_each(gives), give)
    return [
        status,
        [_takes(match, view, exchanges, draft.take)],
        [Menu(f"Pick {size} to give…", giving, offered, least=size, most=size)],
        [
            Button("Confirm exchange", confirm, ButtonStyle.success, enabled=bool(give)),
            Button("Cancel", Control.on(match, "jaipur.take", "cancel")),
        ],
    ]


def _most_of_each(sets: Sequence[Cards]) -> Cards:
    """Each card as many times as any one of the sets has it."""
    most = {card: max((cards.count(card) for cards in sets), default=0) for card in Card}
    return tuple(card for card in Card for _ in range(most[card]))


def _options(verb: str, offered: Cards, chosen: Cards) -> list[Option]:
    """Discord refuses repeated values, so each copy of a card is numbered."""
    return [
        Option(f"{verb} {card}", f"{_LETTERS[card]}{n}", EMOJI[card], chosen=n < chosen.count(card))
        for card in dict.fromkeys(offered)
        for n in range(offered.count(card))
    ]
