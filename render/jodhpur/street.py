"""The Blue City, and the stretch of road that holds the pack, seen from its right-hand side.

Twenty-two spaces cannot each fit a queue at a size that a phone can show. So a space is as
long as its queue, and the empty ones share what is left.
"""

from functools import cache
from random import Random

from PIL import ImageDraw
from PIL.Image import Image

from engine.jodhpur.cards import SUITS, Lane
from engine.jodhpur.road import FINISH, Road
from render.canvas import CREAM, GOLD, INK, WIDTH, art, paste, scene, sprite, write
from render.jodhpur import sprites
from render.language import trc

STREET_TOP = 256
HEIGHT = 428
RICKSHAW_WIDTH = 136

_MARGIN = 46  # for the lanes' signs
_EMPTY_SPACE = 58
_NARROWEST_NUMBERED = 30
_KERB = HEIGHT - 32
_MIDDLE = (STREET_TOP + _KERB) // 2
_LANE_Y = {Lane.LEFT: (STREET_TOP + _MIDDLE) // 2, Lane.RIGHT: (_MIDDLE + _KERB) // 2}

_WASHES = ("#4f93e6", "#79b8f3", "#3b74d4", "#9ccdf8", "#5ea6ee", "#6c8fe8", "#f3e3d3")
_TERRACES = ((164, 0.5), (178, 0.62), (190, 0.76))
"""Each row of houses, far to near: the height of its roofs and its scale."""
_DAY = {"zenith": "#ee7f8e", "haze": "#ffd49a", "horizon": "#ffeec2", "window": "#1c2c6e"}
_NIGHT = {"zenith": "#241a66", "haze": "#9a4ab0", "horizon": "#ff9a7a", "window": "#2a2060"}
_DARKNESS = '<rect width="100%" height="100%" fill="#8a74cc" style="mix-blend-mode:multiply"/>'


@cache
def city(*, night: bool) -> Image:
    """Under Mehrangarh fort, by day for the race and by night for the podium."""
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


def lay_out(road: Road) -> dict[int, tuple[int, int]]:
    """The left and right edge of each space in sight."""
    queues = {
        each.space: max(len(road.queue(lane, each.space)) for lane in Lane)
        for each in road.rickshaws
    } or {0: 1}
    spare = WIDTH - _MARGIN - RICKSHAW_WIDTH * sum(queues.values())
    wanted = len(queues) + spare // _EMPTY_SPACE
    last = min(FINISH, max(max(queues) + 1, max(0, min(queues) - 1) + wanted - 1))
    first = max(0, min(min(queues), last - wanted + 1))
    empty = spare / (last - first + 1 - len(queues))
    edges, left = {}, float(_MARGIN)
    for space in range(first, last + 1):
        right = left + (RICKSHAW_WIDTH * queues[space] if space in queues else empty)
        edges[space] = (round(left), round(right))
        left = right
    return edges


def draw_street(canvas: Image, road: Road) -> None:
    edges = lay_out(road)
    _pave(canvas, edges, occupied={each.space for each in road.rickshaws})
    if FINISH in edges:
        gate = sprite(__package__, "gate")
        x = min(sum(edges[FINISH]) / 2, WIDTH - gate.width / 2 + 10)
        paste(canvas, gate, (x, STREET_TOP - gate.height / 2 - 4))
    for lane, y in _LANE_Y.items():
        paste(canvas, sprites.pill(40, 40), (_MARGIN / 2, y))
        initial = trc("initial of left", "L") if lane is Lane.LEFT else trc("initial of right", "R")
        write(canvas, initial, (_MARGIN / 2, y), 28, CREAM)
        for each in road.rickshaws:
            if each.lane is lane:
                x = edges[each.space][1] - RICKSHAW_WIDTH * (each.ahead + 0.5)
                picture = sprites.rickshaw(SUITS[each.seat], RICKSHAW_WIDTH, broken=each.broken)
                paste(canvas, picture, (x, y - 20))


def _pave(canvas: Image, edges: dict[int, tuple[int, int]], occupied: set[int]) -> None:
    pen = ImageDraw.Draw(canvas, "RGBA")
    pen.rectangle((0, _KERB, WIDTH, HEIGHT), "#8a4636")
    for space, (left, right) in edges.items():
        if space == FINISH:
            line = sprite(__package__, "chequer", across=right - left, high=_KERB - STREET_TOP)
            paste(canvas, line, (left, _MIDDLE), "left")
        elif space % 2:
            pen.rectangle((left, STREET_TOP, right, _KERB), "#a8623a2e")
        if space in occupied:
            pen.rectangle((left, _KERB, right, HEIGHT), GOLD)
        pen.line((left, STREET_TOP, left, HEIGHT), "#6d2f34a0", 2)
        if right - left >= _NARROWEST_NUMBERED:
            named = space == 0 and right - left >= RICKSHAW_WIDTH
            label = trc("picture: the starting line", "Start") if named else space
            colour = INK if space in occupied else CREAM
            middle = ((left + right) / 2, (_KERB + HEIGHT) / 2)
            write(canvas, label, middle, 26, colour, room=right - left)
    for x in range(6, WIDTH, 44):
        pen.line((x, _MIDDLE, x + 26, _MIDDLE), "#fffaf0", 4)
