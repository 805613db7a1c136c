"""Trying every control of a hand, to find which moves can be made and in how many taps."""

from cogs.core.controls import Button
from cogs.jaipur.hand import CONFIRM, PLAY, TAKE, Draft
from cogs.jaipur.presenter import JaipurPresenter
from engine.jaipur.game import JAIPUR
from engine.jaipur.match import MatchState
from engine.log import Position
from tests.hosting import hosted, seen

BUTTON_TAPS, MENU_TAPS = 1, 2


def seen_by(seat, *rounds):
    """A match of these rounds, as a seat or a spectator knows it."""
    return seen(hosted(Position(JAIPUR, MatchState(b"", rounds), (0, 0))), seat)


def controls(screen):
    return [control for row in screen.parts if isinstance(row, list) for control in row]


def presses(screen):
    """Each way to use a live control: its action, the code that it sends and the taps."""
    for each in controls(screen):
        action, argument = each.control.action, each.control.argument
        if not isinstance(each, Button):
            yield from ((action, option.value, MENU_TAPS) for option in each.options)
        elif each.enabled:
            yield action, argument, BUTTON_TAPS


def fewest_taps(match):
    """For each move that the viewer's hand can make."""
    moves, drafts = {}, {Draft(): 0}
    pending = [Draft()]
    for draft in pending:
        for action, code, taps in presses(JaipurPresenter().hand(match, str(draft))):
            if action not in (PLAY, TAKE, CONFIRM):
                continue
            after, so_far = Draft.parse(code), drafts[draft] + taps
            if action != TAKE:
                moves[after.move] = min(so_far, moves.get(after.move, so_far))
            elif after not in drafts:
                drafts[after] = so_far
                pending.append(after)
    return moves
