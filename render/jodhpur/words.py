"""The race in words: the story of the last flip, the road, the result, and alt text.

An `order` is the seats from first place to last, which need not be their order on the road.
"""

from collections.abc import Iterable, Sequence

from engine.jodhpur.cards import DECK, SUITS, Booster, Flip, Lane
from engine.jodhpur.events import Earning, Event, Flipped, JokerActed, Moved, Picked, Reshuffled
from engine.jodhpur.flips import has_mega_fan
from engine.jodhpur.moves import Step
from engine.jodhpur.road import FINISH
from engine.jodhpur.views import RaceView
from render.jodhpur.cast import Cast
from render.jodhpur.names import lane_name, route
from render.language import phrase, tr, trc, trn, worded
from render.text import capitalised, lines, listed

CRY = "OK OK OK! JODHPUR!"
"""The game's name, and so the same in every language."""

_BOOSTS = {
    Booster.QUEEN: phrase("*“Make way! Make way!”* {driver} plays the Queen: {route}."),
    Booster.KING: phrase("*“Order! Order!”* {driver} plays the King: {route}."),
    Booster.FAN: phrase("{driver} plays the Mega Fan: {route}."),
}
_MEDALS = ("🥇", "🥈", "🥉", "4️⃣")


def race_order(view: RaceView) -> tuple[int, ...]:
    """Race order, and then anyone who has yet to pick a lane."""
    return tuple(dict.fromkeys((*view.road.order, *view.seats)))


def story(view: RaceView, cast: Cast) -> str:
    """The last flip and everything since, or the crowd before the first."""
    crowd = () if view.last else _crowd(view, cast)
    return lines(*crowd, *(line for event in view.events for line in _tell(event, cast)))


def road(view: RaceView, cast: Cast) -> str:
    """The race picture as a list, leader first."""
    rows = []
    for place, seat in enumerate(race_order(view), 1):
        names = [cast.driver(each) for each in view.seats]
        who = trc("a heading", "You") if seat == cast.you else cast.names[seat]
        names[seat] = f"**{who}** ({worded(SUITS[seat])})"
        rows.append(f"{place}. {_describe(view, seat, names)}")
    return lines(f"### {tr('The road')}", *rows)


def result(view: RaceView, cast: Cast, order: tuple[int, ...]) -> str:
    """Who won, and where the others were."""
    placings = [_headline(view, order, f"**{cast.driver(order[0])}**")]
    for place, seat in enumerate(order[1:], 1):
        who = cast.driver(seat)
        if set(order[:place]) - set(view.road.order[: view.road.order.index(seat)]):
            placings.append(tr("{driver} left the race, and gives up a better place", driver=who))
        else:
            to_go = FINISH - view.road[seat].space
            placings.append(tr("{driver}, {spaces} to go", driver=who, spaces=to_go))
    marks = [f"{place}." for place in range(1, len(order) + 1)] if cast.spelled else _MEDALS
    return lines(*(f"{mark} {line}" for mark, line in zip(marks, placings, strict=False)))


def race_alt(view: RaceView) -> str:
    """All that the race picture shows, for a screen reader."""
    if view.last:
        left, right = view.last.flip
        cards = tr(
            "Flip {number}: left {left}, right {right}.", number=view.flips, left=left, right=right
        )
    else:
        crowd = listed([worded(card) for flip in view.crowd for card in flip])
        cards = tr("The crowd: {cards}.", cards=crowd)
    drivers = (_describe(view, seat, _suit_names()) for seat in race_order(view))
    return " ".join((tr("Rickshaws in the Blue City."), cards, *drivers))


def podium_alt(view: RaceView, order: tuple[int, ...]) -> str:
    places = (f"{n}. {worded(SUITS[seat])}" for n, seat in enumerate(order, 1))
    return trn(
        "The podium under fireworks, after {count} flip: {places}.",
        "The podium under fireworks, after {count} flips: {places}.",
        view.flips,
        places=", ".join(places),
    )


def _describe(view: RaceView, seat: int, names: Sequence[str]) -> str:
    """Where a driver is and what they hold."""
    facts = [tr("no lane yet")]
    if seat in view.road.order:
        own = view.road[seat]
        facts = [
            lane_name(own.lane),
            tr("space {space}", space=own.space),
            tr("{spaces} to go", spaces=FINISH - own.space),
        ]
        if blocker := view.road.blocker(seat):
            facts.append(tr("behind {driver}", driver=names[blocker.seat]))
        if own.broken:
            facts.append(tr("broken down"))
    return tr(
        "{driver}: {facts}; holds {boosters}.",
        driver=names[seat],
        facts=", ".join(facts),
        boosters=listed([worded(each) for each in view.boosters[seat]]) or tr("no boosters"),
    )


def _suit_names() -> list[str]:
    return [capitalised(worded(suit)) for suit in SUITS]


