"""Keeping a list within a phone's screen. Heights are estimates, in lines of ordinary text."""

import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import ceil
from typing import TypeVar
from unicodedata import east_asian_width

from cogs.core.controls import Button, Row
from render.language import trn

T = TypeVar("T")

SCREEN = 23
"""What 650 px leave inside a panel, under the lines that Discord puts above it."""
_LETTERS = 33
_SCALES = {"-#": 0.82, "###": 1.1}
_MARKUP = re.compile(r"^-?#+ |\]\(https:\S+\)|\\(?=.)|\*\*|[`\u200b]")


def room(*others: str | Row | None) -> float:
    """What these parts of a screen leave for its list."""
    return SCREEN - sum(_height(part) + 0.2 for part in others if part)


def fitted(rows: Sequence[str], room: float, separator: str = "\n") -> str:
    """As many rows as there is room for, and a count of the rest."""
    text = ""
    for shown in range(len(rows) + 1):
        rest = len(rows) - shown
        more = [trn("… and {count} more", "… and {count} more", rest)] if rest else []
        if _height(longer := separator.join([*rows[:shown], *more])) <= room or shown <= 1:
            text = longer
        elif rest > 2:  # the last few may still fit in the place of their count
            break
    return text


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


def _height(part: str | Row) -> float:
    if isinstance(part, str):
        return sum(map(_line_height, part.split("\n")))
    letters = sum(len(each.label) + 6 for each in part if isinstance(each, Button))
    return 1.8 * max(1, ceil(letters / (_LETTERS + 4)))


@lru_cache(maxsize=2048)
def _line_height(line: str) -> float:
    scale = _SCALES.get(line.partition(" ")[0], 1)
    shown = _MARKUP.sub("", line)
    widened = "".join("xx" if c in "MWmw" or east_asian_width(c) in "WF" else c for c in shown)
    return scale * len(textwrap.wrap(widened, int(_LETTERS / scale)))
