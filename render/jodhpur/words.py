"""The race in words: its highlights, the text board, the result, and alt text.

An `order` is the seats from first place to last, which need not be their order on the road.
"""

from collections.abc import Iterator
from dataclasses import replace

from engine.jodhpur.cards import SUITS, Booster
from engine.jodhpur.events import Event, Flipped, JokerActed, Moved
from engine.jodhpur.moves import Step
from engine.jodhpur.road import FINISH
from engine.jodhpur.views import Phase, RaceView
from render.jodhpur.cast import Cast
from render.jodhpur.names import lane_name, route
from render.language import phrase, tr, trn, worded
from render.text import capitalised, escaped, lines, listed

CRY = "OK OK OK! JODHPUR!"
"""The game's name, and so the same in every language."""

_CRIES = {
    Booster.QUEEN: phrase("“Make way! Make way!”"),
    Booster.KING: phrase("“Order! Order!”"),
    Booster.FAN: phrase("The crowd goes wild!"),
}
_FLIPS_EXPLAINED = 3  # after these, a point for a suit goes without saying


def race_order(view: RaceView) -> tuple[int, ...]:
    """Race order, and then anyone who has yet to pick a lane."""
    return tuple(dict.fromkeys((*view.road.order, *view.seats)))


def highlight(view: RaceView) -> tuple[int | None, str]:
    """The latest thing out of the ordinary: whose it is, if anyone's, and a few words on it."""
    found = [each for event in view.events for each in _highlights(event)]
    if view.phase is Phase.GUESSING and not (found or view.last):
        return None, tr("Play any booster before you guess")
    return found[-1] if found else (None, "")


def news(view: RaceView, cast: Cast) -> str:
    """What the viewer's leading rival last did."""
    rival = next((seat for seat in view.road.order if seat != cast.you), None)
    if rival is None:
        return ""
    who, own = f"**{cast.driver(rival)}**", view.road[rival]
    if view.last is None:
        return tr("{driver} lines up in the {lane}.", driver=who, lane=lane_name(own.lane))
    if Step.FORWARD in view.steps_taken(rival):
        return tr("{driver} drove to space {space}.", driver=who, space=own.space)
    return trn(
        "{driver} earned {count} point, and is on space {space}.",
        "{driver} earned {count} points, and is on space {space}.",
        view.last.earnings[rival].points,
        driver=who,
        space=own.space,
    )


def to_go(view: RaceView, seat: int) -> str:
    return tr("{spaces} to go", spaces=FINISH - view.road.space_of(seat))


def movement(view: RaceView, seat: int) -> str:
    """A driver's boosters and steps around the last flip: "Queen, overtake, forward 3"."""
    played = [worded(move.booster) for move in view.moves_of(seat) if move.booster]
    steps = sorted(view.steps_taken(seat), key=lambda step: step is Step.FORWARD)
    return ", ".join([*played, route(steps)]) if steps else ""


def text_board(view: RaceView, cast: Cast) -> str:
    """All that the race picture shows."""
    rows = (f"**{who}**, {where}\n-# {rest}" for who, where, rest in _standings(view, cast))
    return lines(f"-# {cards(view)} {highlight(view)[1]}".rstrip(), *rows)


def race_alt(view: RaceView, cast: Cast) -> str:
    standings = _standings(view, replace(cast, spelled=True))
    drivers = (f"{who}, {where}. {rest}" for who, where, rest in standings)
    told = (tr("Rickshaws in the Blue City."), cards(view), *drivers, highlight(view)[1])
    return " ".join(told).rstrip()


def cards(view: RaceView) -> str:
    """The last flip, or the crowd until there is one."""
    if view.last is None:
        crowd = listed([worded(card) for flip in view.crowd for card in flip])
        return tr("The crowd: {cards}.", cards=crowd)
    number, (left, right) = view.flips, view.last.flip
    return tr("Flip {number}: left {left}, right {right}.", number=number, left=left, right=right)


def result(view: RaceView, cast: Cast, order: tuple[int, ...]) -> str:
    """Who won, and where the others were."""
    others = (
        f"-# {place}. {cast.player(seat)}, {cast.drivers[seat].status or to_go(view, seat)}"
        for place, seat in enumerate(order[1:], 2)
    )
    return lines(_headline(view, order, f"**{cast.driver(order[0])}**"), *others)


def podium_alt(view: RaceView, cast: Cast, order: tuple[int, ...]) -> str:
    names = (f"{escaped(cast.drivers[seat].name)} ({worded(SUITS[seat])})" for seat in order)
    places = ", ".join(f"{place}. {name}" for place, name in enumerate(names, 1))
    return f"{tr('The podium under fireworks: {places}.', places=places)} {cards(view)}"


def _standings(view: RaceView, cast: Cast) -> Iterator[tuple[str, str, str]]:
    """Leader first: who, how far they have come, and all else about them."""
    for place, seat in enumerate(race_order(view), 1):
        where = tr("space {space}", space=f"{view.road.space_of(seat)}/{FINISH}")
        yield f"{place}. {cast.driver(seat)}", where, _describe(view, seat, cast)


def _describe(view: RaceView, seat: int, cast: Cast) -> str:
    name, player, status = cast.drivers[seat]
    introduced = player == name or view.last
    facts = [worded(SUITS[seat]), "" if introduced else escaped(player), status]
    if seat in view.road.order:
        own, blocker = view.road[seat], view.road.blocker(seat)
        facts += [lane_name(own.lane)]
        facts += [tr("behind {driver}", driver=SUITS[blocker.seat])] if blocker else []
        facts += [tr("broken down")] if own.broken else []
    sentences = [", ".join(filter(None, facts))]
    if held := view.boosters[seat]:
        sentences.append(tr("Holds {boosters}", boosters=listed([worded(it) for it in held])))
    if got := view.last and view.last.earnings[seat]:
        sentences.append(tr("Guess on the {side}: +{points}", side=got.guess, points=got.points))
    sentences.append(movement(view, seat))
    return " ".join(f"{capitalised(sentence)}." for sentence in sentences if sentence)


def _headline(view: RaceView, order: tuple[int, ...], winner: str) -> str:
    if order[0] != view.road.order[0]:
        return tr("{driver} wins, as the best of those who stayed.", driver=winner)
    if not view.road.finished:
        return tr("Time is up, with {driver} in front.", driver=winner)
    if len(order) > 1:
        return tr("{driver} is first to the wedding!", driver=winner)
    return trn(
        "{driver} delivers the wedding suits in **{count} flip**.",
        "{driver} delivers the wedding suits in **{count} flips**.",
        view.flips,
        driver=winner,
    )


def _highlights(event: Event) -> Iterator[tuple[int | None, str]]:
    match event:
        case Moved(seat, booster=Booster() as booster):
            yield seat, tr(_CRIES[booster])
        case Flipped(number, flip, earnings):
            for seat, earning in enumerate(earnings):
                if earning.suit_cards and number <= _FLIPS_EXPLAINED:
                    yield seat, tr("A card of your suit earns 1")
            if flip.higher is None:
                yield None, tr("Equal cards: every guess earns 1")
            for seat, earning in enumerate(earnings):
                if earning.cries or earning.broke_down:
                    yield seat, CRY if earning.cries else tr("An Ace is a breakdown!")
        case JokerActed(lane):
            yield None, tr("Joker: the {lane} moves up", lane=lane_name(lane))
