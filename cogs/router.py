"""The door through which every interaction comes: acknowledged, handled, and explained."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import discord
from cachetools import TTLCache

from cogs.controls import Control
from cogs.delivery.courier import Courier
from cogs.reply import DISCORD_FAULTS, TOKEN_SECONDS, Handle, Reply
from host import Host, Match, Refusal, StaleControl
from host.tasks import Tasks

QUICK_SECONDS = 0.5
"""A command that takes longer than this is deferred, whatever it is waiting for."""

NOTES_REMEMBERED = 10
UNKNOWN_CONTROL = "That control no longer does anything. `/matches` lists your matches."


@dataclass(frozen=True, slots=True)
class Press:
    """A control that was used, already acknowledged. All of it is untrusted input."""

    reply: Reply
    control: Control
    values: tuple[str, ...]
    """What was chosen in a menu."""
    found: Match | None

    @property
    def match(self) -> Match:
        """The match that the control was drawn for, as it stood at the press."""
        if self.found is None:
            raise Refusal(UNKNOWN_CONTROL)
        return self.found

    @property
    def user_id(self) -> int:
        return self.reply.user.id

    @property
    def choice(self) -> str:
        """A menu's chosen value, or a button's argument."""
        return self.values[0] if self.values else self.control.argument


Handler = Callable[[Press], Awaitable[None]]


class Router:
    def __init__(self, host: Host, courier: Courier, tasks: Tasks) -> None:
        self._host = host
        self._courier = courier
        self._tasks = tasks
        self.handlers: dict[str, Handler] = {}
        self._notes: TTLCache[tuple[int, int], list[Handle]] = TTLCache(
            2000, TOKEN_SECONDS, host.now
        )

    async def command(
        self, interaction: discord.Interaction, callback: Callable[[], Awaitable[None]]
    ) -> None:
        reply = Reply.to(interaction)
        self._tasks.later(reply, QUICK_SECONDS, reply.acknowledge)
        reply.on_acknowledged = lambda: self._tasks.cancel(reply)
        await self._run(reply, callback)

    async def press(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        self._tasks.track(asyncio.current_task())
        await reply.acknowledge()
        self._courier.transport.lend(reply.handle)
        await self._run(reply, lambda: self._handle(reply, dict(interaction.data or {})))

    async def confirm(self, reply: Reply, text: str) -> None:
        """Say that a command worked, in a note that goes when the player next does something."""
        self._remember(reply, await reply.tell(text))

    async def _run(self, reply: Reply, work: Callable[[], Awaitable[None]]) -> None:
        self._tasks.track(asyncio.current_task())
        try:
            if self._tasks.closing:
                raise Refusal("The bot is restarting, so nothing changed. Try again in a moment.")
            await work()
        except Exception as error:
            self._remember(reply, await reply.explain(error))
        else:
            await self._clear_notes(reply)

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

    def _remember(self, reply: Reply, note: Handle | None) -> None:
        if note:
            key = (reply.user.id, reply.channel_id)
            self._notes[key] = [*self._notes.get(key, []), note][-NOTES_REMEMBERED:]

    async def _clear_notes(self, reply: Reply) -> None:
        """Once the player has moved on, earlier refusals and confirmations are only clutter."""
        for note in self._notes.pop((reply.user.id, reply.channel_id), []):
            if note.interaction is reply.interaction:
                self._remember(reply, note)
            elif note.alive:
                with suppress(*DISCORD_FAULTS):
                    await note.delete()