def _headline(view: RaceView, order: tuple[int, ...], winner: str) -> str:
    if order[0] != view.road.order[0]:
        return trn(
            "{driver} wins after {count} flip, as the best of those who stayed.",
            "{driver} wins after {count} flips, as the best of those who stayed.",
            view.flips,
            driver=winner,
        )
    if not view.road.finished:
        return trn(
            "Time is up after {count} flip, with {driver} in front.",
            "Time is up after {count} flips, with {driver} in front.",
            view.flips,
            driver=winner,
        )
    if len(order) == 1:
        return trn(
            "{driver} delivers the wedding suits in **{count} flip**.",
            "{driver} delivers the wedding suits in **{count} flips**.",
            view.flips,
            driver=winner,
        )
    return trn(
        "{driver} is first to the wedding, in {count} flip!",
        "{driver} is first to the wedding, in {count} flips!",
        view.flips,
        driver=winner,
    )


def _crowd(view: RaceView, cast: Cast) -> Iterable[str]:
    joined = listed if cast.spelled else " ".join
    first, second = (joined([cast.card_name(card) for card in flip]) for flip in view.crowd)
    yield tr("**The crowd** turns out: {first}, then {second}.", first=first, second=second)
    for seat in view.seats:
        if has_mega_fan(view.crowd, seat):
            who = cast.driver(seat)
            yield tr("{driver} is its darling, and gets the **Mega Fan**.", driver=who)


def _tell(event: Event, cast: Cast) -> Iterable[str]:
    match event:
        case Picked(seat, lane):
            who = cast.driver(seat)
            yield tr("{driver} lines up in the {lane}.", driver=who, lane=lane_name(lane))
        case Flipped(number, flip, earnings):
            yield _flipped(number, flip, cast)
            for seat, earning in enumerate(earnings):
                cry = f" **{CRY}**" if earning.cries else ""
                yield f"> {_earned(seat, earning, flip, cast)}{cry}"
        case JokerActed():
            yield f"🃏 {' '.join(_joker(event, cast))}"
        case Moved():
            yield _moved(event, cast.driver(event.seat))
        case Reshuffled():
            yield tr(
                "A lane has run out of cards, so all {cards} are shuffled and dealt again.",
                cards=len(DECK),
            )


def _flipped(number: int, flip: Flip, cast: Cast) -> str:
    message = {
        Lane.LEFT: phrase("**Flip {number}** is {left} against {right}: left is higher."),
        Lane.RIGHT: phrase("**Flip {number}** is {left} against {right}: right is higher."),
        None: phrase("**Flip {number}** is {left} against {right}: equal, so everyone earns 1."),
    }[flip.higher]
    return tr(
        message, number=number, left=cast.card_name(flip.left), right=cast.card_name(flip.right)
    )


def _earned(seat: int, earning: Earning, flip: Flip, cast: Cast) -> str:
    who, card = cast.driver(seat), cast.guess(earning.guess)
    if earning.broke_down:
        return tr("{driver} **breaks down** on the Ace, and earns nothing.", driver=who)
    reasons = []
    if earning.called:
        reasons.append(tr("a good guess") if flip.higher else tr("equal ranks"))
    if earning.suit_cards:
        reasons.append(trn("{count} suit card", "{count} suit cards", earning.suit_cards))
    if earning.called:
        message = phrase("{driver} guessed {card}: **+{points}** for {reasons}.")
    elif reasons:
        message = phrase("{driver} guessed {card} and missed: **+{points}** for {reasons}.")
    else:
        message = phrase("{driver} guessed {card} and missed: **+0**.")
    return tr(message, driver=who, card=card, points=earning.points, reasons=listed(reasons))


def _joker(joker: JokerActed, cast: Cast) -> Iterable[str]:
    lane, riders = lane_name(joker.lane), listed([cast.driver(seat) for seat in joker.carried])
    if riders:
        yield tr("The {lane}'s Joker carries {drivers} forward.", lane=lane, drivers=riders)
    else:
        yield tr("The {lane}'s Joker carries nobody forward.", lane=lane)
    if joker.discarded:
        yield trn(
            "The {lane} loses {count} card.",
            "The {lane} loses {count} cards.",
            joker.discarded,
            lane=lane_name(joker.lane.other),
        )


def _moved(move: Moved, who: str) -> str:
    if not move.steps:
        return tr("{driver} stays put.", driver=who)
    if move.booster:
        message = _BOOSTS[move.booster]
    elif move.space == FINISH:
        message = phrase("{driver} reaches the **finish**: {route}.")
    elif Step.FORWARD in move.steps:
        message = phrase("{driver} reaches space {space}: {route}.")
    else:
        message = phrase("{driver} stays on space {space}: {route}.")
    return tr(message, driver=who, space=move.space, route=route(move.steps))
