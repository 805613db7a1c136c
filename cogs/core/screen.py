"""A message's content as a plain value, and turning it into what discord.py sends."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2s
from io import BytesIO
from threading import Lock
from typing import Any

import discord
from cachetools import LRUCache, cached
from discord import ui

from cogs.core.controls import Button, Row
from render.canvas import SUFFIX
from render.language import current, speaking

SANDSTONE = 0xC8705A
PICTURE_CACHE_BYTES = 8_000_000

# One thread, so a table that three messages want at once is drawn for the first and then shared.
_DRAWING = ThreadPoolExecutor(1, thread_name_prefix="drawing")


@dataclass(frozen=True, slots=True)
class Picture:
    """`draw(*subject)`, not yet drawn. The alt text says all that the picture shows."""

    name: str
    alt: str
    draw: Callable[..., bytes] = field(repr=False)
    subject: tuple[Hashable, ...] = field(repr=False)
    language: str = field(default_factory=current)

    @property
    def filename(self) -> str:
        return f"{self.name}.{SUFFIX}"


@dataclass(frozen=True, slots=True)
class Document:
    filename: str
    content: bytes = field(repr=False)


Part = str | Picture | Document | Row


@dataclass(frozen=True)
class Screen:
    parts: tuple[Part, ...]
    plain: bool = False
    """Ordinary message content, which alone shows in a push notification."""
    pings: tuple[int, ...] = ()

    @cached_property
    def digest(self) -> str:
        return blake2s(repr(self.parts).encode(errors="replace"), digest_size=8).hexdigest()

    @property
    def uploads(self) -> list[Picture | Document]:
        return [part for part in self.parts if isinstance(part, Picture | Document)]

    @property
    def pictures(self) -> list[Picture]:
        return [part for part in self.parts if isinstance(part, Picture)]

    def as_text(self) -> "Screen":
        """With each picture's alt text in its place."""
        return replace(
            self, parts=tuple(p.alt if isinstance(p, Picture) else p for p in self.parts)
        )

    def without_controls(self) -> "Screen":
        shown = (part for part in self.parts if isinstance(part, str | Picture | Document))
        return replace(self, parts=tuple(shown))

    def noting(self, small_print: str) -> "Screen":
        return replace(self, parts=(*self.parts, f"-# {small_print}"))

    async def to_edit(self) -> dict[str, Any]:
        """Keyword arguments for one attempt at an edit; files can be read only once."""
        view = self._plain_view() if self.plain else self._layout_view()
        view.stop()  # presses are routed by custom_id, so discord.py must not keep the view
        pinged = [discord.Object(id_) for id_ in self.pings]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=pinged or False)
        files = await _files(self.uploads)
        content = {"content": self.parts[0]} if self.plain else {}
        return content | {"view": view, "attachments": files, "allowed_mentions": mentions}

    async def to_send(self) -> dict[str, Any]:
        arguments = await self.to_edit()
        if files := arguments.pop("attachments"):
            arguments["files"] = files
        return arguments

    def _plain_view(self) -> ui.View:
        view = ui.View(timeout=None)
        for row in self.parts[1:]:
            if not isinstance(row, str | Picture | Document):
                for control in row:
                    view.add_item(control.item())
        return view

    def _layout_view(self) -> ui.LayoutView:
        items = [_item(part) for part in self.parts]
        # A frame would take width from pictures, which need all that a phone has.
        if not self.pictures:
            items = [ui.Container(*items, accent_colour=SANDSTONE)]
        view = ui.LayoutView(timeout=None)
        for item in items:
            view.add_item(item)
        return view


def panel(*parts: Part | None) -> Screen:
    """Text, pictures and rows of controls, top to bottom. Empty parts are left out."""
    return Screen(tuple(part for part in parts if part))


def plain(text: str, buttons: Sequence[Button] = (), pings: Sequence[int] = ()) -> Screen:
    return Screen((text, tuple(buttons)), plain=True, pings=tuple(pings))


def _item(part: Part) -> ui.Item[Any]:
    match part:
        case str():
            return ui.TextDisplay(part)
        case Picture():
            url = f"attachment://{part.filename}"
            return ui.MediaGallery(discord.MediaGalleryItem(url, description=part.alt[:1024]))
        case Document():
            return ui.File(f"attachment://{part.filename}")
        case _:
            return ui.ActionRow(*(control.item() for control in part))


async def _files(uploads: list[Picture | Document]) -> list[discord.File]:
    """All in one job, so that a message queues for the thread only once."""
    if not uploads:
        return []
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_DRAWING, lambda: [_file(upload) for upload in uploads])


def _file(upload: Picture | Document) -> discord.File:
    if isinstance(upload, Document):
        return discord.File(BytesIO(upload.content), upload.filename)
    return discord.File(
        BytesIO(_drawn(upload.draw, upload.subject, upload.language)), upload.filename
    )


@cached(LRUCache(PICTURE_CACHE_BYTES, getsizeof=len), lock=Lock())
def _drawn(draw: Callable[..., bytes], subject: tuple[Hashable, ...], language: str) -> bytes:
    with speaking(language):
        return draw(*subject)
