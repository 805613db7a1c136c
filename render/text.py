"""Words for any game, and making users' text safe to put among them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from babel.dates import format_timedelta

from engine.errors import Series
from render.language import conventions, trn, worded

LONGEST_NAME = 32
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # emoji and Persian need them
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]]|^[-+]")
_LINK_OR_MENTION = re.compile(r"([@:.])")


def visible(name: str, longest: int = LONGEST_NAME) -> str:
    """A name on one line with no control characters, for labels that show no Markdown."""
    kept = (c for c in name if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    shown = " ".join("".join(kept).split())[:longest].rstrip() or "?"
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in shown):
        return f"\N{FIRST STRONG ISOLATE}{shown}\N{POP DIRECTIONAL ISOLATE}"
    return shown


@lru_cache(maxsize=2048)
def escaped(name: str, longest: int = LONGEST_NAME) -> str:
    """A name that stays text in Markdown: no formatting, mention, link or emoji code."""
    broken = _LINK_OR_MENTION.sub("\\1\N{ZERO WIDTH SPACE}", visible(name, longest))
    return _MARKUP.sub(r"\\\g<0>", broken)


def bold(name: str) -> str:
    return f"**{escaped(name)}**"


def shortened(name: str, room: int = 14) -> str:
    """Cut to the width of so many ordinary letters, so that it wraps no line. Not yet escaped."""
    widths = accumulate(1 + (c in "MW" or unicodedata.east_asian_width(c) in "WF") for c in name)
    fits = sum(width <= room for width in widths)
    return name if fits == len(name) else f"{name[: fits - 1].rstrip()}…"


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, this leaves the capitals of German's nouns alone."""
    return words[:1].upper() + words[1:]


def signed(number: int) -> str:
    """With a plus, or a real minus sign, unless it is zero."""
    return f"{number:+}".replace("-", "−") if number else "0"


def listed(items: Sequence[str], joiner: str = "and", most: int | None = None) -> str:
    """A list as the current language writes one. `joiner` is "and" or "or".

    A list that grows with use names only the first `most`, and counts the rest.
    """
    if most and len(items) > most:
        items = [*items[:most], trn("{count} other", "{count} others", len(items) - most)]
    return worded(Series(tuple(items), either=joiner == "or"))


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def url(guild_id: int | None, *ids: int) -> str:
    """Of a channel, or of a message in it."""
    return "/".join(map(str, ("https://discord.com/channels", guild_id or "@me", *ids)))


def countdown(time: float) -> str:
    """Discord draws this as "in 3 minutes" or "2 hours ago", and keeps it current."""
    return f"<t:{time:.0f}:R>"


def duration(seconds: int) -> str:
    """In the largest unit of which there are two or more: "24 hours", "3 days"."""
    return format_timedelta(seconds, threshold=2, locale=conventions())
