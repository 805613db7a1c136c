"""A match's winning chances, a strip to a round: the sun's lead above, the moon's below."""

from collections.abc import Sequence
from math import dist
from statistics import fmean

from PIL.Image import Image

from render.canvas import CREAM, INK, Point, encode, paste, text, write
from render.charts import Plot, area, chart, dot, line
from render.jaipur.pieces import emblem
from render.language import tr
from render.scenery import FADED_INK

_SKIES = (("#f7a838", "#ffe3a8", "#b8500f"), ("#6479cf", "#d9dcf5", "#34429a"))
"""For each seat, the colour of its lead, of its half of a strip, and of its markers."""

_LEFT, _RIGHT, _TOP, _FOOT = 100, 628, 152, 24
MARKER_RADIUS = 19
_GAP = 2 * MARKER_RADIUS + 8  # markers straddle a strip's edge, so two strips' markers never meet
_ROOM = 390
_TALLEST, _SHORTEST = 260, 2 * MARKER_RADIUS + 8


def draw_chances(rounds: Sequence[Sequence[float]], marks: Sequence[tuple[int, int, int]]) -> bytes:
    """Chart seat 0's chance in each round, from the deal to the last move.

    A mark is a costly move's (round, move, seat), from 0. Markers are numbered in the order given.
    """
    plots = strips(len(rounds))
    shapes: list[str] = []
    markers: list[tuple[int, Point]] = []
    for round_, (chances, plot) in enumerate(zip(rounds, plots, strict=True)):
        points = [(plot.x(n, len(chances)), plot.y(y)) for n, y in enumerate(steadied(chances))]
        shapes += _strip(points, plot)
        for seat, edge in enumerate((plot.top, plot.bottom)):
            own = enumerate(marks, 1)
            moves = sorted((move, n) for n, (r, move, s) in own if (r, s) == (round_, seat))
            spots = [_middle(points[move : move + 2]) for move, _ in moves]
            places = spaced([x for x, _ in spots])
            colour = _SKIES[seat][2]
            for (_, number), spot, x in zip(moves, spots, places, strict=True):
                shapes.append(line([spot, (x, edge)], colour, 3))
                if dist(spot, (x, edge)) > MARKER_RADIUS + 8:
                    shapes.append(dot(spot, 6, CREAM))
                markers.append((number, (x, edge)))
    shapes += [dot(at, MARKER_RADIUS, _SKIES[marks[number - 1][2]][2]) for number, at in markers]

    canvas = chart(tr("Winning chances"), plots[-1].bottom + _GAP + _FOOT, shapes)
    for number, plot in enumerate(plots, 1):
        _label(canvas, number, plot)
    for number, at in markers:
        write(canvas, number, at, 28, CREAM)
    return encode(canvas)


def strips(rounds: int) -> list[Plot]:
    """Where each round is drawn."""
    height = min(max(_ROOM // rounds - _GAP, _SHORTEST), _TALLEST)
    tops = range(_TOP, _TOP + rounds * (height + _GAP), height + _GAP)
    return [Plot(0, 1, _LEFT, _RIGHT, top, top + height) for top in tops]


def spaced(wanted: Sequence[float]) -> list[float]:
    """Places along a strip near these, which are in order, with room for a marker at each."""
    step = 2 * MARKER_RADIUS + 6
    places: list[float] = []
    for left, x in enumerate(wanted, 1 - len(wanted)):
        latest = _RIGHT - MARKER_RADIUS + left * step
        places.append(max(min(x, latest), places[-1] + step if places else _LEFT + MARKER_RADIUS))
    return places


def steadied(chances: Sequence[float]) -> list[float]:
    """Without the zigzag of two players who pass up the same chance turn about. The ends stay."""
    runs = zip(chances, chances[1:], chances[2:], strict=False)
    inner = [(before + 2 * chance + after) / 4 for before, chance, after in runs]
    return [chances[0], *inner, chances[-1]]


def _middle(step: Sequence[Point]) -> Point:
    """A move is the step from one point to the next."""
    return fmean(x for x, _ in step), fmean(y for _, y in step)


def _strip(points: Sequence[Point], plot: Plot) -> list[str]:
    """Day over night, each deepening where its player leads."""
    shapes, even = [], plot.y(0.5)
    for (colour, tint, _), edge in zip(_SKIES, (plot.top, plot.bottom), strict=True):
        half, name = area([(plot.left, edge), (plot.right, edge)], even, tint), f"sky{edge}"
        shapes.append(f'{half}<clipPath id="{name}">{half}</clipPath>')
        shapes.append(f'<g clip-path="url(#{name})">{area(points, even, colour)}</g>')
    return [*shapes, plot.rule(0.5, FADED_INK), line(points, INK, 3.5)]


def _label(canvas: Image, number: int, plot: Plot) -> None:
    height = plot.bottom - plot.top
    name = text(tr("Round {number}", number=number), min(26, height // 3), FADED_INK)
    paste(canvas, name.rotate(90, expand=True), (plot.left - 26, plot.y(0.5)))
    size = min(44, height // 2)
    for seat, y in enumerate((plot.top + size / 2, plot.bottom - size / 2)):
        paste(canvas, emblem(seat, size), (plot.right + 28, y))
