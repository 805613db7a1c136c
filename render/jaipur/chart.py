"""A match's winning chances, move by move: the sun's above the middle, the moon's below."""

from collections.abc import Sequence
from itertools import accumulate

from render.canvas import INK, Picture, Point, encode, paste, write
from render.charts import Plot, area, dot, ink_in, line, paper
from render.jaipur.pieces import emblem
from render.scenery import FADED_INK, RUBY

_PLOT = Plot(0, 1)
_EVEN = _PLOT.y(0.5)
_SKIES = (("#f7a838", "#ffe3a8"), ("#6479cf", "#d9dcf5"))
"""For each seat, the colour of its lead and of its half of the chart."""


def draw_chances(
    rounds: Sequence[Sequence[float]], marks: Sequence[tuple[int, int, int]] = ()
) -> bytes:
    """Chart seat 0's chance in each round. A mark is a costly move's (round, move, seat)."""
    starts = [0, *accumulate(map(len, rounds))]
    lines = [
        [(_PLOT.x(start + move, starts[-1]), _PLOT.y(chance)) for move, chance in enumerate(round_)]
        for start, round_ in zip(starts, rounds, strict=False)
    ]
    costly = [(lines[round_][move], seat) for round_, move, seat in marks]

    shapes = _skies(lines)
    for start in starts[1:-1]:
        if 0 < start < starts[-1]:
            x = _PLOT.x(start - 0.5, starts[-1])
            shapes.append(line([(x, _PLOT.top), (x, _PLOT.bottom)], FADED_INK, 2))
    shapes += [line(points, INK, 4) for points in lines if points]
    for point, seat in costly:
        shapes += [line([point, _pin(point, seat)], RUBY, 3), dot(point, 6, RUBY)]
    if costly:
        shapes.append(dot((520, 124), 6, RUBY))

    canvas = paper("Winning chances")
    ink_in(canvas, shapes)
    _label(canvas, lines)
    for point, seat in costly:
        paste(canvas, emblem(seat, 34), _pin(point, seat))
    if costly:
        write(canvas, "costly move", (532, 123), 22, FADED_INK, "left")
    return encode(canvas)


def _skies(lines: Sequence[Sequence[Point]]) -> list[str]:
    """Day over night, each deepening where its player leads."""
    shapes = []
    for seat, ((colour, tint), edge) in enumerate(
        zip(_SKIES, (_PLOT.top, _PLOT.bottom), strict=True)
    ):
        border = [(_PLOT.left, edge), (_PLOT.right, edge)]
        half = area(border, _EVEN, tint)
        leads = "".join(area(points, _EVEN, colour) for points in lines if points)
        shapes.append(f'{half}<clipPath id="sky{seat}">{half}</clipPath>')
        shapes.append(f'<g clip-path="url(#sky{seat})">{leads}</g>')
    return [*shapes, _PLOT.rule(0.5, FADED_INK)]


def _pin(point: Point, seat: int) -> Point:
    """Where a mark's emblem goes: on its player's side of the line, if there is room."""
    x, y = point
    reach = -36 if seat == 0 else 36
    return x, y + (reach if _PLOT.top + 12 <= y + reach <= _PLOT.bottom - 12 else -reach)


def _label(canvas: Picture, lines: Sequence[Sequence[Point]]) -> None:
    paste(canvas, emblem(0, 58), (70, _PLOT.top + 30))
    paste(canvas, emblem(1, 58), (70, _PLOT.bottom - 30))
    write(canvas, "50%", (70, _EVEN), 26, FADED_INK)
    for number, points in enumerate(lines, 1):
        if points:
            left, right = points[0][0], points[-1][0]
            name = f"Round {number}" if right - left > 100 or len(lines) == 1 else number
            write(canvas, name, ((left + right) / 2, 418), 26, FADED_INK)
