"""Jaipur in words."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import partial

from engine.jaipur.cards import BONUSES, CAMEL_TOKEN, EMOJI, GOODS, Card, Pile
from engine.jaipur.moves import Exchange, Move, Sell, Take, TakeCamels
from engine.jaipur.rules import MOST_TURNS
from engine.jaipur.scoring import Decider, Ending, Result, Score
from engine.jaipur.views import MatchView, RoundView, TraderView, Turn
from render.language import phrase, tr, trc, trn, worded
from render.text import listed

Unnamed = Enum("Unnamed", "RIVAL")
RIVAL = Unnamed.RIVAL
Name = str | Unnamed | None
"""A name that is already safe to show; RIVAL for "your rival"; or None for the reader, "you"."""
Names = Sequence[Name]
"""By seat."""

EMBLEMS = ("☀️", "🌙")

# In characters, about what fits a phone: a line, and a line of small print.
_LINE, _SMALL_LINE = 34, 42

_ENDINGS = {
    Ending.TOKENS: phrase("The round ended because three goods ran out of tokens."),
    Ending.DECK: phrase("The round ended with no card left to draw."),
    Ending.TURNS: phrase("The round ended because {turns} turns were played."),
}
_TIE_BREAKS = {
    Decider.BONUS_TOKENS: phrase("Having more bonus tokens broke the tie."),
    Decider.GOODS_TOKENS: phrase("Having more goods tokens broke the tie."),
}
# By whether a seal is at stake.
_TIED = {
    True: phrase("Round {number} is tied on every count at {rupees}, so nobody gets a seal."),
    False: phrase("Round {number} is tied on every count at {rupees}."),
}
# Each is said of someone by name, of the reader, and of their rival.
_WON = {
    True: (
        phrase("{name} wins the seal of round {number}, {high} to {low}."),
        phrase("You win the seal of round {number}, {high} to {low}."),
    ),
    False: (
        phrase("{name} wins, {high} to {low}."),
        phrase("You win, {high} to {low}."),
        phrase("Your rival wins, {high} to {low}."),
    ),
}
_TOOK = (
    phrase("{name} took {cards}."),
    phrase("You took {cards}."),
    phrase("Your rival took {cards}."),
)
_GAVE = (
    phrase("{name} gave {given} for {taken}."),
    phrase("You gave {given} for {taken}."),
    phrase("Your rival gave {given} for {taken}."),
)
_SOLD = (phrase("{name} sold {cards}."), phrase("You sold {cards}."))
_SOLD_FOR = (
    phrase("{name} sold {cards} for {rupees}."),
    phrase("You sold {cards} for {rupees}."),
    phrase("Your rival sold {cards} for {rupees}."),
)
_SOLD_WITH_BONUS = (
    phrase("{name} sold {cards} for {rupees} and a bonus."),
    phrase("You sold {cards} for {rupees} and a bonus."),
    phrase("Your rival sold {cards} for {rupees} and a bonus."),
)


@worded.register(Card)
def card_name(card: Card, count: int = 1) -> str:
    """The word that follows `count`, as in "2 gold" and "2 camels"."""
    match card:
        case Card.DIAMOND:
            return trn("diamond", "diamonds", count)
        case Card.GOLD:
            return trn("gold", "gold", count)
        case Card.SILVER:
            return trn("silver", "silver", count)
        case Card.CLOTH:
            return trn("cloth", "cloth", count)
        case Card.SPICE:
            return trn("spice", "spice", count)
        case Card.LEATHER:
            return trn("leather", "leather", count)
        case Card.CAMEL:
            return trn("camel", "camels", count)


@worded.register
def _pile(pile: Pile) -> str:
    return cards(pile.cards, emoji=False) if pile.cards else tr("no cards")


def named(card: Card, count: int = 1, *, emoji: bool = True) -> str:
    """Such as "🌶️ spice": the kind, in the form that follows `count`."""
    return f"{EMOJI[card]} {card_name(card, count)}" if emoji else card_name(card, count)


def lot(card: Card, count: int, *, emoji: bool = True) -> str:
    """Such as "3 🌶️ spice"."""
    return f"{count} {named(card, count, emoji=emoji)}"


def cards(held: Iterable[Card], *, emoji: bool = True) -> str:
    """A lone card is counted too, since other languages would need an article."""
    return ", ".join(lot(*each, emoji=emoji) for each in Counter(held).items()) or tr("nothing")


def pictured(held: Iterable[Card]) -> str:
    """An emoji for each card, for where words would not fit."""
    return "".join(EMOJI[card] for card in held)


def order(move: Move, *, emoji: bool = True) -> str:
    """A move as an instruction: "sell 3 🌶️ spice"."""
    match move:
        case Take(good):
            return tr("take {card}", card=cards([good], emoji=emoji))
        case TakeCamels():
            return tr("take the {camels}", camels=named(Card.CAMEL, 2, emoji=emoji))
        case Exchange(take, give):
            given, taken = cards(give, emoji=emoji), cards(take, emoji=emoji)
            return tr("give {given} for {taken}", given=given, taken=taken)
        case Sell(good, count):
            return tr("sell {cards}", cards=lot(good, count, emoji=emoji))


def about(name: Name, theirs: str, yours: str, rivals: str = "", /, **values: object) -> str:
    """Whichever `phrase` fits the player. Whole sentences let a language decline "your rival"."""
    if name is RIVAL and rivals:
        return tr(rivals, **values)
    return tr(yours if name is None else theirs, name=called(name), **values)


def called(name: Name) -> str:
    """A player as a heading, outside any sentence."""
    if name is None:
        return trc("a heading", "You")
    return tr("Your rival") if name is RIVAL else name


def deed(turn: Turn, names: Names, *, emoji: bool = True) -> str:
    """A move, and the cards that it turned up."""
    did = move_made(turn, names, emoji=emoji)
    if not turn.drawn:
        return did
    return f"{did}\n-# {tr('Turned up: {cards}.', cards=cards(turn.drawn, emoji=emoji))}"


def move_made(turn: Turn, names: Names, *, emoji: bool = True, pay: bool = True) -> str:
    """With `emoji`, an exchange's cards are not named, or they would fill three lines."""
    name, said = names[turn.seat], partial(cards, emoji=emoji)
    match turn.move:
        case Take(good):
            return about(name, *_TOOK, cards=said([good]))
        case TakeCamels():
            return about(name, *_TOOK, cards=said([Card.CAMEL] * turn.camels))
        case Exchange(take, give):
            given, taken = map(pictured if emoji else said, (give, take))
            return about(name, *_GAVE, given=given, taken=taken)
        case Sell(good, count):
            sale = (_SOLD_WITH_BONUS if turn.bonus else _SOLD_FOR) if pay else _SOLD
            return about(name, *sale, cards=said([good] * count), rupees=rupees(turn.rupees))


