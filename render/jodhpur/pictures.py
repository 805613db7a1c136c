"""The two pictures: the race in progress, and the podium."""

import PIL.Image
from PIL import ImageDraw
from PIL.Image import Image

from engine.jodhpur.cards import SUITS, Booster, Lane
from engine.jodhpur.flips import has_mega_fan
from engine.jodhpur.road import FINISH
from engine.jodhpur.views import RaceView
from render.canvas import CREAM, GOLD, INK, WIDTH, encode, paste, sprite, write
from render.jodhpur import sprites
from render.jodhpur.city import HEIGHT, city
from render.jodhpur.street import draw_street
from render.jodhpur.words import CRY, race_order
from render.language import tr, trc, trn, worded
from render.text import capitalised

_ROW = 48
_TRACK_START, _TRACK_SPACE = 72, 17
_STEPS = ((150, 220), (108, 160), (80, 160), (52, 160))
"""By place: the height of the podium's step, and the width of the rickshaw on it."""


def race_picture(view: RaceView) -> bytes:
    canvas = PIL.Image.new("RGB", (WIDTH, HEIGHT + _ROW * len(view.seats) + 12), sprites.INDIGO)
    canvas.paste(city(night=False))
    draw_street(canvas, view.road)
    _draw_cards(canvas, view)
    for row, seat in enumerate(race_order(view)):
        _draw_driver(canvas, view, seat, y=HEIGHT + 6 + _ROW * row + _ROW // 2)
    return encode(canvas)


def podium_picture(view: RaceView, order: tuple[int, ...]) -> bytes:
    """`order` is the seats from first place to last."""
    canvas = city(night=True).copy()
    write(canvas, CRY, (24, 38), 42, GOLD, "left", outline=sprites.INDIGO)
    flips = trn("{count} flip", "{count} flips", view.flips)
    places = [place for place in (1, 0, 2, 3) if place < len(order)]  # second stands to the left
    left = (WIDTH - sum(_STEPS[place][1] for place in places)) // 2
    for place in places:
        height, width = _STEPS[place]
        x, top = left + width / 2, HEIGHT - 16 - height
        label = flips if len(order) == 1 else str(place + 1)
        fill = GOLD if place == 0 else "#e9c9a0"
        step = sprite(__package__, "step", across=width, high=height, fill=fill)
        paste(canvas, step, (x, top + height / 2))
        write(
            canvas,
            label,
            (x, top + height / 2 + 10),
            54 if place == 0 else 34,
            INK,
            room=width - 20,
        )
        if place == 0:
            paste(canvas, sprite(__package__, "halo"), (x, top - 110))
        rickshaw = sprites.rickshaw(SUITS[order[place]], width)
        paste(canvas, rickshaw, (x, top - rickshaw.height * 0.45))
        left += width
    return encode(canvas)


def _draw_cards(canvas: Image, view: RaceView) -> None:
    """The last flip with its higher card raised, or the crowd until there is one."""
    if view.last is None:
        for index, card in enumerate(card for flip in view.crowd for card in flip):
            paste(canvas, sprites.card(card), (60 + 92 * index + 12 * (index // 2), 116))
        _caption(canvas, tr("The crowd"), (204, 28), 180)
        return
    flip = view.last.flip
    for x, lane, card in zip((66, 174), Lane, flip, strict=True):
        higher = flip.higher is lane
        paste(canvas, sprites.card(card, higher=higher), (x, 114 if higher else 122))
        _caption(canvas, capitalised(worded(lane)), (x, 202), 104, lit=higher)
    _caption(canvas, tr("Flip {number}", number=view.flips), (120, 26), 150)


def _caption(
    canvas: Image, words: str, at: tuple[int, int], width: int, *, lit: bool = False
) -> None:
    paste(canvas, sprites.pill(width, 36, GOLD if lit else sprites.INDIGO), at)
    write(canvas, words, at, 26, INK if lit else CREAM, room=width - 14)


def _draw_driver(canvas: Image, view: RaceView, seat: int, y: int) -> None:
    """One row of the standings: place, the whole road to scale, distance left and boosters."""
    order = view.road.order
    space = view.road[seat].space if seat in order else 0
    if seat in order:
        write(canvas, order.index(seat) + 1, (26, y), 30, GOLD)
    x, finish = (_TRACK_START + _TRACK_SPACE * n for n in (space, FINISH))
    pen = ImageDraw.Draw(canvas)
    for left in range(_TRACK_START, finish, _TRACK_SPACE):
        colour = GOLD if left < x else sprites.DUSK
        pen.rectangle((left, y - 4, left + _TRACK_SPACE - 4, y + 4), colour)
    paste(canvas, sprite(__package__, "flag"), (finish + 10, y))
    paste(canvas, sprites.badge(SUITS[seat]), (x, y))
    to_go = tr("{spaces} to go", spaces=FINISH - space)
    write(canvas, to_go, (576, y), 28, CREAM, "right", room=116)
    letters = {
        Booster.QUEEN: trc("the letter on a Queen", "Q"),
        Booster.KING: trc("the letter on a King", "K"),
    }
    for index, booster in enumerate(Booster):
        if booster is not Booster.FAN or has_mega_fan(view.crowd, seat):
            held = booster in view.boosters[seat]
            paste(canvas, sprites.booster(booster, held=held), (610 + 41 * index, y))
            if held and booster in letters:
                write(canvas, letters[booster], (610 + 41 * index, y - 1), 30, INK, room=32)
