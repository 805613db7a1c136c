"""A message's content as a plain value, and turning it into what discord.py sends."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2s
from io import BytesIO
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import discord
from discord import ui

from cogs.core.controls import Button, Row
from cogs.core.drawing import Picture as Picture
from cogs.core.drawing import drawn
from render.canvas import suffix

SANDSTONE = 0xC8705A
_ICON = re.compile("(?m)^((?:-#|#+) )?(?!❌)[\u2300-\u27bf\U0001f000-\U0001faff]\ufe0f? ")


@dataclass(frozen=True, slots=True)
class Document:
    filename: str
    content: bytes = field(repr=False)


class Kept(NamedTuple):
    """A file that a message already has."""

    id: int
    filename: str

    def to_dict(self) -> dict[str, object]:
        """All that discord.py asks of an attachment that it is not to upload."""
        return self._asdict()


Held = dict[str, Kept]
"""A message's pictures, by `Picture.stem`."""

Part = str | Picture | Document | Row


@dataclass(frozen=True)
class Screen:
    parts: tuple[Part, ...]
    plain: bool = False
    """Ordinary message content, which alone shows in a push notification."""
    pings: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()
    framed: bool = True
    """A frame takes 32 px of a phone's width and as much of its height. Pictures never have one."""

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
        parts = (part.alt if isinstance(part, Picture) else part for part in self.parts)
        return replace(self, parts=tuple(parts))

    def without_controls(self) -> "Screen":
        shown = (part for part in self.parts if isinstance(part, str | Picture | Document))
        return replace(self, parts=tuple(shown))

    def without_icons(self) -> "Screen":
        """For the text board: less the emoji that begin lines, which only decorate them."""
        parts = (_ICON.sub(r"\1", p) if isinstance(p, str) else p for p in self.parts)
        return replace(self, parts=tuple(parts))

    def mentioning(self, role_id: int | None) -> "Screen":
        """With the role, if there is one, called at the end of the first line."""
        if role_id is None:
            return self
        first, *rest = str(self.parts[0]).partition("\n")
        text = "".join([first, f" <@&{role_id}>", *rest])
        return replace(self, parts=(text, *self.parts[1:]), roles=(role_id,))

    def noting(self, small_print: str) -> "Screen":
        return replace(self, parts=(*self.parts, f"-# {small_print}"))

    async def to_edit(self, kept: Held | None = None) -> dict[str, Any]:
        """Keyword arguments for one attempt at an edit; files can be read only once."""
        files = await self._files(kept or {})
        view = self._plain_view() if self.plain else self._layout_view(files)
        view.stop()  # presses are routed by custom_id, so discord.py must not keep the view
        pinged = [discord.Object(id_) for id_ in self.pings]
        roles = [discord.Object(id_) for id_ in self.roles] or False
        mentions = discord.AllowedMentions(everyone=False, roles=roles, users=pinged or False)
        content = {"content": self.parts[0]} if self.plain else {}
        attachments = [
            file if isinstance(file, Kept) else discord.File(BytesIO(file.content), file.filename)
            for file in files
        ]
        return content | {"view": view, "attachments": attachments, "allowed_mentions": mentions}

    async def to_send(self) -> dict[str, Any]:
        arguments = await self.to_edit()
        if files := arguments.pop("attachments"):
            arguments["files"] = files
        return arguments

    async def _files(self, kept: Held) -> list[Document | Kept]:
        """One for each of `uploads`."""
        new = [picture for picture in self.pictures if picture.stem not in kept]
        files: dict[str, Document | Kept] = {
            picture.stem: Document(f"{picture.stem}.{suffix(encoded)}", encoded)
            for picture, encoded in zip(new, await drawn(new), strict=True)
        }
        files |= kept
        return [each if isinstance(each, Document) else files[each.stem] for each in self.uploads]

    def _plain_view(self) -> ui.View:
        view = ui.View(timeout=None)
        for row in self.parts[1:]:
            if not isinstance(row, str | Picture | Document):
                for control in row:
                    view.add_item(control.item())
        return view

    def _layout_view(self, files: list[Document | Kept]) -> ui.LayoutView:
        urls = (f"attachment://{file.filename}" for file in files)
        items = [_item(part, urls) for part in self.parts]
        if self.framed and not self.pictures:
            items = [ui.Container(*items, accent_colour=SANDSTONE)]
        view = ui.LayoutView(timeout=None)
        for item in items:
            view.add_item(item)
        return view


def panel(*parts: Part | None, framed: bool = True) -> Screen:
    """Text, pictures and rows of controls, top to bottom. Empty parts are left out."""
    return Screen(tuple(part for part in parts if part), framed=framed)


def plain(text: str, buttons: Sequence[Button] = (), pings: Sequence[int] = ()) -> Screen:
    return Screen((text, tuple(buttons)), plain=True, pings=tuple(pings))


def held_by(message: discord.Message) -> Held:
    """Discord lists a file that a gallery shows there alone, not among the attachments."""
    galleries = (c for c in message.components if isinstance(c, discord.MediaGalleryComponent))
    media = (item.media for gallery in galleries for item in gallery.items)
    paths = {each.attachment_id: PurePosixPath(each.url.partition("?")[0]) for each in media}
    return {path.stem: Kept(id_, path.name) for id_, path in paths.items() if id_}


def _item(part: Part, urls: Iterator[str]) -> ui.Item[Any]:
    match part:
        case str():
            return ui.TextDisplay(part)
        case Picture():
            alt = part.alt[:1024]
            return ui.MediaGallery(discord.MediaGalleryItem(next(urls), description=alt))
        case Document():
            return ui.File(next(urls))
        case _:
            return ui.ActionRow(*(control.item() for control in part))