def rupees(count: int) -> str:
    return trn("{count} rupee", "{count} rupees", count)


def seals(count: int) -> str:
    return trn("{count} seal", "{count} seals", count)


def payout(view: RoundView, sale: Sell) -> str:
    paid, bonus = view.quote(sale)
    if not bonus:
        return rupees(paid)
    least, most = min(BONUSES[bonus]), max(BONUSES[bonus])
    return tr("{rupees} + a bonus of {least}–{most}", rupees=rupees(paid), least=least, most=most)


def versus(names: Names) -> str:
    return tr("{first}  vs  {second}", first=called(names[0]), second=called(names[1]))


def news(view: MatchView, names: Names, *, emoji: bool, pay: bool = True) -> str:
    """The last move, and a round's score until both players have moved in the next."""
    rounds = (*view.earlier, view.round)
    scored, since = len(view.results), () if view.round.result else view.round.history

    def told(turn: Turn, *, pay: bool = False) -> str:
        return move_made(turn, names, emoji=emoji and not isinstance(turn.move, Sell), pay=pay)

    if len(since) >= 2 or not scored:
        return told(since[-1], pay=pay) if since else ""
    last = rounds[scored - 1].history[-1]
    # Whoever ends a round may also open the next, before their rival has seen either move.
    unseen = [last] if all(turn.seat == last.seat for turn in since) else []
    score = ", ".join(map("{} {}".format, map(called, names), view.results[-1].rupees))
    result = tr("Round {number}: {score}.", number=scored, score=score)
    return " ".join([*map(told, unseen), result, *map(told, since)])


def brief_news(view: MatchView, names: Names, *, emoji: bool) -> str:
    """The same in a line or two of a phone: in small print if need be, and then with emblems."""
    told = news(view, names, emoji=emoji)
    shown = told.replace("**", "")
    length = len(shown) + 1.5 * sum(unicodedata.category(char) == "So" for char in shown)  # emoji
    if length <= _LINE:
        return told
    return "-# " + (news(view, EMBLEMS, emoji=True) if emoji and length > _SMALL_LINE else told)


def verdict(result: Result, number: int, names: Names, to_win: int = 2) -> str:
    """With `to_win` at 0, no seal is at stake."""
    high, low = sorted(result.rupees, reverse=True)
    if result.winner is None or result.decider is None:
        return tr(_TIED[bool(to_win)], number=number, rupees=rupees(high))
    won = about(names[result.winner], *_WON[bool(to_win)], number=number, high=high, low=low)
    return f"{won} {tr(_TIE_BREAKS[result.decider])}" if result.decider in _TIE_BREAKS else won


