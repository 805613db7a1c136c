"""A tournament's podium, before the Palace of the Winds."""

from functools import cache
from typing import NamedTuple

from PIL import ImageOps
from PIL.Image import Image

from render.canvas import (
    CREAM,
    GOLD,
    INK,
    WIDTH,
    art,
    encode,
    letterable,
    paste,
    rasterise,
    sprite,
    write,
)
from render.scenery import RUBY, plaque

_FLOOR = 528
_STEPS = ((360, 232, 194), (144, 200, 158), (576, 200, 134))
"""From the top one down: each step's middle, width and height."""
_METALS = {
    1: {"light": "#fff3ae", "middle": "#f4bd3c", "dark": "#b56d10"},
    2: {"light": "#ffffff", "middle": "#c5cedd", "dark": "#6d7a96"},
    3: {"light": "#ffd9b0", "middle": "#d98a4a", "dark": "#8a4520"},
}
_STOREYS = ((3, 178), (7, 228), (11, 278), (15, 328), (15, 384), (15, 440), (15, 496))
"""From the top one down: how many bays the palace has, and where they stand."""


class PodiumStep(NamedTuple):
    place: int
    name: str
    score: str


def draw_podium(title: str, steps: tuple[PodiumStep, ...]) -> bytes:
    canvas = _palace().copy()
    paste(canvas, sprite("render.jodhpur", "halo", 380), (WIDTH / 2, 236))
    for (x, width, height), step in reversed(list(zip(_STEPS, steps, strict=False))):
        _draw_step(canvas, step, x, width, height)
    if lettered := letterable(title):
        paste(canvas, plaque(560, 64, RUBY, GOLD, radius=30), (WIDTH / 2, 46))
        write(canvas, lettered, (WIDTH / 2, 46), 38, CREAM, room=510)
    return encode(canvas)


def _draw_step(canvas: Image, step: PodiumStep, x: int, width: int, height: int) -> None:
    top, highest = _FLOOR - height, x == WIDTH / 2
    fill = GOLD if step.place == 1 else "#f0d5b0"
    block = sprite("render.jodhpur", "step", across=width, high=height, fill=fill)
    paste(canvas, block, (x, top + height / 2))
    cup = sprite(__package__, "cup", 204 if highest else 116, **_METALS[step.place])
    aside = 0 if highest else 42 if x > WIDTH / 2 else -42
    if aside:  # a camel waits by each lesser cup, and looks to the champion's
        camel = sprite("render.jaipur", "camel", 104)
        paste(canvas, ImageOps.mirror(camel) if aside > 0 else camel, (x + aside * 1.1, top - 48))
    paste(canvas, cup, (x - aside * 1.15, top - cup.height * 0.48))
    sizes = [56, 42, 30] if highest else [36, 32, 26]
    lettering = (str(step.place), letterable(step.name), step.score)
    if not lettering[1]:  # the place takes the name's room, and the message names them beneath
        sizes[0] += sizes[1]
    rows = [(words, size) for words, size in zip(lettering, sizes, strict=True) if words]
    y = top + 22 + (height - 26 - sum(size for _, size in rows)) / 2
    for words, size in rows:
        write(canvas, words, (x, y + size / 2), size, INK, room=width - 20)
        y += size


@cache
def _palace() -> Image:
    bays = (
        f'<use href="#bay" x="{WIDTH / 2 + 48 * (bay - count // 2)}" y="{y}"/>'
        for count, y in _STOREYS
        for bay in range(count)
    )
    return rasterise(art(__package__, "palace", bays="".join(bays)), WIDTH).convert("RGB")
