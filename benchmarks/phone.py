"""Screens measured in the demo's preview, in Chromium, 390 px wide. It needs `chromium` on PATH."""

import shutil
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import discord
import PIL.Image
from playwright.async_api import Browser, Page, async_playwright

import bot
from cli.settings import Settings
from cli.simulator import simulating
from cogs.core.screen import Picture, Screen
from render.language import speaking
from tests.sim import Sim

WIDTH, HEIGHT = 390, 650
LONG_NAME = "Wilhelmina Maximiliane Montgomer"
_AT_ONCE = 50  # the messages that a preview shows
_CAUGHT_UP = "shown => simcordPreview.ready && simcordPreview.publishedRevision > shown"
_HEIGHTS = "all => all.map(it => Math.round(it.getBoundingClientRect().height))"


@dataclass
class Phone:
    """Shows a screen as the answer to a command, with the lines that Discord puts above one."""

    sim: Any
    channel: Any
    viewer: Any
    preview: Any
    page: Page

    async def heights(self, screens: Sequence[Screen], *, private: bool = True) -> list[int]:
        """The preview starts a process for each new picture, so blank ones stand in."""
        heights: list[int] = []
        for start in range(0, len(screens), _AT_ONCE):
            batch = [_with_blanks(each) for each in screens[start : start + _AT_ONCE]]
            heights += await (await self._show(batch, private)).evaluate_all(_HEIGHTS)
        return heights

    async def shoot(self, screen: Screen, path: Path, *, private: bool = True) -> None:
        await (await self._show([screen], private)).screenshot(path=path, timeout=0)

    async def _show(self, screens: Sequence[Screen], private: bool) -> Any:
        stored = self.sim.env.backend.messages.setdefault(self.channel.id, {})
        stored.clear()
        channel = self.sim.bots[-1].get_channel(self.channel.id)
        for screen in screens:
            with self.sim.as_bot():
                message = stored[(await channel.send(**await screen.to_send())).id]
            message.flags |= discord.MessageFlags(ephemeral=private).value
            message.interaction_metadata = {
                "type": discord.InteractionType.application_command.value,
                "command_type": discord.AppCommandType.chat_input.value,
                "name": "jaipur practice",
                "user": {"id": str(self.viewer.id)},
            }
        shown = await self.page.evaluate("() => window.simcordPreview?.publishedRevision ?? 0")
        await self.preview.refresh()
        await self.page.wait_for_function(_CAUGHT_UP, arg=shown, timeout=0)
        messages = self.page.get_by_role("log").locator("article")
        if await messages.get_by_text("unavailable").count():
            return await self._show(screens, private)  # a busy preview gives up on a picture
        assert await messages.count() == len(screens)
        return messages


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=shutil.which("chromium"))


@asynccontextmanager
async def server() -> AsyncIterator[Any]:
    """The real bot in a server of its own, which deals the same cards on every run."""
    with (
        TemporaryDirectory() as folder,
        patch("host.play.seating.token_bytes", Random(7).randbytes),
        patch("host.match.names._chance", Random(7)),
    ):
        path = Path(folder, "heights.db")
        client = bot.create_bot(Settings.model_construct(database_path=path))
        async with simulating(client, real_time=False) as env:
            sim = Sim(env, [client], path)
            await env.settle()
            yield sim


@asynccontextmanager
async def phone(sim: Any, browser: Browser, name: str = LONG_NAME) -> AsyncIterator[Phone]:
    """That of a new member of the server, with this name."""
    channel, viewer = sim.guild.create_text_channel("phone"), sim.member(name)
    await sim.env.settle()
    async with AsyncExitStack() as stack:
        preview = sim.env.preview(channel, viewers=[viewer], layout="channel")
        await stack.enter_async_context(preview)
        page = await browser.new_page(viewport={"width": WIDTH, "height": 1400})
        stack.push_async_callback(page.close)
        await page.goto(preview.url, timeout=0)
        await page.wait_for_function("() => window.simcordPreview?.ready", timeout=0)
        yield Phone(sim, channel, viewer, preview, page)


_sizes: dict[object, tuple[int, int]] = {}


def size_of(picture: Picture) -> tuple[int, int]:
    with speaking(picture.language):
        if picture not in _sizes:
            _sizes[picture] = PIL.Image.open(BytesIO(picture.draw(*picture.subject))).size
    return _sizes[picture]


def _with_blanks(screen: Screen) -> Screen:
    parts = (
        Picture(part.name, "", _blank, size_of(part)) if isinstance(part, Picture) else part
        for part in screen.parts
    )
    return replace(screen, parts=tuple(parts))


@cache
def _blank(width: int, height: int) -> bytes:
    PIL.Image.new("RGB", (width, height)).save(file := BytesIO(), "JPEG")
    return file.getvalue()