def ending(result: Result) -> str:
    return tr(_ENDINGS[result.ending], turns=MOST_TURNS)


def sheet_alt(result: Result, number: int, to_win: int = 2) -> str:
    sums = map(score_line, result.scores, _emblem_names())
    return " ".join([tr("Score sheet."), *sums, verdict(result, number, _emblem_names(), to_win)])


def score_line(score: Score, name: str) -> str:
    """One player's column of the score sheet."""
    camel_token = phrase("camel token {value}") if score.camel_token else phrase("no camel token")
    return tr(
        "{name}: goods {goods} in {tokens}, bonuses {bonuses}, {herd} and {camel_token}, "
        "total {total}.",
        name=name,
        goods=score.goods_rupees,
        tokens=trn("{count} token", "{count} tokens", len(score.tokens)),
        bonuses=" + ".join(str(bonus.value) for bonus in score.bonuses) or _none(),
        herd=lot(Card.CAMEL, score.herd, emoji=False),
        camel_token=tr(camel_token, value=CAMEL_TOKEN),
        total=score.rupees,
    )


def table_alt(view: MatchView) -> str:
    number, names = tr("Round {number}.", number=view.round_number), _emblem_names()
    state = tr("{name} to move.", name=names[view.round.to_move])
    if view.winner is not None:
        state = tr("{name} has won.", name=names[view.winner])
    traders = (trader_line(view, seat, name) for seat, name in enumerate(names))
    return " ".join([number, state, *stalls(view.round), *traders])


def stalls(view: RoundView, space: str = " ") -> list[str]:
    """The market, and then what is left of the tokens and the deck."""
    left = (space.join(map(worded, [good, *(view.stack(good) or [_none()])])) for good in GOODS)
    return [
        tr("Market: {cards}.", cards=cards(view.market, emoji=False)),
        tr("Tokens: {stacks}.", stacks=", ".join(left)),
        tr("Bonuses left for 3/4/5 cards: {counts}.", counts="/".join(map(str, view.bonuses_left))),
        trn("Deck: {count} card.", "Deck: {count} cards.", view.deck_size),
    ]


def trader_line(view: MatchView, seat: int, name: Name) -> str:
    """What everyone knows of one player."""
    trader, won = view.round.traders[seat], view.seals[seat]
    sizes = [str(size) for size in sorted(trader.bonus_sizes)]
    bonuses = trn(
        "a bonus for {sizes} cards", "bonuses for {sizes} cards", len(sizes), sizes=listed(sizes)
    )
    facts = [
        seals(won) if won else "",
        rupees(view.round.open_rupees(seat)),
        bonuses if sizes else "",
        _herd(trader),
    ]
    line = tr("{name}: {facts}.", name=called(name), facts=", ".join(filter(None, facts)))
    return f"{line} {tr('Hand: {cards}.', cards=known_hand(view.round, seat, emoji=False))}"


def known_hand(view: RoundView, seat: int, *, emoji: bool) -> str:
    """What anyone who has followed the round can tell of a hand."""
    known = view.known_goods(seat)
    unknown = view.traders[seat].hand_size - len(known)
    facts = [cards(known, emoji=emoji)] if known or not unknown else []
    facts += [trn("{count} unknown card", "{count} unknown cards", unknown)] if unknown else []
    return listed(facts)


def hand_alt(trader: TraderView, seat: int) -> str:
    return " ".join(holdings(trader, _emblem_names()[seat]))


def holdings(trader: TraderView, name: Name) -> list[str]:
    """What only a player knows of their own things."""
    held = cards(trader.hand or (), emoji=False)
    bonuses = " + ".join(map(str, trader.bonus_values or ()))
    return [
        about(name, phrase("{name}'s hand: {cards}."), phrase("Your hand: {cards}."), cards=held),
        tr("Herd: {herd}.", herd=_herd(trader)),
        *([tr("Bonuses: {bonuses}.", bonuses=bonuses)] if bonuses else []),
        tr("Total: {rupees}.", rupees=rupees(trader.known_rupees)),
    ]


def _emblem_names() -> tuple[str, str]:
    return trc("a player's emblem", "Sun"), trc("a player's emblem", "Moon")


def _herd(trader: TraderView) -> str:
    if trader.herd is not None:
        return lot(Card.CAMEL, trader.herd, emoji=False)
    return tr("some camels") if trader.has_camels else tr("no camels")


def _none() -> str:
    return trc("tokens", "none")
