"""The game's pieces as sprites: cards, coins, bonus tokens, seals and the players' emblems."""

import math
from collections.abc import Sequence
from functools import cache

from PIL.Image import Image

from engine.jaipur.cards import Card
from render.canvas import CREAM, INK, Point, faded, paste, sprite, write
from render.jaipur.text import card_name
from render.scenery import plaque
from render.text import capitalised

_COLOURS = {
    Card.DIAMOND: ("#1d4f9c", "#3f9be0", "#a8dcf7"),
    Card.GOLD: ("#9a5c06", "#e09c14", "#ffdb66"),
    Card.SILVER: ("#4a5670", "#8794ad", "#c5cedd"),
    Card.CLOTH: ("#72248c", "#be5fd2", "#ecb9f0"),
    Card.SPICE: ("#23692f", "#5fae45", "#c6e59a"),
    Card.LEATHER: ("#5c2e16", "#b9703a", "#e6b98a"),
    Card.CAMEL: ("#fbe6bd", "#e09c14", "#f59f66"),
}
"""Each card's colour: dark for its frame, middling for its coins, and a tint for both."""
_BONUS_COLOURS = {3: "#12857f", 4: "#3d55c0", 5: "#c22747"}
_EMBLEMS = ("sun", "moon")


def drawing(name: str, width: int, **values: object) -> Image:
    return sprite("render.jaipur", name, width, **values)


def emblem(seat: int, width: int) -> Image:
    return drawing(_EMBLEMS[seat], width)


@cache
def ghost(name: str, width: int) -> Image:
    """The trace of something that a player has none of."""
    return faded(drawing(name, width))


def seal(width: int, *, won: bool) -> Image:
    return drawing("seal", width) if won else drawing("socket", width, colour="#bd8f84")


@cache
def card(kind: Card, width: int) -> Image:
    """A card's face, which `name_card` letters once it is in place."""
    colour, _, tint = _COLOURS[kind]
    face = drawing("card", width, colour=colour, tint=tint).copy()
    paste(face, drawing(kind, round(width * 0.68)), (width * 0.496, width * 0.47))
    return face


def name_card(canvas: Image, kind: Card, width: int, centre: Point) -> None:
    # The camel is not a good, so its card is the one pale card.
    colour = INK if kind is Card.CAMEL else CREAM
    at = (centre[0] - width * 0.004, centre[1] - card(kind, width).height / 2 + width * 0.935)
    write(canvas, capitalised(card_name(kind)), at, round(width * 0.195), colour, room=width * 0.86)


@cache
def small_card(kind: Card | None, height: int) -> Image:
    """Too small for a name. None is a card face down."""
    width = round(height * 0.9)
    if kind is None:
        return drawing("back", round(height * 0.75))
    face = plaque(width, height, CREAM, _COLOURS[kind][1], radius=5, rim=2).copy()
    paste(face, drawing(kind, width - 2), (width / 2, height / 2))
    return face


@cache
def coin(good: Card, value: int, width: int) -> Image:
    colour, metal, tint = _COLOURS[good]
    face = drawing("coin", width, colour=colour, metal=metal, tint=tint).copy()
    write(face, value, (width / 2, width * 0.47), round(width * 0.7))
    return face


@cache
def camel_token(width: int) -> Image:
    face = drawing("coin", width, colour="#9a5c06", metal="#e09c14", tint="#ffdb66").copy()
    paste(face, drawing(Card.CAMEL, round(width * 0.58)), (width / 2, width * 0.46))
    return face


@cache
def bonus(size: int, width: int, value: int | None = None) -> Image:
    """A bonus token. Face down it has a pip on each petal; face up, its value."""
    face = drawing("bonus", width, outline=_flower(size), colour=_BONUS_COLOURS[size]).copy()
    middle = (width / 2, width / 2)
    if value is None:
        for x, y in _around(size, width * 0.2):
            paste(face, drawing("pip", round(width * 0.2)), (middle[0] + x, middle[1] + y))
    else:
        write(face, value, middle, round(width * 0.56), CREAM, outline=INK)
    return face


def spread(canvas: Image, pieces: Sequence[Image], start: Point, room: int, step: int) -> None:
    """Lay pieces left to right from `start`, closing up if they would overrun their room."""
    if not pieces:
        return
    stride = min(step, (room - pieces[-1].width) / max(1, len(pieces) - 1))
    # Last first, so that the top of a stack lies on the rest.
    for place, piece in reversed(list(enumerate(pieces))):
        paste(canvas, piece, (start[0] + place * stride, start[1]), "left")


def spread_bonuses(
    canvas: Image, tokens: Sequence[tuple[int, int | None]], start: Point, room: int, width: int
) -> None:
    """Lay out (size, value) tokens, in two smaller rows if one would hide their values."""
    if len(tokens) * width * 0.7 <= room:
        rows = {0.0: tokens}
    else:
        half, width = math.ceil(len(tokens) / 2), round(width * 0.7)
        rows = {-width * 0.36: tokens[:half], width * 0.36: tokens[half:]}
    for drop, row in rows.items():
        faces = [bonus(size, width, value) for size, value in row]
        spread(canvas, faces, (start[0], start[1] + drop), room, width + 1)


def _around(count: int, radius: float, turn: float = 0) -> list[Point]:
    angles = (math.tau * (place + turn) / count for place in range(count))
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]


def _flower(petals: int) -> str:
    notch = 19 + 3 * petals
    corners = _around(petals, notch, turn=0.5)
    half_chord = notch * math.sin(math.pi / petals)
    # Each petal is the arc through two notches that reaches 44 from the middle.
    rise = 44 - notch * math.cos(math.pi / petals)
    radius = (half_chord**2 + rise**2) / (2 * rise)
    arcs = (f"A{radius} {radius} 0 {rise > radius:d} 1 {x} {y}" for x, y in corners)
    return "M{} {}{}Z".format(*corners[-1], "".join(arcs))
