"""The bazaar's furniture, for any picture to stand on. All of it is `WIDTH` wide or less."""

from functools import cache

from PIL.Image import Image

from render.canvas import WIDTH, paste, rasterise, scene, sprite, svg

FADED_INK = "#86524e"
PALE_ROSE = "#f0c9b4"
DUSTY_ROSE = "#b9879a"
RULE = "#e2bf98"
RUBY = "#b32443"

HEADING_ROOM = 440


def awning() -> Image:
    return sprite("render", "awning", WIDTH)


@cache
def plaque(
    width: int, height: int, fill: str, edge: str, radius: float = 14, rim: int = 3
) -> Image:
    shape = (
        f'<rect x="{rim / 2}" y="{rim / 2}" width="{width - rim}" height="{height - rim}" '
        f'rx="{radius}" fill="{fill}" stroke="{edge}" stroke-width="{rim}"/>'
    )
    return rasterise(svg(width, height, shape))


@cache
def archway(height: int) -> Image:
    """A backdrop of paper under an arch, with room for a heading at y = 92."""
    wall = scene("render", "wall", height=height, floor=height - 20)
    paste(wall, awning(), (WIDTH / 2, awning().height / 2))
    return wall
