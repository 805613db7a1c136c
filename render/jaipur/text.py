"""Jaipur in words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from threading import Lock

from cachetools import LRUCache, cached

from engine.jaipur.cards import BONUSES, CAMEL_TOKEN, EMOJI, GOODS, Card, Pile
from engine.jaipur.moves import Exchange, Move, Sell, Take, TakeCamels
from engine.jaipur.rules import MOST_TURNS
from engine.jaipur.scoring import Decider, Ending, Result, Score
from engine.jaipur.views import MatchView, RoundView, TraderView, Turn
from render.language import current, phrase, tr, trc, trn, worded
from render.text import lines, listed

Names = Sequence[str | None]
"""By seat, and already safe to show. None is the reader, who is called "you"."""

EMBLEMS = ("☀️", "🌙")
SEAL = "🏵️"

_ENDINGS = {
    Ending.TOKENS: phrase("It ended because three goods ran out of tokens."),
    Ending.DECK: phrase("It ended because the deck ran out."),
    Ending.TURNS: phrase("It ended because {turns} turns were played."),
}
_TIE_BREAKS = {
    Decider.BONUS_TOKENS: phrase("Having more bonus tokens broke the tie."),
    Decider.GOODS_TOKENS: phrase("Having more goods tokens broke the tie."),
}
_DEEDS = {
    "take": (phrase("{name} took {cards}."), phrase("You took {cards}.")),
    "exchange": (
        phrase("{name} gave {given} for {taken}."),
        phrase("You gave {given} for {taken}."),
    ),
    "sale": (phrase("{name} sold {cards} for {rupees}."), phrase("You sold {cards} for {rupees}.")),
    "big sale": (
        phrase("{name} sold {cards} for {rupees} and a bonus."),
        phrase("You sold {cards} for {rupees} and a bonus."),
    ),
}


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


def lot(card: Card, count: int, *, emoji: bool = True) -> str:
    """Such as "3 🌶️ spice"."""
    return f"{count} {_named(card, count, emoji=emoji)}"


def cards(held: Iterable[Card], *, emoji: bool = True) -> str:
    lots = (
        _named(card, 1) if count == 1 and emoji else lot(card, count, emoji=emoji)
        for card, count in Counter(held).items()
    )
    return ", ".join(lots) or tr("nothing")


def order(move: Move, *, emoji: bool = True) -> str:
    """A move as an instruction: "sell 3 🌶️ spice"."""
    match move:
        case Take(good):
            return tr("take {card}", card=cards([good], emoji=emoji))
        case TakeCamels():
            return tr("take the {camels}", camels=_named(Card.CAMEL, 2, emoji=emoji))
        case Exchange(take, give):
            given, taken = cards(give, emoji=emoji), cards(take, emoji=emoji)
            return tr("give {given} for {taken}", given=given, taken=taken)
        case Sell(good, count):
            return tr("sell {cards}", cards=lot(good, count, emoji=emoji))


def about(name: str | None, theirs: str, yours: str, /, **values: object) -> str:
    """One of two `phrase`s, as the player is someone else or the reader."""
    return tr(yours if name is None else theirs, name=name, **values)


def called(name: str | None) -> str:
    """A player as a heading, outside any sentence."""
    return trc("a heading", "You") if name is None else name


def deed(turn: Turn, names: Names, *, emoji: bool = True) -> str:
    """A move, and the cards that it turned up."""
    name = names[turn.seat]
    match turn.move:
        case Take(good):
            did = about(name, *_DEEDS["take"], cards=lot(good, 1, emoji=emoji))
        case TakeCamels():
            did = about(name, *_DEEDS["take"], cards=lot(Card.CAMEL, turn.camels, emoji=emoji))
        case Exchange(take, give):
            # A lone card is counted too, since in French it would need an article.
            given, taken = (
                ", ".join(lot(*each, emoji=emoji) for each in Counter(side).items())
                for side in (give, take)
            )
            did = about(name, *_DEEDS["exchange"], given=given, taken=taken)
        case Sell(good, count):
            sold, kind = lot(good, count, emoji=emoji), "big sale" if turn.bonus else "sale"
            did = about(name, *_DEEDS[kind], cards=sold, rupees=rupees(turn.rupees))
    if not turn.drawn:
        return did
    return f"{did}\n-# {tr('Turned up: {cards}.', cards=cards(turn.drawn, emoji=emoji))}"


def rupees(count: int) -> str:
    return trn("{count} rupee", "{count} rupees", count)


def payout(view: RoundView, sale: Sell) -> str:
    paid, bonus = view.quote(sale)
    if not bonus:
        return rupees(paid)
    least, most = min(BONUSES[bonus]), max(BONUSES[bonus])
    return tr("{rupees} + a bonus of {least}–{most}", rupees=rupees(paid), least=least, most=most)


def versus(view: MatchView, names: Names) -> str:
    first, second = (
        f"{called(name)} {SEAL * seals}".strip()
        for name, seals in zip(names, view.seals, strict=True)
    )
    return tr("{first}  vs  {second}", first=first, second=second)


def news(view: MatchView, names: Names, moves: int = 1, *, emoji: bool = True) -> str:
    """The last moves, and the last round's result until both players have moved in this one."""
    played = [deed(turn, names, emoji=emoji) for turn in view.round.history[-moves:]]
    if len(view.round.history) >= 2 or not view.earlier:
        return lines(*played)
    last = view.earlier[-1]
    # Whoever ends a round may also open the next, before their rival has seen either move.
    unseen = all(turn.seat == last.history[-1].seat for turn in view.round.history)
    ending = deed(last.history[-1], names, emoji=emoji) if unseen else None
    return lines(
        ending, verdict(view.results[len(view.earlier) - 1], len(view.earlier), names), *played
    )


