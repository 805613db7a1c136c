"""Keeping a list within a phone's screen. Heights are estimates, in lines of ordinary text."""

import re
import textwrap
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import TypeVar

from host.tournaments import widened
from render.language import trn

T = TypeVar("T")

SCREEN = 22.5
"""What 650 px leave inside a panel, under the lines that Discord puts above it."""
_LETTERS = 33
_SCALES = {"-#": 0.82, "###": 1.1}
_MARKUP = re.compile(r"^-?#+ |\]\(<?https:\S+\)|\\(?=.)|\*\*|[`\u200b]")


def room(*texts: str | None, controls: int) -> float:
    """What is left for a list, beside these texts and so many rows of buttons or menus."""
    return SCREEN - sum(_height(text) for text in texts if text) - 2 * controls


def fitted(rows: Sequence[str], room: float, separator: str = "\n") -> str:
    """As many rows as there is room for, and a count of the rest."""
    if len(rows) < 2 or _height(separator.join(rows)) <= room:
        return separator.join(rows)
    fit = bisect(range(1, len(rows)), room - 1, key=lambda n: _height(separator.join(rows[:n])))
    shown = rows[: max(fit, 1)]
    more = trn("… and {count} more", "… and {count} more", len(rows) - len(shown))
    return separator.join([*shown, more])


def paged(items: Iterable[T], room: float, row: Callable[[T], str]) -> list[list[T]]:
    """At least one page, even of nothing."""
    pages: list[list[T]] = [[]]
    left = room
    for item in items:
        if (height := _height(row(item))) > left and pages[-1]:
            pages.append([])
            left = room
        pages[-1].append(item)
        left -= height
    return pages


def _height(text: str) -> float:
    if "\n" in text:
        return sum(map(_height, text.splitlines()))
    scale = _SCALES.get(text.partition(" ")[0], 1)
    width = int(_LETTERS / scale)
    rows = textwrap.wrap(widened(_MARKUP.sub("", text)), width, break_long_words=False)
    return scale * sum(ceil(len(row) / width) for row in rows)
