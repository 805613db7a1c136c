"""What a match is called to someone: their opponents first, and then its own name."""

from cogs.core.wording import name_of
from host import Gathering
from render.text import bold, listed, shortened, visible

SHORT_NAME = 14


def rivals(match: Gathering, user_id: int | None, room: int | None = None) -> str:
    """In Markdown: "**Ben**". Empty for a lone player. To a spectator, everyone is a rival.

    Each name is cut to the width of `room` letters, if that is given.
    """
    names, invited = _names(match, user_id, room), match.terms.invited_id or 0
    return f"<@{invited}>" if invited > 0 and not names else listed([bold(name) for name in names])


def match_title(
    match: Gathering, user_id: int | None, link: str | None = None, room: int | None = None
) -> str:
    """In Markdown: "**Ben** · amber-fort"."""
    name = f"[{match.name}](<{link}>)" if link else match.name
    return " · ".join(filter(None, (rivals(match, user_id, room), name)))


def match_label(match: Gathering, user_id: int | None, room: int | None = None) -> str:
    """For a button, a menu or a suggestion, which show no Markdown: "Ben · amber-fort"."""
    names = ", ".join(map(visible, _names(match, user_id, room)))
    return " · ".join(filter(None, (names, match.name)))


def _names(match: Gathering, user_id: int | None, room: int | None) -> list[str]:
    others = [name_of(seat) for seat in match.seats if not user_id or seat.user_id != user_id]
    if len(others) > 2:  # so that a race's drivers fit where two names would
        room = 10
    return [shortened(name, room) if room else name for name in others]
