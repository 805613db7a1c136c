"""Words for any game, and making users' text safe to put among them."""

import re
import unicodedata
from collections.abc import Sequence

LONGEST_NAME = 32

_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # emoji and Persian need them
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]]|^[-+]")
_LINK_OR_MENTION = re.compile(r"([@:.])")


def visible(name: str) -> str:
    """A name on one line with no control characters, for labels that show no Markdown."""
    kept = (c for c in name if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    shown = " ".join("".join(kept).split())[:LONGEST_NAME] or "?"
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in shown):
        return f"\N{FIRST STRONG ISOLATE}{shown}\N{POP DIRECTIONAL ISOLATE}"
    return shown


def escaped(name: str) -> str:
    """A name that stays text in Markdown: no formatting, mention, link or emoji code."""
    broken = _LINK_OR_MENTION.sub("\\1\N{ZERO WIDTH SPACE}", visible(name))
    return _MARKUP.sub(r"\\\g<0>", broken)


def bold(name: str) -> str:
    return f"**{escaped(name)}**"


def counted(number: int, thing: str, things: str | None = None) -> str:
    return f"{number} {thing if number == 1 else things or thing + 's'}"


def listed(items: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def countdown(time: float) -> str:
    """Discord draws this as "in 3 minutes" or "2 hours ago", and keeps it current."""
    return f"<t:{time:.0f}:R>"


def duration(seconds: int) -> str:
    unit, size = next(u for u in (("hour", 3600), ("minute", 60), ("second", 1)) if seconds >= u[1])
    return counted(seconds // size, unit)
