"""The drawing kit: sprites are made once, pasted onto a copy of a backdrop, and encoded.

Sprites are cached and shared between threads, so never draw on one: draw on a `.copy()`.
No sprite, backdrop or patch holds words: those are lettered last, so all languages share the rest.
"""

import math
import os
import threading
import unicodedata
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from string import Template
from typing import BinaryIO, Literal

import PIL.Image
import resvg_py
from PIL import ImageChops, ImageDraw, ImageFont
from PIL.Image import Image

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]

WIDTH = 720
"""Twice what a phone shows, so lettering wants a size of 22 or more."""
MAX_BYTES = 80_000

INK = "#3a1420"
PLUM = "#4d1a33"
CREAM = "#fff4dc"
GOLD = "#f2c35b"

_COARSEST_GRAIN = 16
_hurried = ContextVar("hurried", default=False)
_MARGIN = 1
_FADED_OPACITY = 0.22
_SHARE_LEFT_OF_ANCHOR = {"left": 0.0, "centre": 0.5, "right": 1.0}
# A FreeType face may be used by one thread at a time.
_font_lock = threading.Lock()


def art(package: str, name: str, **values: object) -> str:
    """The markup of `art/<name>.svg` in a package, with its `$placeholders` filled in."""
    markup = (files(package) / "art" / f"{name}.svg").read_text(encoding="utf-8")
    return Template(markup).substitute(values)


def svg(width: float, height: float, body: str) -> str:
    """A whole document around some SVG elements."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}">{body}</svg>'
    )


def rasterise(markup: str, width: int | None = None) -> Image:
    """Draw an SVG document, scaled to `width` if given. Slow: cache what it returns."""
    png = resvg_py.svg_to_bytes(svg_string=markup, width=width, skip_system_fonts=True)
    return PIL.Image.open(BytesIO(png)).convert("RGBA")


def scene(package: str, name: str, **values: object) -> Image:
    """A fresh canvas with a file of `art` all across it. Slow: cache what is made of it."""
    return rasterise(art(package, name, **values), WIDTH).convert("RGB")


@lru_cache(maxsize=256)
def sprite(package: str, name: str, width: int | None = None, **values: object) -> Image:
    """A file of `art`, drawn once."""
    return rasterise(art(package, name, **values), width)


@lru_cache(maxsize=1024)
def text(words: str, size: int, colour: str = INK, outline: str | None = None) -> Image:
    """A line of lettering, with the middle of its capitals and figures at mid-height."""
    edge = max(2, size // 12) if outline else 0
    with _font_lock:
        font = _font(size)
        half = math.ceil(size * 0.6) + edge
        width = math.ceil(font.getlength(words)) + 2 * (edge + 1)
        line = PIL.Image.new("RGBA", (width, 2 * half), f"{outline or colour}00")
        pen, at = ImageDraw.Draw(line), (width / 2, half + round(size * 0.32))
        pen.text(at, words, colour, font, anchor="ms", stroke_width=edge, stroke_fill=outline)
    return line


def letterable(words: str) -> str:
    """Without the emoji and the like that our one typeface lacks; nothing, if it lacks a letter."""
    lacking = text("\uffff", 20).tobytes()
    plain = unicodedata.normalize("NFKC", words)
    unusual = (char for char in plain if not " " <= char <= "~")
    missing = {c for c in unusual if not c.isprintable() or text(c, 20).tobytes() == lacking}
    if any(char.isalnum() for char in missing):
        return ""
    return " ".join("".join(char for char in plain if char not in missing).split())


def paste(canvas: Image, picture: Image, at: Point, align: Align = "centre") -> None:
    """Lay a sprite on a canvas, with its centre (or the middle of one side) at a point."""
    left = round(at[0] - picture.width * _SHARE_LEFT_OF_ANCHOR[align])
    corner = (left, round(at[1] - picture.height / 2))
    if canvas.mode == "RGBA":
        # A masked paste would thin the canvas's own alpha under soft edges.
        canvas.alpha_composite(picture, corner)
    else:
        canvas.paste(picture, corner, picture if picture.mode == "RGBA" else None)


def write(
    canvas: Image,
    words: object,
    at: Point,
    size: int,
    colour: str = INK,
    align: Align = "centre",
    outline: str | None = None,
    room: float = math.inf,
) -> int:
    """Letter a canvas, and return the width used. Colours are `#rrggbb`.

    The lettering shrinks until it fits both its `room` and the canvas.
    """
    before, after = at[0] - _MARGIN, canvas.width - at[0] - _MARGIN
    room = min(room, {"left": after, "centre": 2 * min(before, after), "right": before}[align])
    line = text(str(words), size, colour, outline)
    while line.width > room and size > 1:
        size = max(1, min(size - 1, math.ceil(size * room / line.width)))
        line = text(str(words), size, colour, outline)
    paste(canvas, line, at, align)
    return line.width


def patch(
    canvas: Image, backdrop: Callable[[], Image], draw: Callable[..., None], *look: Hashable
) -> None:
    """`draw(canvas, *look)`, for a part with few looks and a stretch of backdrop to itself.

    Each look is blended with the backdrop once, and from then on is a plain copy.
    """
    canvas.paste(*_patch(backdrop, draw, look))


@lru_cache(maxsize=256)
def _patch(
    backdrop: Callable[[], Image], draw: Callable[..., None], look: tuple[Hashable, ...]
) -> tuple[Image, tuple[int, int, int, int]]:
    canvas = backdrop().copy()
    draw(canvas, *look)
    box = ImageChops.difference(canvas, backdrop()).getbbox() or (0, 0, 0, 0)
    return canvas.crop(box), box


def faded(picture: Image) -> Image:
    ghost = picture.copy()
    ghost.putalpha(picture.getchannel("A").point(lambda alpha: round(alpha * _FADED_OPACITY)))
    return ghost


@contextmanager
def hurrying(hurry: bool = True) -> Iterator[None]:
    """In a hurry pictures are JPEG, which takes a tenth of WebP's time and half again its bytes."""
    token = _hurried.set(hurry)
    try:
        yield
    finally:
        _hurried.reset(token)


def encode(canvas: Image, grain: int = 2) -> bytes:
    """The file to send, made coarser until it fits in `MAX_BYTES`.

    A busy picture saves the failed attempts by starting from a higher `grain`.
    """
    for attempt in range(grain, _COARSEST_GRAIN + 1):
        with _memory_file() as file:
            if _hurried.get():
                canvas.save(file, "JPEG", qtables=_quantisation(attempt))
            else:
                canvas.save(file, "WEBP", quality=max(0, 70 - 7 * attempt), method=2)
            file.seek(0)
            content = file.read()
        if len(content) < MAX_BYTES:
            break
    return content


def suffix(encoded: bytes) -> str:
    return "webp" if encoded.startswith(b"RIFF") else "jpg"


def _memory_file() -> BinaryIO:
    """Pillow lets the event loop run meanwhile only if it encodes to a file descriptor."""
    if hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("picture"), "w+b", buffering=0)
    return BytesIO()


@cache
def _quantisation(grain: int) -> list[list[int]]:
    """JPEG tables for brightness and colour. The standard ones suit photographs, not lettering."""
    frequencies = [across + down for down in range(8) for across in range(8)]
    return [
        [min(255, 4 + grain * (2 + slope * frequency)) for frequency in frequencies]
        for slope in (1, 2)
    ]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    path = files("font_source_serif_pro") / "files" / "SourceSerifPro-Bold.otf"
    # The basic layout is in every build of Pillow, so lettering is the same on every host.
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)