def verdict(result: Result, number: int, names: Names) -> str:
    high, low = sorted(result.rupees, reverse=True)
    if result.winner is None or result.decider is None:
        return tr(
            "Round {number} is tied on every count at {rupees}, so nobody gets a seal.",
            number=number,
            rupees=rupees(high),
        )
    won = about(
        names[result.winner],
        phrase("{name} wins the {seal} seal of round {number}, {high} to {low}."),
        phrase("You win the {seal} seal of round {number}, {high} to {low}."),
        seal=SEAL,
        number=number,
        high=high,
        low=low,
    )
    return f"{won} {tr(_TIE_BREAKS[result.decider])}" if result.decider in _TIE_BREAKS else won


def sheet(result: Result, number: int, names: Names) -> str:
    return lines(
        "### " + tr("Round {number} is scored", number=number),
        verdict(result, number, names),
        "-# " + tr(_ENDINGS[result.ending], turns=MOST_TURNS),
    )


def sheet_alt(result: Result, number: int) -> str:
    sums = map(score_line, result.scores, _emblem_names())
    return " ".join([tr("Score sheet."), *sums, verdict(result, number, _emblem_names())])


def score_line(score: Score, name: str) -> str:
    """One player's column of the score sheet."""
    return tr(
        "{name}: goods {goods} in {tokens}, bonuses {bonuses}, {herd} and {camel_token}, "
        "total {total}.",
        name=name,
        goods=score.goods_rupees,
        tokens=trn("{count} token", "{count} tokens", len(score.tokens)),
        bonuses=" + ".join(str(bonus.value) for bonus in score.bonuses) or _none(),
        herd=lot(Card.CAMEL, score.herd, emoji=False),
        camel_token=tr("camel token {value}", value=CAMEL_TOKEN)
        if score.camel_token
        else tr("no camel token"),
        total=score.rupees,
    )


@cached(LRUCache(64), key=lambda view: (view, current()), lock=Lock())
def table_alt(view: MatchView) -> str:
    """Cached, since each move puts it in three messages."""
    round_, names = view.round, _emblem_names()
    stacks = "; ".join(f"{worded(good)} {stack(round_, good)}" for good in GOODS)
    return " ".join(
        [
            tr("Round {number}.", number=view.round_number),
            tr("{name} to move.", name=names[round_.to_move])
            if view.winner is None
            else tr("{name} has won.", name=names[view.winner]),
            tr("Market: {cards}.", cards=cards(round_.market, emoji=False)),
            tr("Tokens left, top first: {stacks}.", stacks=stacks),
            *supply(round_),
            *(trader_line(view, seat, name) for seat, name in enumerate(names)),
        ]
    )


def stack(view: RoundView, good: Card) -> str:
    return " ".join(map(str, view.stack(good))) or _none()


def supply(view: RoundView) -> tuple[str, str]:
    bonuses = _bonus_tokens(zip(BONUSES, view.bonuses_left, strict=True))
    return (
        tr("Bonus tokens left: {tokens}.", tokens=bonuses),
        trn("Deck: {count} card.", "Deck: {count} cards.", view.deck_size),
    )


def trader_line(view: MatchView, seat: int, name: str) -> str:
    """What the table shows of one player."""
    trader = view.round.traders[seat]
    return tr(
        "{name}: {seals}, {rupees}, {cards} in hand, {herd}, {tokens}, bonus tokens: {bonuses}.",
        name=name,
        seals=trn("{count} seal", "{count} seals", view.seals[seat]),
        rupees=rupees(view.round.open_rupees(seat)),
        cards=trn("{count} card", "{count} cards", trader.hand_size),
        herd=_herd(trader),
        tokens=trn("{count} goods token", "{count} goods tokens", len(trader.tokens)),
        bonuses=_bonus_tokens(sorted(Counter(trader.bonus_sizes).items())),
    )


def hand_alt(trader: TraderView, seat: int) -> str:
    return " ".join(holdings(trader, _emblem_names()[seat]))


def holdings(trader: TraderView, name: str | None) -> list[str]:
    """What only a player knows of their own things."""
    held = cards(trader.hand or (), emoji=False)
    bonuses = listed([str(value) for value in trader.bonus_values or ()]) or _none()
    return [
        about(name, phrase("{name}'s hand: {cards}."), phrase("Your hand: {cards}."), cards=held),
        tr("Herd: {herd}.", herd=_herd(trader)),
        tr("Value of bonus tokens: {bonuses}.", bonuses=bonuses),
        tr("Total with bonuses: {rupees}.", rupees=rupees(trader.known_rupees)),
    ]


def _emblem_names() -> tuple[str, str]:
    return trc("a player's emblem", "Sun"), trc("a player's emblem", "Moon")


def _herd(trader: TraderView) -> str:
    if trader.herd is not None:
        return lot(Card.CAMEL, trader.herd, emoji=False)
    return tr("some camels") if trader.has_camels else tr("no camels")


def _bonus_tokens(by_size: Iterable[tuple[int, int]]) -> str:
    kinds = [tr("{tokens} for {size} cards", tokens=count, size=size) for size, count in by_size]
    return listed(kinds) or _none()


def _none() -> str:
    return trc("tokens", "none")


def _named(card: Card, count: int, *, emoji: bool = True) -> str:
    return f"{EMOJI[card]} {card_name(card, count)}" if emoji else card_name(card, count)
