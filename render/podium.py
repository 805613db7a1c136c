"""The podium of a tournament, a leaderboard or a month, before the Palace of the Winds."""

from collections.abc import Sequence
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

from PIL import ImageOps
from PIL.Image import Image

from render.canvas import CREAM, GOLD, WIDTH, encode, letterable, paste, scene, sprite, text, write
from render.scenery import RUBY, plaque

MOST_NAMES = 12
"""On one step. Any more are counted."""

_FLOOR = 404
"""Unless the steps must be longer, to hold their names."""
_STEP_WIDTH, _ROOM = 232, 214
_STEPS = {2: (128, 246), 3: (592, 270), 1: (360, 220)}
"""By place: each step's middle and top."""
_GARLAND, _LINE, _SCORE = 40, 28, 38
"""The height that each takes on a step."""
_SMALLEST, _LETTERS_A_LINE = 22, 20
_METALS = {
    1: {"light": "#fff3ae", "middle": "#f4bd3c", "dark": "#b56d10"},
    2: {"light": "#ffffff", "middle": "#c5cedd", "dark": "#6d7a96"},
    3: {"light": "#ffd9b0", "middle": "#d98a4a", "dark": "#8a4520"},
}
_STOREYS = ((3, 140), (7, 186), (11, 232), (15, 278), (15, 334), (15, 390))
"""From the top one down: how many bays the palace has, and where they stand."""


class PodiumStep(NamedTuple):
    """One person's. Those with the same place share a step."""

    place: int
    name: str
    score: str


def draw_podium(
    title: str, steps: Sequence[PodiumStep], prize: tuple[str, str] | None = None, others: int = 0
) -> bytes:
    """`prize` is the package and name of some art, for cups. `others` share the last step."""
    names = {
        place: _names(standing, others if place == steps[-1].place else 0)
        for place in _STEPS
        if (standing := [step.name for step in steps if step.place == place])
    }
    needed = (_STEPS[place][1] + _GARLAND + _LINE * len(names[place]) + _SCORE for place in names)
    floor = max([_FLOOR, *needed])
    canvas = _stage(floor).copy()
    for place in {1, *names}:  # on an empty podium, the first prize waits to be won
        _draw_prize(canvas, place, prize)
    for place, score in {step.place: step.score for step in steps}.items():
        _letter(canvas, place, names[place], score, floor)
    if lettered := letterable(title):
        paste(canvas, plaque(560, 56, RUBY, GOLD, radius=27), (WIDTH / 2, 36))
        write(canvas, _fitted(lettered, 510), (WIDTH / 2, 36), 34, CREAM, room=510)
    return encode(canvas)


def _names(standing: list[str], others: int) -> list[str]:
    """A line each. Whoever our typeface cannot letter is named in the message, and counted here."""
    shown = list(filter(None, map(letterable, standing[:MOST_NAMES])))
    if shown and (unnamed := len(standing) + others - len(shown)):
        shown.append(f"+{unnamed}")
    elif len(shown) == 1:
        shown = wrap(shown[0], _LETTERS_A_LINE, max_lines=2, placeholder="…")
    return [_fitted(line, _ROOM) for line in shown]


def _fitted(words: str, room: int) -> str:
    """Cut short, where it would have to shrink too far to be read."""
    while text(words, _SMALLEST).width > room:
        words = f"{words[:-2].rstrip()}…"
    return words


def _draw_prize(canvas: Image, place: int, prize: tuple[str, str] | None) -> None:
    x, top = _STEPS[place]
    size = {1: 146, 2: 104, 3: 92}[place]
    won = sprite(*prize, size) if prize else sprite(__package__, "cup", size, **_METALS[place])
    inwards = {1: 0, 2: 52, 3: -52}[place]
    paste(canvas, won, (x + inwards, top - won.height / 2 - 2))


def _letter(canvas: Image, place: int, names: list[str], score: str, floor: int) -> None:
    x, top = _STEPS[place]
    space = floor - top - _GARLAND - _SCORE
    line = min(52 if place == len(names) == 1 else 40, space // len(names)) if names else 0
    y = top + _GARLAND + (space - line * len(names)) / 2
    for name in names:
        write(canvas, name, (x, y + line / 2), line * 7 // 8, room=_ROOM)
        y += line
    write(canvas, score, (x, y + 16), 28 if names else 40, "#8f1733", room=_ROOM)


@lru_cache(maxsize=8)
def _stage(floor: int) -> Image:
    """The palace and the bare steps. A camel waits on each lower one."""
    bays = "".join(
        f'<use href="#bay" x="{WIDTH / 2 + 48 * (bay - count // 2)}" y="{y}"/>'
        for count, y in _STOREYS
        for bay in range(count)
    )
    canvas = scene(__package__, "palace", bays=bays, floor=floor, height=floor + 20)
    paste(canvas, sprite("render.jodhpur", "halo", 320), (WIDTH / 2, 148))
    camel = sprite("render.jaipur", "camel", 96)
    for place, (x, top) in _STEPS.items():
        fill = GOLD if place == 1 else "#f0d5b0"
        step = sprite("render.jodhpur", "step", across=_STEP_WIDTH, high=floor - top, fill=fill)
        paste(canvas, step, (x, (top + floor) / 2))
        if place > 1:
            facing, outwards = (camel, -56) if x < WIDTH / 2 else (ImageOps.mirror(camel), 56)
            paste(canvas, facing, (x + outwards, top - 44))
        metal = _METALS[place]
        paste(canvas, plaque(42, 42, metal["light"], metal["dark"], radius=21), (x, top + 19))
        write(canvas, place, (x, top + 19), 30)
    return canvas
