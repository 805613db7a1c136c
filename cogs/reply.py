"""Answering an interaction: always in time, and with one voice for mistakes and for faults."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import aiohttp
import discord

from cogs.screen import Screen, plain
from engine.errors import MoveError
from host import Person, Refusal, StoreError

log = logging.getLogger(__name__)

T = TypeVar("T")

DISCORD_FAULTS = (
    discord.HTTPException,
    discord.RateLimited,
    aiohttp.ClientError,
    ConnectionError,
    TimeoutError,
)
ALREADY_ANSWERED = 40060
TOKEN_SECONDS = 14 * 60  # Discord allows 15 minutes


@dataclass(frozen=True, slots=True)
class Handle:
    """A message as an interaction's token reaches it, outside the global rate limit."""

    interaction: discord.Interaction
    message_id: int
    followup: bool = False

    @property
    def alive(self) -> bool:
        age = discord.utils.utcnow() - self.interaction.created_at
        return age.total_seconds() < TOKEN_SECONDS

    async def edit(self, screen: Screen) -> None:
        if self.followup:
            await self.interaction.followup.edit_message(self.message_id, **await screen.to_edit())
        else:
            await self.interaction.edit_original_response(**await screen.to_edit())

    async def delete(self) -> None:
        if self.followup:
            await self.interaction.followup.delete_message(self.message_id)
        else:
            await self.interaction.delete_original_response()


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.user = Person(interaction.user.id, interaction.user.display_name)
        self.guild_id = interaction.guild_id
        self.channel_id = interaction.channel_id or 0
        self.pressed = interaction.message
        """The message whose control was used; None for a command."""
        self.on_acknowledged: Callable[[], None] = lambda: None
        self._answering = asyncio.Lock()
        self._acknowledged = False
        self._unfilled_privately: bool | None = None
        """Set while a command's first response is begun but holds no answer yet."""

    @classmethod
    def to(cls, interaction: discord.Interaction) -> "Reply":
        reply: Reply = interaction.extras.setdefault("reply", cls(interaction))
        return reply

    @property
    def handle(self) -> Handle | None:
        """The pressed message, once the press is acknowledged."""
        if self.pressed and self.interaction.response.is_done():
            return Handle(self.interaction, self.pressed.id)
        return None

    async def acknowledge(self) -> None:
        """Meet Discord's three seconds. If that fails, what the player asked for still happens."""
        async with self._answering:
            try:
                await self._defer(private=True)
            except DISCORD_FAULTS as error:
                log.warning("Could not acknowledge an interaction: %s", error)

    async def send(self, screen: Screen, *, private: bool = True) -> Handle:
        """Answer with a new message."""
        async with self._answering:
            handle = await self._send(screen, private=private)
            self._unfilled_privately = None
            return handle

    async def update(self, screen: Screen) -> None:
        """Redraw the pressed message, or answer a command."""
        if handle := self.handle:
            await handle.edit(screen)
        else:
            await self.send(screen)

    async def tell(self, text: str) -> Handle | None:
        """A private note, which is not worth failing for."""
        with suppress(*DISCORD_FAULTS):
            return await self.send(plain(text))
        return None

    async def explain(self, error: BaseException) -> Handle | None:
        if isinstance(error, Refusal | MoveError):
            return await self.tell(str(error))
        if isinstance(error, DISCORD_FAULTS):
            log.warning("Could not answer an interaction: %s", error)
            return await self.tell("Discord would not take my answer. Please try that again.")
        if isinstance(error, StoreError):
            log.error("The database refused: %s", error)
            return await self.tell(
                "The bot could not save just now, so your move was not made and nothing changed. "
                "Try again in a moment; if it goes on, tell the bot's host."
            )
        log.error("An interaction failed", exc_info=error)
        return await self.tell(
            "Something went wrong on the bot's side, and it has been logged. "
            "Your matches are safe: `/matches` shows where they stand."
        )

    async def _send(self, screen: Screen, *, private: bool) -> Handle:
        interaction = self.interaction
        if not (self._acknowledged or self.pressed or screen.uploads):
            send = partial(interaction.response.send_message, ephemeral=private)
            if sent := await self._respond(
                partial(send, **await screen.to_send()), private=private
            ):
                return Handle(interaction, sent.message_id or 0)
        await self._defer(private=private)
        if self._unfilled_privately == private:

            async def fill() -> discord.Message:
                return await interaction.edit_original_response(**await screen.to_edit())

            return Handle(interaction, (await _twice(fill)).id)
        if self._unfilled_privately is not None:  # who sees it is fixed, so it must make way
            await interaction.edit_original_response(content="…")
            await interaction.delete_original_response()
            self._unfilled_privately = None
        arguments = await screen.to_send()
        followup = await interaction.followup.send(**arguments, ephemeral=private, wait=True)
        return Handle(interaction, followup.id, followup=True)

    async def _defer(self, *, private: bool) -> None:
        if not self._acknowledged:
            defer = partial(
                self.interaction.response.defer, ephemeral=private, thinking=not self.pressed
            )
            await self._respond(defer, private=private)

    async def _respond(self, call: Callable[[], Awaitable[T]], *, private: bool) -> T | None:
        """Make the first response. None if a try that seemed to fail had in fact landed."""
        self._acknowledged = True
        self._unfilled_privately = None if self.pressed else private
        self.on_acknowledged()
        try:
            return await _twice(call)
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                raise
            return None


def worth_repeating(error: Exception) -> bool:
    """For a call through an interaction's token, which any refusal has finished off."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500


async def _twice(call: Callable[[], Awaitable[T]]) -> T:
    """Only for calls that cannot double a message."""
    try:
        return await call()
    except DISCORD_FAULTS as error:
        if not worth_repeating(error):
            raise
    return await call()
