"""The pieces that move from picture to picture."""

from PIL.Image import Image

from engine.jodhpur.cards import ACE, Booster, PlayingCard, Suit
from render.canvas import CREAM, GOLD, art, paste, sprite, write
from render.language import trc, worded
from render.scenery import plaque

INDIGO = "#17205a"
DUSK = "#4a56a0"
COLOURS = {
    Suit.HEARTS: "#d6203c",
    Suit.SPADES: "#6a30b4",
    Suit.DIAMONDS: "#e56a00",
    Suit.CLUBS: "#0f8048",
}

_STEM = "M-4 14Q-4 38-18 47H18Q4 38 4 14z"
_PIPS = {  # each fills a box of 100 around the origin
    Suit.HEARTS: "M0 46C-20 24-47 6-47-17C-47-46-9-50 0-22C9-50 47-46 47-17C47 6 20 24 0 46z",
    Suit.SPADES: "M0-50C16-28 44-12 44 10C44 34 12 38 0 16C-12 38-44 34-44 10C-44-12-16-28 0-50z"
    + _STEM,
    Suit.DIAMONDS: "M0-52Q18-22 41 0Q18 22 0 52Q-18 22-41 0Q-18-22 0-52z",
    Suit.CLUBS: "M-9-7A22 22 0 1 1 9-7A22 22 0 1 1 4 16H-4A22 22 0 1 1-9-7z" + _STEM,
}


def rickshaw(suit: Suit, width: int, *, broken: bool = False) -> Image:
    tilt, trouble = (4, art(__package__, "breakdown")) if broken else (0, "")
    looks = {"colour": COLOURS[suit], "pip": _pip(suit), "tilt": tilt, "trouble": trouble}
    return sprite(__package__, "rickshaw", width, **looks)


def badge(suit: Suit) -> Image:
    return sprite(__package__, "badge", pip=_pip(suit))


def card(face: PlayingCard, *, higher: bool = False) -> Image:
    pip = _pip(face.suit) if face.suit else art(__package__, "jester")
    edge, edge_width = ("#ffc21a", 8) if higher else (INDIGO, 2)
    picture = sprite(__package__, "card", pip=pip, edge=edge, edge_width=edge_width).copy()
    x, y = picture.width / 2, picture.height / 2
    if face.suit is None:
        write(picture, worded(face), (x, y - 40), 28, room=76)
    else:
        rank = trc("the letter on an Ace", "A") if face.rank == ACE else face.rank
        write(picture, rank, (x, y - 29), 60, COLOURS[face.suit])
    return picture


def booster(kind: Booster) -> Image:
    picture = plaque(34, 32, CREAM, GOLD, radius=6, rim=2).copy()
    if kind is Booster.FAN:
        paste(picture, sprite(__package__, "fan", 32), (17, 15))
    elif kind is Booster.QUEEN:
        write(picture, trc("the letter on a Queen", "Q"), (17, 15), 26)
    else:
        write(picture, trc("the letter on a King", "K"), (17, 15), 26)
    return picture


def pill(width: int, height: int, fill: str = INDIGO) -> Image:
    return plaque(width, height, fill, GOLD, radius=height / 2 - 1, rim=2)


def _pip(suit: Suit) -> str:
    return f'<path d="{_PIPS[suit]}" fill="{COLOURS[suit]}"/>'
