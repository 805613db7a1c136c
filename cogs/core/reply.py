"""Answering an interaction: always in time, and with one voice for mistakes and for faults."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import discord

from cogs.core.faults import DISCORD_FAULTS, is_transient, token_expired, twice
from cogs.core.screen import Document, Screen, plain
from cogs.core.wording import refusal_text
from engine.errors import PlayerError
from host import Person, Preferences, StoreError
from render.language import tr

log = logging.getLogger(__name__)

T = TypeVar("T")

ALREADY_ANSWERED = 40060
TOKEN_SECONDS = 14 * 60  # Discord allows 15 minutes


@dataclass(frozen=True, slots=True)
class Handle:
    """A message as an interaction's token reaches it, outside the global rate limit."""

    interaction: discord.Interaction
    message_id: int
    followup: bool = False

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
        self.user = Person(
            interaction.user.id, interaction.user.display_name, str(interaction.locale)
        )
        self.guild_id = interaction.guild_id
        self.channel_id = interaction.channel_id or 0
        self.pressed = interaction.message
        """The message whose control was used; None for a command."""
        self.preferences = Preferences()
        self.shared_language: str | None = None
        """The language of an answer that everyone sees."""
        self.timed_out = False
        """Discord had given up on the interaction before it was acknowledged."""
        self.on_acknowledged: Callable[[], None] = lambda: None
        self._answering = asyncio.Lock()
        self._acknowledged = False
        self._unfilled_privately: bool | None = None
        """Set while a command's first response is begun but holds no answer yet."""
        # Handles last for minutes. With the pressed message in each, control by control, the
        # garbage collector would stall the loop, so they get a copy that has only the token.
        self._token = copy(interaction)
        self._token.message, self._token.extras = None, {}

    @classmethod
    def to(cls, interaction: discord.Interaction) -> "Reply":
        if "reply" not in interaction.extras:
            interaction.extras["reply"] = cls(interaction)
        reply: Reply = interaction.extras["reply"]
        return reply

    @property
    def language(self) -> str | None:
        return self.preferences.language or self.user.locale

    @property
    def handle(self) -> Handle | None:
        """The pressed message, once the press is acknowledged."""
        if self.pressed and self.interaction.response.is_done():
            return Handle(self._token, self.pressed.id)
        return None

    async def acknowledge(self, *, private: bool = True) -> None:
        """Meet Discord's three seconds. If that fails, what was asked for may still happen."""
        async with self._answering:
            try:
                await self._defer(private=private)
            except DISCORD_FAULTS as error:
                self.timed_out = token_expired(error)
                log.debug("Could not acknowledge an interaction: %s", error)

    async def send(self, screen: Screen, *, private: bool = True) -> Handle:
        """Answer with a new message, as text if pictures are unwanted or uploads refused."""
        if private and self.preferences.text_board:
            screen = screen.as_text()
        return await _or_as_text(partial(self.send_exactly, private=private), screen)

    async def send_exactly(self, screen: Screen, *, private: bool) -> Handle:
        async with self._answering:
            handle = await self._send(screen, private=private)
            self._unfilled_privately = None
            return handle

    async def update(self, screen: Screen) -> None:
        """Redraw the pressed message, or answer a command."""
        if handle := self.handle:
            await self.edit(handle, screen)
        else:
            await self.send(screen)

    async def edit(self, handle: Handle, screen: Screen) -> None:
        """Redraw an answer of this player's."""
        await _or_as_text(handle.edit, screen.as_text() if self.preferences.text_board else screen)

    async def tell(self, text: str) -> Handle | None:
        """A private note, which is not worth failing for."""
        with suppress(*DISCORD_FAULTS):
            return await self.send(plain(text))
        return None

    async def explain(self, error: BaseException) -> Handle | None:
        if isinstance(error, PlayerError):
            return await self.tell(refusal_text(error))
        if isinstance(error, DISCORD_FAULTS):
            level = logging.DEBUG if is_transient(error) else logging.WARNING
            log.log(level, "Could not answer an interaction: %s", error)
            return await self.tell(tr("Discord would not take my answer. Please try that again."))
        if isinstance(error, StoreError):
            log.error("The database refused: %s", error)
            return await self.tell(
                tr(
                    "The bot could not save just now, so your move was not made and nothing "
                    "changed. Try again in a moment; if it goes on, tell the bot's host."
                )
            )
        log.error("An interaction failed", exc_info=error)
        return await self.tell(
            tr(
                "Something went wrong on the bot's side, and it has been logged. "
                "Your matches are safe: `/matches` shows where they stand."
            )
        )

    async def _send(self, screen: Screen, *, private: bool) -> Handle:
        interaction = self.interaction
        if not (self._acknowledged or self.pressed or screen.uploads):
            send = partial(interaction.response.send_message, ephemeral=private)
            try:
                sent = await self._respond(partial(send, **await screen.to_send()), private=private)
            except discord.HTTPException as error:
                self._acknowledged = is_transient(
                    error
                )  # a refused response leaves room for another
                raise
            if sent:
                return Handle(self._token, sent.message_id or 0)
        await self._defer(private=private)
        if self._unfilled_privately == private:

            async def fill() -> discord.Message:
                return await interaction.edit_original_response(**await screen.to_edit())

            return Handle(self._token, (await twice(fill)).id)
        if self._unfilled_privately is not None:  # who sees it is fixed, so it must make way
            await interaction.edit_original_response(content="…")
            await interaction.delete_original_response()
            self._unfilled_privately = None
        arguments = await screen.to_send()
        followup = await interaction.followup.send(**arguments, ephemeral=private, wait=True)
        return Handle(self._token, followup.id, followup=True)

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
            return await twice(call)
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                raise
            return None


async def _or_as_text(show: Callable[[Screen], Awaitable[T]], screen: Screen) -> T:
    try:
        return await show(screen)
    except discord.HTTPException as error:
        if is_transient(error) or token_expired(error) or not screen.uploads:
            raise
    words = (part for part in screen.as_text().parts if not isinstance(part, Document))
    return await show(replace(screen, parts=tuple(words)))
