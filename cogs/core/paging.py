"""Cutting a list into pages, and the buttons that turn them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from cogs.core.controls import Button, Control
from render.language import tr

T = TypeVar("T")


def pages_of(rows: Sequence[T], size: int) -> list[Sequence[T]]:
    """At least one page, even of nothing."""
    return [rows[start : start + size] for start in range(0, len(rows), size)] or [rows]


def pager(
    page: int, pages: int, control: Callable[[int], Control], steps: Mapping[str, int] | None = None
) -> list[Button]:
    """A button for each step, by label, or else Previous and Next. Pages count from 0.

    `control` gives the control that opens a page. A single page needs no buttons.
    """
    buttons = []
    for tag, (label, step) in enumerate((steps or {tr("Previous"): -1, tr("Next"): 1}).items(), 1):
        to = max(0, min(page + step, pages - 1))
        buttons.append(Button(label, replace(control(to), tag=tag), enabled=to != page))
    return buttons if pages > 1 else []


def page_note(page: int, pages: int) -> str:
    return tr("page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else ""
