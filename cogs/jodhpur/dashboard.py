"""The foot of a race message: what is wanted of whom, and the buttons for it."""

from collections.abc import Sequence

from discord import ButtonStyle

from cogs.core.controls import Button, Control, Row
from cogs.core.presenter import clock_note
from engine.jodhpur.cards import Booster, Lane
from engine.jodhpur.computer import ranked_drives
from engine.jodhpur.moves import Boost, Guess, Move, Pick
from engine.jodhpur.views import Phase, RaceView
from host import Snapshot
from render.jodhpur import words
from render.text import counted, lines

PLAY = "jodhpur.play"

_ROUTES_A_ROW = 3  # their labels are long, and a phone wraps a fuller row


def prompt(match: Snapshot[RaceView], view: RaceView, names: Sequence[str]) -> str:
    if view.phase is Phase.GUESSING:
        return lines(
            f"**Which card will be higher?**{clock_note(match)}",
            " · ".join(
                f"{words.driver(seat, names)} {'⏳' if seat in view.waiting_for else '✅'}"
                for seat in match.present
            ),
            "-# Boost before you guess: the last guess flips the cards at once."
            if any(view.boosters[seat] for seat in match.present)
            else None,
        )
    (seat,) = view.waiting_for
    task = "pick a starting lane"
    if view.phase is Phase.DRIVING:
        task = f"spend {counted(view.to_spend(seat), 'point')}"
    return f"**{words.driver(seat, names)}, {task}**{clock_note(match)}"


def controls(match: Snapshot[RaceView], view: RaceView) -> list[Row]:
    """Everyone shares them, so the host checks whose press it is."""

    def button(move: Move, *, primary: bool = False, enabled: bool = True) -> Button:
        style = ButtonStyle.primary if primary else ButtonStyle.secondary
        return Button(words.move_label(move), Control.on(match, PLAY, move), style, enabled=enabled)

    rules = Button("Rules", Control("rules", match.game.name))
    if view.phase is Phase.PICKING:
        return [[*(button(Pick(lane), primary=True) for lane in Lane), rules]]
    if view.phase is Phase.DRIVING:
        routes = [
            button(drive, primary=rank == 0)
            for rank, drive in enumerate(ranked_drives(view, view.waiting_for[0]))
        ]
        return [routes[n : n + _ROUTES_A_ROW] for n in range(0, len(routes), _ROUTES_A_ROW)]
    playable = [m for seat in match.present for m in view.legal_moves(seat) if isinstance(m, Boost)]
    boosts = dict.fromkeys([Boost(Booster.QUEEN), Boost(Booster.KING), *playable])
    return [
        [button(boost, enabled=boost in playable) for boost in boosts],
        # Last, so that they stay under the thumb however long the story above them grows.
        [*(button(Guess(lane), primary=True) for lane in Lane), rules],
    ]
