"""The Blue City under Mehrangarh fort, by day for the race and by night for the podium."""

from functools import cache
from random import Random

from PIL.Image import Image

from render.canvas import WIDTH, art, scene

STREET_TOP = 256
HEIGHT = 428

_WASHES = ("#4f93e6", "#79b8f3", "#3b74d4", "#9ccdf8", "#5ea6ee", "#6c8fe8", "#f3e3d3")
_TERRACES = ((164, 0.5), (178, 0.62), (190, 0.76))
"""Each row of houses, far to near: the height of its roofs and its scale."""
_DAY = {"zenith": "#ee7f8e", "haze": "#ffd49a", "horizon": "#ffeec2", "window": "#1c2c6e"}
_NIGHT = {"zenith": "#241a66", "haze": "#9a4ab0", "horizon": "#ff9a7a", "window": "#2a2060"}
_DARKNESS = '<rect width="100%" height="100%" fill="#8a74cc" style="mix-blend-mode:multiply"/>'


@cache
def city(*, night: bool) -> Image:
    sky = "" if night else art(__package__, "day")
    foreground = _DARKNESS + art(__package__, "night") if night else ""
    colours = (_NIGHT if night else _DAY) | {"door": "#c2482f"}
    return scene(__package__, "city", **colours, houses=_houses(), sky=sky, foreground=foreground)


def _houses() -> str:
    rng = Random(1459)  # the year of the city's founding; any fixed seed would do
    elements = []
    for roofs, scale in _TERRACES:
        for x in range(0, WIDTH + 30, round(54 * scale)):
            shape = "tree" if rng.random() < 0.08 else f"house{rng.choice((0, 0, 1, 1, 2, 3))}"
            y = roofs + rng.uniform(-14, 10) * scale
            elements.append(
                f'<use href="#{shape}" color="{rng.choice(_WASHES)}" '
                f'transform="translate({x} {y:.0f}) scale({scale})"/>'
            )
    return "".join(elements)
