"""The foot of a race message: what is wanted of whom, and the buttons for it."""

from discord import ButtonStyle

from cogs.core.controls import Button, Control, Menu, Option, Row
from cogs.core.presenter import next_match_button
from cogs.core.wording import clock_note
from engine.jodhpur.cards import SUITS, Lane
from engine.jodhpur.moves import Guess, Move, Pick
from engine.jodhpur.views import Phase, RaceView
from host import Snapshot
from render.canvas import letterable
from render.jodhpur.cast import Cast, sign
from render.jodhpur.names import booster_labels, move_label, route_labels
from render.language import tr, trn, worded
from render.text import lines, listed

PLAY = "jodhpur.play"


def prompt(match: Snapshot[RaceView], cast: Cast) -> str:
    view = match.public
    if view.phase is Phase.GUESSING:
        task = tr("Which card will be higher?")
    else:
        (seat,) = view.waiting_for
        who, n = cast.driver(seat), view.to_spend(seat)
        task = trn("{driver}, take {count} step", "{driver}, take {count} steps", n, driver=who)
        if view.phase is Phase.PICKING:
            task = tr("{driver}, pick a starting lane", driver=who)
    clock = clock_note(match)
    if clock and match.deadline is None:  # there is no room to say why
        clock = "\n-# " + tr("The clock is stopped")
    guessers = _still_to_guess(match) if cast.spelled else _roll_call(match, cast)
    return lines(f"**{task}**{clock}", guessers)


def controls(match: Snapshot[RaceView]) -> list[Row]:
    """A table's are shared, so the host checks whose press it is. A hand has only its player's."""
    view = match.public
    players = [seat for seat in match.present if match.seat in (None, seat)]
    guessing = view.phase is Phase.GUESSING
    boosters = booster_labels(view, players) if guessing else {}
    rows = _offer(match, boosters, 2, tr("Another booster…"), ButtonStyle.secondary)
    rules = Button(tr("Rules"), Control.on(match, "rules", match.game.name))
    if not any(seat in view.waiting_for for seat in players):
        return [*rows, [rules, *next_match_button(match)]]
    if view.phase is Phase.DRIVING:
        routes = route_labels(view, view.waiting_for[0])
        return _offer(match, routes, 3, tr("Another route…"), ButtonStyle.primary)
    moves = (Guess(lane) if guessing else Pick(lane) for lane in Lane)
    lanes = (_button(match, move, move_label(move), ButtonStyle.primary) for move in moves)
    return [*rows, [*lanes, rules]]  # last, so that they stay under the thumb


def _offer(
    match: Snapshot[RaceView], labels: dict[Move, str], most: int, more: str, style: ButtonStyle
) -> list[Row]:
    """A button each if there are no more than `most`. Else only the first, and a menu."""
    moves = list(labels)
    shown = most if len(moves) <= most else 1
    buttons = [
        _button(match, move, labels[move], ButtonStyle.secondary if n else style)
        for n, move in enumerate(moves[:shown])
    ]
    rest = [Option(labels[move], str(move)) for move in moves[shown:]]
    return [buttons, [Menu(more, Control.on(match, PLAY), rest)] if rest else []]


def _button(match: Snapshot[RaceView], move: Move, label: str, style: ButtonStyle) -> Button:
    return Button(label, Control.on(match, PLAY, move), style)


def _roll_call(match: Snapshot[RaceView], cast: Cast) -> str:
    """Who has guessed. It is also the key to the picture, for a name that cannot be lettered."""
    guessing = match.public.phase is Phase.GUESSING
    unlettered = match.seat is None and not all(letterable(it.name) for it in cast.drivers)
    if len(match.seats) == 1 or not (guessing or unlettered):
        return ""
    done = set(match.present) - set(match.awaited) if guessing else ()
    shown = cast.player if match.seat is None else sign  # a hand's heading leaves one line
    return "-# " + " · ".join(shown(s) + " ✅" * (s in done) for s in match.present)


def _still_to_guess(match: Snapshot[RaceView]) -> str:
    late = [worded(SUITS[seat]) for seat in match.awaited]
    guessing = match.public.phase is Phase.GUESSING
    if not guessing or match.seat in match.awaited or len(late) == len(match.present):
        return ""
    own = None if match.seat is None else match.view.guesses[match.seat]
    chosen = tr("You chose the {side}.", side=own) + " " if own else ""
    return f"-# {chosen}{tr('Still to guess: {drivers}.', drivers=listed(late))}"
