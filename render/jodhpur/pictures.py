"""The two pictures: the race in progress, and the podium."""

import PIL.Image
from PIL import ImageDraw
from PIL.Image import Image

from engine.jodhpur.cards import SUITS, Lane
from engine.jodhpur.events import Earning
from engine.jodhpur.moves import Step
from engine.jodhpur.road import FINISH
from engine.jodhpur.views import RaceView
from render.canvas import CREAM, GOLD, INK, WIDTH, encode, letterable, paste, sprite, write
from render.jodhpur import sprites
from render.jodhpur.cast import Driver
from render.jodhpur.street import HEIGHT, city, draw_street
from render.jodhpur.words import CRY, highlight, movement, race_order, to_go
from render.language import tr, trn, worded
from render.text import capitalised, shortened

_ROW = 69
_LEFT = 76  # of all that follows a row's badge
_TRACK_SPACE = 30
_PALE = "#b9c2f2"
_STEPS = ((124, 192), (92, 174), (74, 174), (58, 174))
"""By place: the height of the podium's step, and its width."""


def race_picture(view: RaceView, drivers: tuple[Driver, ...]) -> bytes:
    canvas = PIL.Image.new("RGB", (WIDTH, HEIGHT + _ROW * len(view.seats) + 8), sprites.INDIGO)
    canvas.paste(city(night=False))
    draw_street(canvas, view.road)
    _draw_cards(canvas, view)
    _draw_highlight(canvas, view)
    for row, seat in enumerate(race_order(view)):
        _draw_driver(canvas, view, seat, drivers[seat], top=HEIGHT + _ROW * row)
    return encode(canvas)


def podium_picture(view: RaceView, drivers: tuple[Driver, ...], order: tuple[int, ...]) -> bytes:
    """`order` is the seats from first place to last."""
    canvas = city(night=True).copy()
    write(canvas, CRY, (20, 34), 40, GOLD, "left", outline=sprites.INDIGO)
    _draw_cards(canvas, view, left=470)
    places = [place for place in (1, 0, 2, 3) if place < len(order)]  # second stands to the left
    left = (WIDTH - sum(_STEPS[place][1] for place in places)) // 2
    for place in places:
        seat, (height, width) = order[place], _STEPS[place]
        x, floor = left + width / 2, HEIGHT - 40
        fill = GOLD if place == 0 else "#e9c9a0"
        step = sprite(__package__, "step", across=width, high=height, fill=fill)
        paste(canvas, step, (x, floor - height / 2))
        label = place + 1 if order[1:] else trn("{count} flip", "{count} flips", view.flips)
        write(canvas, label, (x, floor - height / 2 + 10), 34 if place else 54, room=width - 20)
        _caption(canvas, shortened(_lettering(drivers[seat], seat), 12), (x, floor + 18), width)
        if place == 0:
            paste(canvas, sprite(__package__, "halo"), (x, floor - height - 100))
        rickshaw = sprites.rickshaw(SUITS[seat], 140 if place else width)
        paste(canvas, rickshaw, (x, floor - height - rickshaw.height * 0.45))
        left += width
    return encode(canvas)


def _lettering(driver: Driver, seat: int) -> str:
    """A name that our typeface lacks gives way to the suit, which the message sets beside it."""
    return letterable(driver.name) or capitalised(worded(SUITS[seat]))


def _draw_cards(canvas: Image, view: RaceView, left: int = 0) -> None:
    """The last flip with its higher card raised, or the crowd until there is one."""
    if view.last is None:
        for index, card in enumerate(card for flip in view.crowd for card in flip):
            paste(canvas, sprites.card(card), (60 + 92 * index + 12 * (index // 2), 116))
        _caption(canvas, tr("The crowd"), (116, 28), 200)
        return
    flip = view.last.flip
    for x, lane, card in zip((left + 62, left + 186), Lane, flip, strict=True):
        higher = flip.higher is lane
        paste(canvas, sprites.card(card, higher=higher), (x, 108 if higher else 114))
        _caption(canvas, capitalised(worded(lane)), (x, 186), 122, lit=higher)
    _caption(canvas, tr("Flip {number}", number=view.flips), (left + 124, 26), 160)


def _draw_highlight(canvas: Image, view: RaceView) -> None:
    seat, words = highlight(view)
    if words:
        paste(canvas, sprites.pill(456, 48, CREAM), (480, 34))
        write(canvas, words, (480, 34), 28, room=432)
    if seat is not None:
        paste(canvas, sprites.badge(SUITS[seat]), (260, 34))


def _caption(
    canvas: Image, words: str, at: tuple[float, float], width: int, *, lit: bool = False
) -> None:
    paste(canvas, sprites.pill(width, 34, GOLD if lit else sprites.INDIGO), at)
    write(canvas, words, at, 26, INK if lit else CREAM, room=width - 12)


def _draw_driver(canvas: Image, view: RaceView, seat: int, driver: Driver, top: int) -> None:
    """Their name and boosters, how the last flip went for them, and the whole road to scale."""
    paste(canvas, sprites.badge(SUITS[seat]), (38, top + 38))
    y, boosters = top + 22, view.boosters[seat]
    x = _LEFT + 12 + write(canvas, _lettering(driver, seat), (_LEFT, y), 28, CREAM, "left")
    note = driver.status or to_go(view, seat)
    write(canvas, note, (x, y + 1), 24, _PALE, "left", room=WIDTH - 16 - 38 * len(boosters) - x)
    for index, booster in enumerate(reversed(boosters)):
        paste(canvas, sprites.booster(booster), (WIDTH - 28 - 38 * index, y))
    if view.last:
        _draw_earning(canvas, view.last.earnings[seat], top + 50)
    write(canvas, capitalised(movement(view, seat)), (296, top + 50), 26, CREAM, "left")
    space, gained = view.road.space_of(seat), view.steps_taken(seat).count(Step.FORWARD)
    pen = ImageDraw.Draw(canvas)
    for n in range(FINISH):
        colour = sprites.DUSK if n >= space else CREAM if n >= space - gained else GOLD
        x = _LEFT + _TRACK_SPACE * n
        pen.rectangle((x, top + _ROW - 2, x + _TRACK_SPACE - 5, top + _ROW + 1), colour)


def _draw_earning(canvas: Image, earning: Earning, y: int) -> None:
    """The guess, with a tick if it earned a point, and then all the points."""
    paste(canvas, sprite(__package__, "tick" if earning.called else "cross"), (_LEFT + 12, y))
    colour = GOLD if earning.called else _PALE
    write(canvas, capitalised(worded(earning.guess)), (_LEFT + 30, y), 26, colour, "left")
    paste(canvas, sprites.pill(54, 26, GOLD if earning.points else sprites.INDIGO), (256, y))
    write(canvas, f"+{earning.points}", (256, y), 26, INK if earning.points else _PALE)
