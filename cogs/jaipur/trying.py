"""A hand's own controls, where a move is only tried: in a review or a puzzle."""

from dataclasses import replace

from cogs.app.base import UNKNOWN_CONTROL, Press
from cogs.core.controls import Control
from cogs.core.screen import Part
from cogs.jaipur.hand import CONFIRM, PLAY, Draft, MoveControls
from engine.jaipur.moves import Move
from engine.jaipur.views import RoundView
from host import Refusal


def controls(view: RoundView, to: Control, draft: Draft, lead: str, *, worded: bool) -> list[Part]:
    """Each control is `to`, with what it would do in a hand as its argument."""

    def control(action: str, argument: object) -> Control:
        return replace(to, argument=f"{action} {argument}")

    return MoveControls(view, control, view.legal_moves(), worded).parts(draft, lead)


def chosen(press: Press, view: RoundView) -> Draft | Move:
    """A whole legal move, or the draft of one so far."""
    action, _, argument = press.control.argument.partition(" ")
    draft = Draft.parse("".join(press.values) or argument)
    if action not in (PLAY, CONFIRM):
        return draft
    if draft.move not in view.legal_moves():
        raise Refusal(UNKNOWN_CONTROL)
    return draft.move
