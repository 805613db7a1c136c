"""The tallest of each kind of screen, on a phone: `python -m benchmarks.heights`.

People with names of 32 characters use every command and control, in each language. What is
measured is the whole message, with the lines that Discord puts above it. It fails if a screen is
over 650 px.
"""

import argparse
import asyncio
import re
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from benchmarks.phone import HEIGHT, LONG_NAME, Phone, chromium, phone, server
from benchmarks.screens import Found, Tour
from cogs.core.controls import Menu
from cogs.core.screen import Picture, Screen
from cogs.jaipur import daily
from render.language import languages
from tests.opponent import hasty

SHORT = 300
"""Of a kind whose rough height is under this, only one screen is measured."""


def rough_height(screen: Screen) -> float:
    """Only for choosing which screens to measure."""
    height = 0.0
    for part in screen.parts:
        if isinstance(part, str):
            shown = re.sub(r"<t:\d+:R>", "in 24 hours", part).replace("**", "")
            for line in shown.splitlines():
                letters, tall = (45, 18) if line.startswith("-#") else (34, 22)
                height += tall * (len(line) // letters + 1) + len(line) / 20
        elif isinstance(part, list | tuple):
            width = sum(8 + len(getattr(each, "label", "")) for each in part)
            height += 40 * (width // 42 + 1) + width / 10
        else:
            height += 150 if isinstance(part, Picture) else 70
    return height


def _shape(screen: Screen) -> tuple[int, ...]:
    rows = [part for part in screen.parts if isinstance(part, list | tuple) and part]
    return len(screen.uploads), len(rows), sum(isinstance(row[0], Menu) for row in rows)


async def tallest(it: Phone, found: Found, kind: str, most: int) -> tuple[int, Screen]:
    """The likeliest screens of each shape, since a rough height cannot compare two shapes."""
    shapes = defaultdict(list)
    for screen in sorted(found.kinds[kind].values(), key=rough_height, reverse=True):
        shapes[_shape(screen)].append(screen)
    screens = [
        screen
        for shape in shapes.values()
        for screen in shape[: most if rough_height(shape[0]) > SHORT else 1]
    ]
    heights = await it.heights(screens, private=found.is_private(kind))
    return max(zip(heights, screens, strict=True), key=lambda pair: pair[0])


async def measure(options: argparse.Namespace) -> dict[str, dict[str, int]]:
    heights: dict[str, dict[str, int]] = defaultdict(dict)
    async with chromium() as browser:
        for language in options.languages:
            async with server() as sim:
                found = await Tour(sim, language, options.name, options.commands).take()
                async with phone(sim, browser, options.name) as it:
                    for kind in filter(options.kinds.search, sorted(found.kinds)):
                        height, screen = await tallest(it, found, kind, options.most)
                        heights[kind][language] = height
                        if options.shots and height > options.over:
                            shot = options.shots / f"{kind}-{language}.png"
                            await it.shoot(screen, shot, private=found.is_private(kind))
    return heights


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--commands", nargs="+", default=[""], help="use only the commands that begin so")
    add("--kinds", type=re.compile, default="", help="measure only the kinds that match this")
    add("--languages", nargs="+", choices=languages(), default=list(languages()))
    add("--name", default=LONG_NAME, help="the people's name, but for its last letter")
    add(
        "--most",
        type=int,
        default=6,
        help="the screens of a kind and shape to measure, likeliest first",
    )
    add("--shots", type=Path, help="a folder for a screenshot of the tallest of each kind")
    add("--over", type=int, default=0, help="take screenshots only of screens taller than this")
    options = parser.parse_args()
    with patch.object(daily, "RULES", replace(daily.RULES, opponent=hasty)):
        heights = asyncio.run(measure(options))
    print(f"{f'tallest, of {HEIGHT} px':44}", *(f"{code:>6}" for code in options.languages))
    for kind, row in sorted(heights.items()):
        cells = (f"{row.get(language, ''):6}" for language in options.languages)
        print(f"{kind:44}", *cells, " too tall" * (max(row.values()) > HEIGHT))
    return any(height > HEIGHT for row in heights.values() for height in row.values())


if __name__ == "__main__":
    sys.exit(main())
