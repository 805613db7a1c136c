"""Line charts on paper, for any game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL.Image import Image

from render.canvas import CREAM, GOLD, INK, WIDTH, Point, encode, paste, rasterise, svg, write
from render.language import tr, trc
from render.scenery import FADED_INK, HEADING_ROOM, RUBY, RULE, archway, plaque

HEIGHT = 464


@dataclass(frozen=True, slots=True)
class Plot:
    """The part of a chart that its line runs in, and the values at its bottom and top."""

    low: float
    high: float
    left: int = 112
    right: int = 668
    top: int = 140
    bottom: int = 392

    def x(self, place: float, count: int) -> float:
        """Where one of `count` evenly spaced points goes. A lone one goes in the middle."""
        share = place / (count - 1) if count > 1 else 0.5
        return self.left + share * (self.right - self.left)

    def y(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return self.bottom - min(1, max(0, share)) * (self.bottom - self.top)

    def rule(self, value: float, colour: str = RULE) -> str:
        return line([(self.left, self.y(value)), (self.right, self.y(value))], colour, 2)


def chart(heading: str, height: int, shapes: Sequence[str]) -> Image:
    """A fresh canvas. The shapes are SVG elements, since Pillow's own lines are jagged."""
    canvas = archway(height).copy()
    write(canvas, heading, (WIDTH / 2, 92), 38, room=HEADING_ROOM)
    paste(canvas, rasterise(svg(*canvas.size, "".join(shapes))), (WIDTH / 2, canvas.height / 2))
    return canvas


def line(points: Sequence[Point], colour: str, width: float) -> str:
    # The first point is repeated so that a line of one point still shows, as a dot.
    return (
        f'<path d="M{_path([points[0], *points])}" fill="none" stroke="{colour}" '
        f'stroke-width="{width}" stroke-linejoin="round" stroke-linecap="round"/>'
    )


def area(points: Sequence[Point], base: float, colour: str, opacity: float = 1) -> str:
    """The space between a line and the level `base`."""
    outline = _path([(points[0][0], base), *points, (points[-1][0], base)])
    return f'<path d="M{outline}Z" fill="{colour}" opacity="{opacity}"/>'


def dot(at: Point, radius: float, colour: str) -> str:
    return (
        f'<circle cx="{at[0]:.1f}" cy="{at[1]:.1f}" r="{radius}" fill="{colour}" '
        f'stroke="{INK}" stroke-width="2.5"/>'
    )


def draw_ratings(ratings: Sequence[float]) -> bytes:
    """A rating over time, oldest first, with the latest called out."""
    levels = _levels(min(ratings), max(ratings))
    plot = Plot(levels[0], levels[-1], right=572)
    points = [(plot.x(place, len(ratings)), plot.y(value)) for place, value in enumerate(ratings)]
    shapes = [plot.rule(level) for level in levels]
    shapes += [area(points, plot.bottom, "#e8846c", 0.3), line(points, RUBY, 5)]
    if len(points) <= 30:
        shapes += [dot(point, 5.5, CREAM) for point in points]
    shapes.append(dot(points[-1], 9, GOLD))

    canvas = chart(tr("Rating"), HEIGHT, shapes)
    for level in levels:
        write(canvas, level, (plot.left - 12, plot.y(level)), 25, FADED_INK, "right")
    latest = (points[-1][0] + 64, points[-1][1])
    paste(canvas, plaque(96, 46, RUBY, GOLD, radius=22), latest)
    write(canvas, round(ratings[-1]), latest, 30, CREAM)
    if len(ratings) > 1:
        write(canvas, trc("picture", "Earlier"), (plot.left, 418), 24, FADED_INK, "left")
        write(canvas, trc("picture", "Now"), (plot.right, 418), 24, FADED_INK)
    return encode(canvas)


def _levels(low: float, high: float) -> range:
    """A few round numbers that span the ratings, with a little air above and below."""
    low, high = low - 5, high + 5
    steps = (first * 10**power for power in range(1, 9) for first in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= 4)
    return range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)


def _path(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
