"""Jaipur in words. `names` are the two players' names, already safe to show."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.jaipur.cards import BONUSES, CAMEL_TOKEN, EMOJI, GOODS, Card
from engine.jaipur.moves import Exchange, Move, Sell, Take, TakeCamels
from engine.jaipur.round import MOST_TURNS
from engine.jaipur.scoring import Decider, Ending, Result, Score
from engine.jaipur.views import MatchView, RoundView, TraderView, Turn
from render.text import counted, lines, listed

EMBLEMS = ("☀️", "🌙")
SEAL = "🏵️"

_EMBLEM_NAMES = ("Sun", "Moon")
_ENDINGS = {
    Ending.TOKENS: "three goods ran out of tokens",
    Ending.DECK: "the deck ran out",
    Ending.TURNS: f"{MOST_TURNS} turns were played",
}


def cards(held: Iterable[Card], *, emoji: bool = True) -> str:
    lots = [_lot(card, count, emoji=emoji) for card, count in Counter(held).items()]
    return ", ".join(lots) or "nothing"


def order(move: Move, *, emoji: bool = True) -> str:
    """A move as an instruction: "sell 3 🌶️ spice"."""
    match move:
        case Take(good):
            return f"take {cards([good], emoji=emoji)}"
        case TakeCamels():
            return f"take the {_named(Card.CAMEL, 2, emoji=emoji)}"
        case Exchange(take, give):
            return f"give {cards(give, emoji=emoji)} for {cards(take, emoji=emoji)}"
        case Sell(good, count):
            return f"sell {count} {_named(good, count, emoji=emoji)}"


def deed(turn: Turn, names: Sequence[str]) -> str:
    match turn.move:
        case Take(good):
            did = f"took {cards([good])}"
        case TakeCamels():
            did = f"took {turn.camels} {_named(Card.CAMEL, turn.camels)}"
        case Exchange(take, give):
            did = f"gave {cards(give)} for {cards(take)}"
        case Sell(good, count):
            did = f"sold {count} {_named(good, count)}"
            did += f" for {counted(turn.rupees, 'rupee')}" + (" and a bonus" if turn.bonus else "")
    return f"{names[turn.seat]} {did}."


def payout(view: RoundView, sale: Sell) -> str:
    rupees, bonus = view.quote(sale)
    extra = f" + a bonus of {min(BONUSES[bonus])}–{max(BONUSES[bonus])}" if bonus else ""
    return counted(rupees, "rupee") + extra


def versus(view: MatchView, names: Sequence[str]) -> str:
    sides = (
        f"{name} {SEAL * seals}".strip() for name, seals in zip(names, view.seals, strict=True)
    )
    return "  vs  ".join(sides)


def news(view: MatchView, names: Sequence[str], moves: int = 1) -> str:
    """The last moves, and the last round's result until both players have moved in this one."""
    played = [deed(turn, names) for turn in view.round.history[-moves:]]
    if len(view.round.history) >= 2 or not view.earlier:
        return lines(*played)
    last = view.earlier[-1]
    ending = None if played else deed(last.history[-1], names)
    return lines(ending, verdict(view.results[-1], len(view.earlier), names), *played)


def verdict(result: Result, number: int, names: Sequence[str]) -> str:
    high, low = sorted(result.rupees, reverse=True)
    if result.winner is None:
        return f"Round {number} is tied on every count at {high} rupees, so nobody gets a seal."
    how = "" if result.decider is Decider.RUPEES else f", with more {result.decider}"
    return f"{names[result.winner]} wins the {SEAL} seal of round {number}, {high} to {low}{how}."


def sheet(result: Result, number: int, names: Sequence[str]) -> str:
    return lines(
        f"### Round {number} is scored",
        verdict(result, number, names),
        f"-# It ended because {_ENDINGS[result.ending]}.",
    )


def sheet_alt(result: Result, number: int) -> str:
    sums = (f"{name}: {_sum(s)}." for name, s in zip(_EMBLEM_NAMES, result.scores, strict=True))
    return " ".join(["Score sheet.", *sums, verdict(result, number, _EMBLEM_NAMES)])


def table_alt(view: MatchView) -> str:
    round_ = view.round
    stacks = (f"{good} {' '.join(map(str, round_.stack(good))) or 'none'}" for good in GOODS)
    bonuses = (f"{round_.bonus_stack_height(size)} for {size} cards" for size in BONUSES)
    traders = (
        f"{_EMBLEM_NAMES[seat]}: {counted(view.seals[seat], 'seal')}, "
        f"{counted(round_.open_rupees(seat), 'rupee')}, {_holdings(trader)}."
        for seat, trader in enumerate(round_.traders)
    )
    status = (
        f"{_EMBLEM_NAMES[round_.to_move]} to move."
        if view.winner is None
        else f"{_EMBLEM_NAMES[view.winner]} has won."
    )
    return " ".join(
        [
            f"Round {view.round_number}. {status} Market: {cards(round_.market, emoji=False)}.",
            f"Tokens left, top first: {'; '.join(stacks)}.",
            f"Bonus tokens left: {', '.join(bonuses)}. Deck: {counted(round_.deck_size, 'card')}.",
            *traders,
        ]
    )


def hand_alt(view: MatchView, seat: int) -> str:
    trader = view.round.traders[seat]
    bonuses = listed([str(value) for value in trader.bonus_values or ()]) or "none"
    return (
        f"{_EMBLEM_NAMES[seat]}'s hand: {cards(trader.hand or (), emoji=False)}. "
        f"Herd: {counted(trader.herd or 0, 'camel')}. Bonus tokens: {bonuses}."
    )


def _holdings(trader: TraderView) -> str:
    if trader.herd is not None:
        herd = counted(trader.herd, "camel")
    else:
        herd = "some camels" if trader.has_camels else "no camels"
    kinds = [f"{n} for {size} cards" for size, n in sorted(Counter(trader.bonus_sizes).items())]
    return (
        f"{counted(trader.hand_size, 'card')} in hand, {herd}, "
        f"{counted(len(trader.tokens), 'goods token')}, bonus tokens: {listed(kinds) or 'none'}"
    )


def _sum(score: Score) -> str:
    bonuses = " + ".join(str(bonus.value) for bonus in score.bonuses) or "none"
    camel = f"camel token {CAMEL_TOKEN}" if score.camel_token else "no camel token"
    return (
        f"goods {score.goods_rupees} in {counted(len(score.tokens), 'token')}, bonuses {bonuses}, "
        f"{counted(score.herd, 'camel')} and {camel}, total {score.rupees}"
    )


def _lot(card: Card, count: int, *, emoji: bool) -> str:
    name = _named(card, count, emoji=emoji)
    return name if count == 1 and emoji else f"{count} {name}"


def _named(card: Card, count: int, *, emoji: bool = True) -> str:
    noun = f"{card}s" if count > 1 and card in (Card.DIAMOND, Card.CAMEL) else card
    return f"{EMOJI[card]} {noun}" if emoji else noun
