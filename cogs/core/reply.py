"""Answering an interaction: always in time, and with one voice for mistakes and for faults."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

import discord

from cogs.core.attachments import Attachments
from cogs.core.drawing import drawn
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

    async def edit(self, **arguments: Any) -> discord.Message:
        if self.followup:
            return await self.interaction.followup.edit_message(self.message_id, **arguments)
        return await self.interaction.edit_original_response(**arguments)

    async def follow_up(self, screen: Screen, *, private: bool) -> tuple["Handle", discord.Message]:
        """Another message through the same token. Discord rations these by channel."""
        arguments = await screen.to_send()
        message = await self.interaction.followup.send(**arguments, ephemeral=private, wait=True)
        return Handle(self.interaction, message.id, followup=True), message

    async def delete(self) -> None:
        if self.followup:
            await self.interaction.followup.delete_message(self.message_id)
        else:
            await self.interaction.delete_original_response()


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.user = Person(
            interaction.user.id,
            interaction.user.display_name,
            str(interaction.locale),
            interaction.guild_id,
        )
        self.guild_id = interaction.guild_id
        self.channel_id = interaction.channel_id or 0
        self.pressed = interaction.message
        """The message whose control was used; None for a command."""
        self.chose = bool(dict(interaction.data or {}).get("values"))
        """It is a choice in a menu, which goes on showing until its message is edited."""
        self.preferences = Preferences()
        self.attachments = Attachments()
        self.answering: list[asyncio.Task[None]] = []
        """Work elsewhere that is about to answer."""
        self.answered_elsewhere = False
        """The first response was a new message, so the token does not reach the pressed one."""
        self.shared_language: str | None = None
        """The language of an answer that everyone sees."""
        self.timed_out = False
        """Discord had given up on the interaction before it was acknowledged."""
        self.on_acknowledged: Callable[[], None] = lambda: None
        self._lock = asyncio.Lock()
        self._acknowledged = False
        self._unfilled_privately: bool | None = None
        """Set while a new message is begun as the first response, but holds no answer yet."""
        # Handles last for minutes. With the pressed message in each, control by control, the
        # garbage collector would stall the loop, so they get a copy that has only the token.
        self._token = copy(interaction)
        self._token.message = None

    @property
    def language(self) -> str | None:
        return self.preferences.language or self.user.locale

    @property
    def handle(self) -> Handle | None:
        """The pressed message, once the press is acknowledged."""
        if self.pressed and self.interaction.response.is_done() and not self.answered_elsewhere:
            return Handle(self._token, self.pressed.id)
        return None

    async def acknowledge(self, *, private: bool = True) -> None:
        """Meet Discord's three seconds. If that fails, what was asked for may still happen."""
        async with self._lock:
            try:
                await self._defer(private=private, new_message=not self.pressed)
            except DISCORD_FAULTS as error:
                self.timed_out = token_expired(error)
                log.debug("Could not acknowledge an interaction: %s", error)

    async def send(self, screen: Screen, *, private: bool = True) -> Handle:
        """Answer with a new message, as text if pictures are unwanted or uploads refused."""
        screen = self._as_preferred(screen) if private else screen
        return await _or_as_text(partial(self.send_exactly, private=private), screen)

    async def send_exactly(self, screen: Screen, *, private: bool) -> Handle:
        async with self._lock:
            handle = await self._send(screen, private=private)
            self._unfilled_privately = None
            return handle

    async def update(self, screen: Screen) -> None:
        """Redraw the pressed message, or else answer with a new one."""
        if not await _or_as_text(self.redraw, self._as_preferred(screen)):
            await self.send(screen)

    async def redraw(self, screen: Screen) -> bool:
        """Edit the pressed message, as the first response if that needs no upload.

        False if this interaction does not reach it.
        """
        if not self.pressed:
            return False
        handle = Handle(self._token, self.pressed.id)

        async def edit(**arguments: Any) -> discord.Message | None:
            if not any(isinstance(each, discord.File) for each in arguments["attachments"]):
                update = partial(self.interaction.response.edit_message, **arguments)
                if not self._acknowledged and (done := await self.respond(update)):
                    return done.resource if isinstance(done.resource, discord.Message) else None
            await self._defer(private=True, new_message=False)
            return await handle.edit(**arguments)

        async with self._lock:
            if self.answered_elsewhere:
                return False
            if self.attachments.needs_upload(handle.message_id, screen):
                # An upload would count towards the three seconds. It is drawn meanwhile.
                await asyncio.gather(
                    self._defer(private=True, new_message=False), drawn(screen.pictures)
                )
            await self.attachments.edit(handle.message_id, screen, edit)
        return True

    async def edit(self, handle: Handle, screen: Screen) -> None:
        """Redraw an answer of this player's."""
        edit = partial(self.attachments.edit, handle.message_id, edit=handle.edit)
        await _or_as_text(edit, self._as_preferred(screen))

    async def dismiss(self) -> None:
        """Delete the pressed message."""
        await self.acknowledge()
        if handle := self.handle:
            await handle.delete()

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

    def _as_preferred(self, screen: Screen) -> Screen:
        return screen.as_text() if self.preferences.text_board else screen

    async def _send(self, screen: Screen, *, private: bool) -> Handle:
        interaction = self.interaction
        if not (self._acknowledged or screen.uploads):
            arguments = await screen.to_send()
            send = partial(interaction.response.send_message, ephemeral=private, **arguments)
            if sent := await self.respond(send, private=private):
                return Handle(self._token, sent.message_id or 0)
        await asyncio.gather(self._defer(private=private, new_message=True), drawn(screen.pictures))
        # The edit that completes a defer notifies nobody.
        if self._unfilled_privately == private and not (screen.pings or screen.roles):

            async def fill() -> discord.Message:
                return await interaction.edit_original_response(**await screen.to_edit())

            self.attachments.note_sent(message := await twice(fill))
            return Handle(self._token, message.id)
        if self._unfilled_privately is not None:  # it cannot become this answer, so it makes way
            await interaction.edit_original_response(content="…")
            await interaction.delete_original_response()
            self._unfilled_privately = None
        handle, message = await Handle(self._token, 0).follow_up(screen, private=private)
        self.attachments.note_sent(message)
        return handle

    async def _defer(self, *, private: bool, new_message: bool) -> None:
        if not self._acknowledged:
            defer = partial(
                self.interaction.response.defer, ephemeral=private, thinking=new_message
            )
            await self.respond(defer, private=private if new_message else None)

    async def respond(
        self, call: Callable[[], Awaitable[T]], *, private: bool | None = None
    ) -> T | None:
        """Make the first response: a new message, unless `private` is None.

        Gives None if a try that seemed to fail had in fact landed.
        """
        self._acknowledged, self.answered_elsewhere = True, private is not None
        self._unfilled_privately = private
        try:
            return await twice(call)
        except discord.HTTPException as error:
            if error.code == ALREADY_ANSWERED:
                return None
            if not (is_transient(error) or token_expired(error)):  # there is room for another
                self._acknowledged = self.answered_elsewhere = False
                self._unfilled_privately = None
            raise
        finally:
            if self._acknowledged:
                self.on_acknowledged()


async def _or_as_text(show: Callable[[Screen], Awaitable[T]], screen: Screen) -> T:
    try:
        return await show(screen)
    except discord.HTTPException as error:
        if is_transient(error) or token_expired(error) or not screen.uploads:
            raise
    words = (part for part in screen.as_text().parts if not isinstance(part, Document))
    return await show(replace(screen, parts=tuple(words)))
