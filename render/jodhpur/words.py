"""The race in words: the story of the last flip, labels for moves, and alt text.

`names` are the drivers' names by seat, already safe to show.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby

from engine.jodhpur.cards import ACE, SUITS, Booster, Card, Flip, Suit
from engine.jodhpur.events import Earning, Event, Flipped, JokerActed, Moved, Picked, Reshuffled
from engine.jodhpur.flips import has_mega_fan
from engine.jodhpur.moves import Boost, Drive, Guess, Move, Pick, Step
from engine.jodhpur.road import FINISH
from engine.jodhpur.views import RaceView
from render.text import counted, listed

CRY = "OK OK OK! JODHPUR!"
PIPS = {Suit.HEARTS: "♥️", Suit.SPADES: "♠️", Suit.DIAMONDS: "♦️", Suit.CLUBS: "♣️"}

_BOOSTER_CRIES = {Booster.QUEEN: "Make way! Make way!", Booster.KING: "Order! Order!"}
_ORDERS = {step: str(step) for step in Step} | {Step.CHANGE: "change lane"}
_DEEDS = {
    Step.REPAIR: "repairs",
    Step.OVERTAKE: "overtakes",
    Step.FORWARD: "goes forward",
    Step.CHANGE: "changes lane",
}
_MEDALS = ("🥇", "🥈", "🥉", "4th")


def driver(seat: int, names: Sequence[str]) -> str:
    return f"{PIPS[SUITS[seat]]} {names[seat]}"


def standings(view: RaceView) -> tuple[int, ...]:
    """Race order, and then anyone who has yet to pick a lane."""
    return tuple(dict.fromkeys((*view.road.order, *view.seats)))


def move_label(move: Move) -> str:
    """Such as "Overtake, then forward 2"."""
    match move:
        case Pick(lane):
            return f"{lane.capitalize()} lane"
        case Guess(lane):
            return lane.capitalize()
        case Boost(booster, step):
            return booster.label + (f": {_ORDERS[step]}" if step else "")
        case Drive(steps):
            return _spell(steps, _ORDERS).capitalize() or "Stay put"


def story(view: RaceView, names: Sequence[str]) -> str:
    """The last flip and everything since, or the crowd before the first."""
    lines = [] if view.last else list(_crowd(view, names))
    for event in view.events:
        lines += _tell(event, names)
    return "\n".join(lines)


def result(view: RaceView, names: Sequence[str]) -> str:
    """Who won, and where the others were."""
    order = view.road.order
    winner, flips = f"**{driver(order[0], names)}**", counted(view.flips, "flip")
    if not view.road.finished:
        headline = f"Time is up after {flips}, with {winner} in front."
    elif len(order) == 1:
        headline = f"{winner} delivers the wedding suits in **{flips}**."
    else:
        headline = f"{winner} is first to the wedding, in {flips}!"
    others = (
        f"{_MEDALS[place]} {driver(seat, names)}, {FINISH - view.road[seat].space} to go"
        for place, seat in enumerate(order[1:], start=1)
    )
    return "\n".join((f"{_MEDALS[0]} {headline}", *others))


def race_alt(view: RaceView) -> str:
    """All that the race picture shows, for a screen reader."""
    if view.last:
        left, right = map(_card_name, view.last.flip)
        cards = f"Flip {view.flips}: left {left}, right {right}."
    else:
        cards = f"The crowd: {', '.join(_card_name(c) for flip in view.crowd for c in flip)}."
    drivers = (_describe(view, seat) for seat in standings(view))
    return " ".join(("Rickshaws in the Blue City.", cards, *drivers))


def podium_alt(view: RaceView) -> str:
    places = ", ".join(f"{n} {SUITS[seat]}" for n, seat in enumerate(view.road.order, start=1))
    return f"The podium under fireworks, after {counted(view.flips, 'flip')}: {places}."


def _describe(view: RaceView, seat: int) -> str:
    facts = ["no lane yet"]
    if seat in view.road.order:
        own = view.road[seat]
        facts = [f"{own.lane} lane", f"space {own.space}", f"{FINISH - own.space} to go"]
        if blocker := view.road.blocker(seat):
            facts.append(f"behind {SUITS[blocker.seat]}")
        if own.broken:
            facts.append("broken down")
    held = ", ".join(booster.label for booster in view.boosters[seat]) or "no boosters"
    return f"{SUITS[seat].capitalize()}: {', '.join(facts)}; holds {held}."


def _crowd(view: RaceView, names: Sequence[str]) -> Iterable[str]:
    first, second = (" ".join(map(_card, flip)) for flip in view.crowd)
    yield f"**The crowd** turns out: {first}, then {second}."
    for seat in view.seats:
        if has_mega_fan(view.crowd, seat):
            yield f"{driver(seat, names)} is its darling, and gets the **Mega Fan**."


def _tell(event: Event, names: Sequence[str]) -> Iterable[str]:
    match event:
        case Picked(seat, lane):
            yield f"{driver(seat, names)} lines up in the {lane} lane."
        case Flipped(number, flip, earnings):
            verdict = f"{flip.higher} is higher" if flip.higher else "equal, so everyone earns 1"
            left, right = map(_card, flip)
            yield f"**Flip {number}** is {left} against {right}: {verdict}."
            for seat, earning in enumerate(earnings):
                yield f"> {driver(seat, names)} {_earned(earning, flip)}"
        case JokerActed(lane, carried, discarded):
            riders = listed([driver(seat, names) for seat in carried]) or "nobody"
            loss = f", and the {lane.other} lane loses {counted(discarded, 'card')}"
            yield f"🃏 The {lane} lane's Joker carries {riders} forward{loss if discarded else ''}."
        case Moved():
            yield _moved(event, names)
        case Reshuffled():
            yield "A lane has run out of cards, so all 42 are shuffled and dealt again."


def _earned(earning: Earning, flip: Flip) -> str:
    if earning.broke_down:
        return "**breaks down** on the Ace, and earns nothing."
    reasons = []
    if earning.called:
        reasons.append("a good guess" if flip.higher else "equal ranks")
    if earning.suit_cards:
        reasons.append(counted(earning.suit_cards, "suit card"))
    why = f" for {' and '.join(reasons)}" if reasons else ""
    cry = f" **{CRY}**" if earning.cries else ""
    return f"guessed {earning.guess}: **+{earning.points}**{why}.{cry}"


def _moved(move: Moved, names: Sequence[str]) -> str:
    who = driver(move.seat, names)
    deeds = _spell(move.steps, _DEEDS) or "stays put"
    if Step.FORWARD in move.steps:
        deeds += ", to the **finish**" if move.space == FINISH else f", to space {move.space}"
    if move.booster is None:
        return f"{who} {deeds}."
    cry = f"*“{_BOOSTER_CRIES[move.booster]}”* " if move.booster in _BOOSTER_CRIES else ""
    return f"{cry}{who} plays the {move.booster.label} and {deeds}."


def _spell(steps: Sequence[Step], words: dict[Step, str]) -> str:
    runs = ((words[step], len(list(run))) for step, run in groupby(steps))
    return ", then ".join(word if times == 1 else f"{word} {times}" for word, times in runs)


def _card(card: Card) -> str:
    if card.suit is None:
        return "**Joker**"
    return f"**{'A' if card.rank == ACE else card.rank}**{PIPS[card.suit]}"


def _card_name(card: Card) -> str:
    if card.suit is None:
        return "Joker"
    return f"{'Ace' if card.rank == ACE else card.rank} of {card.suit}"
