"""The foot of a race message: what is wanted of whom, and the buttons for it."""

from discord import ButtonStyle

from cogs.core.controls import Button, Control, Row
from cogs.core.paging import pages_of
from cogs.core.presenter import clock_note
from engine.jodhpur.cards import Booster, Lane
from engine.jodhpur.computer import ranked_drives
from engine.jodhpur.moves import Boost, Guess, Move, Pick
from engine.jodhpur.views import Phase, RaceView
from host import Snapshot
from render.jodhpur.cast import Cast
from render.jodhpur.names import move_label
from render.language import tr, trn
from render.text import lines, listed

PLAY = "jodhpur.play"

_ROUTES_A_ROW = 3  # their labels are long, and a phone wraps a fuller row


def prompt(match: Snapshot[RaceView], cast: Cast) -> str:
    view = match.public
    if view.phase is Phase.GUESSING:
        boosters = any(view.boosters[seat] for seat in _players(match))
        advice = tr("Boost before you guess: the last guess flips the cards at once.")
        return lines(
            f"**{tr('Which card will be higher?')}**{clock_note(match)}",
            _guessers(match, cast),
            f"-# {advice}" if boosters else None,
        )
    (seat,) = view.waiting_for
    driver = cast.driver(seat)
    if view.phase is Phase.PICKING:
        task = tr("{driver}, pick a starting lane", driver=driver)
    else:
        points = view.to_spend(seat)
        task = trn(
            "{driver}, spend {count} point", "{driver}, spend {count} points", points, driver=driver
        )
    return f"**{task}**{clock_note(match)}"


def controls(match: Snapshot[RaceView]) -> list[Row]:
    """A table's are shared, so the host checks whose press it is. A hand has only its player's."""
    view = match.public
    legal = [move for seat in _players(match) for move in view.legal_moves(seat)]

    def button(move: Move, *, primary: bool = False) -> Button:
        style = ButtonStyle.primary if primary else ButtonStyle.secondary
        return Button(move_label(move), Control.on(match, PLAY, move), style, enabled=move in legal)

    rules = Button(tr("Rules"), Control("rules", match.game.name))
    if view.phase is Phase.GUESSING:
        held = (move for move in legal if isinstance(move, Boost))
        boosts = dict.fromkeys([Boost(Booster.QUEEN), Boost(Booster.KING), *held])
        return [
            [button(boost) for boost in boosts],
            # Last, so that they stay under the thumb however long the story above them grows.
            [*(button(Guess(lane), primary=True) for lane in Lane), rules],
        ]
    if not legal:
        return [[rules]]
    if view.phase is Phase.PICKING:
        return [[*(button(Pick(lane), primary=True) for lane in Lane), rules]]
    routes = [
        button(drive, primary=rank == 0)
        for rank, drive in enumerate(ranked_drives(view, view.waiting_for[0]))
    ]
    return [*pages_of(routes, _ROUTES_A_ROW)]


def _players(match: Snapshot[RaceView]) -> list[int]:
    """Those whom this message is for."""
    return [seat for seat in match.present if match.seat in (None, seat)]


def _guessers(match: Snapshot[RaceView], cast: Cast) -> str:
    if not cast.spelled:
        marks = {seat: "⏳" if seat in match.awaited else "✅" for seat in match.present}
        return " · ".join(f"{cast.driver(seat)} {mark}" for seat, mark in marks.items())
    own = None if match.seat is None else match.view.guesses[match.seat]
    return lines(
        own and tr("You chose {card}.", card=cast.guess(own)),
        tr("Still to guess: {drivers}.", drivers=listed([cast.driver(s) for s in match.awaited])),
    )
