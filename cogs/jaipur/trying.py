"""A hand's own controls, where a move is only tried: in a review, a puzzle or a lesson."""

from collections.abc import Callable
from dataclasses import replace

from cogs.app.base import Press
from cogs.core.controls import Control
from cogs.core.screen import Part
from cogs.jaipur.hand import CONFIRM, PLAY, Draft, MoveControls
from engine.jaipur.moves import Move
from engine.jaipur.views import RoundView
from host import UnknownControl


def within(to: Control) -> Callable[[str, object], Control]:
    """Each control is `to`, with what it would do in a hand as its argument."""
    return lambda action, argument: replace(to, argument=f"{action} {argument}")


def controls(view: RoundView, to: Control, draft: Draft, lead: str, *, worded: bool) -> list[Part]:
    return MoveControls(view, within(to), view.legal_moves(), worded).parts(draft, lead)


def drafted(press: Press) -> tuple[Draft, bool]:
    """With whether a hand would now make that move."""
    action, _, argument = press.control.argument.partition(" ")
    return Draft.parse("".join(press.values) or argument), action in (PLAY, CONFIRM)


def chosen(press: Press, view: RoundView) -> Draft | Move:
    """A whole legal move, or the draft of one so far."""
    draft, made = drafted(press)
    if not made:
        return draft
    if draft.move not in view.legal_moves():
        raise UnknownControl
    return draft.move
