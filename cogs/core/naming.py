"""What a match is called to someone: their opponents first, and then its own name."""

from cogs.core.wording import name_of
from host import Gathering
from render.text import LONGEST_NAME, escaped, listed, visible

SHORT_NAME = 12


def rivals(match: Gathering, user_id: int | None) -> str:
    """In Markdown: "**Ben**". Empty for a lone player. To a spectator, everyone is a rival."""
    return listed([f"**{escaped(*each)}**" for each in _names(match, user_id, LONGEST_NAME)])


def match_title(match: Gathering, user_id: int | None, link: str | None = None) -> str:
    """In Markdown: "**Ben** · amber-fort"."""
    name = f"[{match.name}](<{link}>)" if link else match.name
    return " · ".join(filter(None, (rivals(match, user_id), name)))


def match_label(match: Gathering, user_id: int | None, longest: int = LONGEST_NAME) -> str:
    """For a button, a menu or a suggestion, which show no Markdown: "Ben · amber-fort"."""
    names = ", ".join(visible(*each) for each in _names(match, user_id, longest))
    return " · ".join(filter(None, (names, match.name)))


def _names(match: Gathering, user_id: int | None, longest: int) -> list[tuple[str, int]]:
    """Each with the length to cut it to, so that a race's drivers fit where two names would."""
    others = [name_of(seat) for seat in match.seats if not user_id or seat.user_id != user_id]
    return [(name, longest if len(others) <= 2 else SHORT_NAME) for name in others]
