"""The door through which every interaction comes: acknowledged, handled, and explained."""

import asyncio
from contextlib import suppress
from typing import Any

import discord
from cachetools import TTLCache
from discord import app_commands

from cogs.base import UNKNOWN_CONTROL, Handler, Press, Services
from cogs.controls import Control
from cogs.reply import DISCORD_FAULTS, TOKEN_SECONDS, Handle, Reply
from host import Match, Refusal, StaleControl
from host.tasks import Tasks

QUICK_SECONDS = 0.5
"""A command that takes longer than this is deferred, whatever it is waiting for."""


class Router:
    def __init__(self, services: Services, tasks: Tasks) -> None:
        self._host = services.host
        self._courier = services.courier
        self._tasks = tasks
        self.handlers: dict[str, Handler] = {}
        self._refusals: TTLCache[tuple[int, int], list[Handle]] = TTLCache(
            2000, TOKEN_SECONDS, services.host.now
        )

    def begin_command(self, interaction: discord.Interaction) -> None:
        self._tasks.track(asyncio.current_task())
        if interaction.type is discord.InteractionType.application_command:
            reply = Reply.to(interaction)
            self._tasks.later(reply, QUICK_SECONDS, reply.acknowledge)
            reply.on_acknowledged = lambda: self._tasks.cancel(reply)

    async def command_done(self, interaction: discord.Interaction) -> None:
        await self._clear_refusals(Reply.to(interaction))

    async def command_failed(self, interaction: discord.Interaction, error: Exception) -> None:
        if isinstance(error, app_commands.CommandInvokeError):
            error = error.original
        elif isinstance(error, app_commands.AppCommandError):
            error = Refusal("That command has changed. Reload Discord, then type it again.")
        await self._explain(Reply.to(interaction), error)

    async def press(self, interaction: discord.Interaction) -> None:
        self._tasks.track(asyncio.current_task())
        reply = Reply.to(interaction)
        await reply.acknowledge()
        self._courier.transport.lend(reply.handle)
        try:
            await self._handle(reply, dict(interaction.data or {}))
        except Exception as error:
            await self._explain(reply, error)
        else:
            await self._clear_refusals(reply)

    async def _handle(self, reply: Reply, data: dict[str, Any]) -> None:
        control = Control.parse(data.get("custom_id", ""))
        if control is None or control.action not in self.handlers:
            raise Refusal(UNKNOWN_CONTROL)
        match = await self._match(reply, control.match_id) if control.match_id else None
        try:
            press = Press(reply, control, tuple(data.get("values", ())), match)
            await self.handlers[control.action](press)
        except StaleControl as stale:
            if match is None or reply.guild_id is None:
                raise
            raise Refusal(f"{stale} The table: {await self._courier.link(match)}") from stale

    async def _match(self, reply: Reply, match_id: int) -> Match:
        match = await self._host.attend(await self._host.matches.get(match_id), reply.user.id)
        if match.lost_at and reply.channel_id == match.channel_id:
            return await self._host.matches.amend(match_id, lost_at=None)
        return match

    async def _explain(self, reply: Reply, error: Exception) -> None:
        if note := await reply.explain(error):
            key = (reply.user.id, reply.channel_id)
            self._refusals[key] = [*self._refusals.get(key, [])[-9:], note]

    async def _clear_refusals(self, reply: Reply) -> None:
        """Once the player gets it right, the notes on what was wrong are only clutter."""
        for note in self._refusals.pop((reply.user.id, reply.channel_id), []):
            if note.alive:
                with suppress(*DISCORD_FAULTS):
                    await note.delete()
