"""Answering an interaction: always in time, and with one voice for mistakes and for faults."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Any, TypeVar

import discord

from cogs.core.attachments import Attachments
from cogs.core.drawing import drawn
from cogs.core.faults import DISCORD_FAULTS, is_transient, token_expired, twice
from cogs.core.screen import Document, Screen, panel, plain
from cogs.core.wording import refusal_text
from engine.errors import PlayerError
from host import Person, Preferences, StoreError
from host.runtime.tasks import Tasks
from render.language import tr

log = logging.getLogger(__name__)

T = TypeVar("T")

ALREADY_ANSWERED = 40060
TOKEN_SECONDS = 14 * 60  # Discord allows 15 minutes
RETRY_SECONDS = (1, 6, 15, 30, 60, 120, 300, 300)  # in all, less than a token lasts


class Response(Enum):
    """What has become of an interaction's one first response."""

    UNUSED = auto()
    ON_PRESSED = auto()
    """It went to the pressed message, which the token can now edit."""
    THINKING = auto()
    """It is a new message, which waits to be filled with the answer."""
    MAYBE_PANEL = auto()
    """As `THINKING`, but a panel may have landed in it, and plain text cannot replace one."""
    ANSWERED = auto()
    """It is a new message that needs nothing more. Any other answer is a follow-up."""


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
    def __init__(
        self, interaction: discord.Interaction, tasks: Tasks, attachments: Attachments
    ) -> None:
        self.interaction = interaction
        self._tasks = tasks
        self._attachments = attachments
        self.guild_id, user = interaction.guild_id, interaction.user
        self.user = Person(user.id, user.display_name, str(interaction.locale), self.guild_id)
        self.guild = interaction.client.get_guild(self.guild_id or 0)
        """None in a DM, and in a server that has the commands but not the bot."""
        self.channel_id = interaction.channel_id or 0
        self.pressed = interaction.message
        """The message whose control was used; None for a command."""
        self.chose = bool(dict(interaction.data or {}).get("values"))
        """It is a choice in a menu, which goes on showing until its message is edited."""
        self.preferences = Preferences()
        self.answering: list[asyncio.Task[None]] = []
        """Work elsewhere that is about to answer."""
        self.shared_language: str | None = None
        """The language of an answer that everyone sees."""
        self.timed_out = False
        """Discord had given up on the interaction before it was acknowledged."""
        self._retries = 0
        self._lock = asyncio.Lock()
        self._response = Response.UNUSED
        self._private = True
        """Whether the first response, if it is a new message, is ephemeral."""
        # Handles last for minutes. With the pressed message in each, control by control, the
        # garbage collector would stall the loop, so they get a copy that has only the token.
        self._token = copy(interaction)
        self._token.message = None

    @property
    def language(self) -> str | None:
        return self.preferences.language or self.user.locale

    @property
    def answered_elsewhere(self) -> bool:
        """The first response was a new message, so the token does not reach the pressed one."""
        return self._response not in (Response.UNUSED, Response.ON_PRESSED)

    @property
    def unfinished(self) -> bool:
        """A new message is begun. Trying again to answer in it cannot double the answer."""
        return self._response in (Response.THINKING, Response.MAYBE_PANEL)

    @property
    def handle(self) -> Handle | None:
        """The pressed message, once the press is acknowledged."""
        if self.pressed and self.interaction.response.is_done() and not self.answered_elsewhere:
            return Handle(self._token, self.pressed.id)
        return None

    def acknowledge_in(self, seconds: float) -> None:
        """Acknowledge after this long, unless an answer has begun by then."""
        self._tasks.later((self, "acknowledge"), seconds, self.acknowledge)

    async def acknowledge(self, *, private: bool = True) -> None:
        """Meet Discord's three seconds. If that fails, what was asked for may still happen."""
        async with self._lock:
            try:
                await (self._defer_on_pressed() if self.pressed else self._think(private=private))
            except DISCORD_FAULTS as error:
                self.timed_out = token_expired(error)
                log.debug("Could not acknowledge an interaction: %s", error)

    async def send(self, screen: Screen, *, private: bool = True) -> Handle:
        """Answer with a new message, as text if pictures are unwanted or uploads refused.

        After a transient fault, which is raised, it is tried again while the token lasts.
        """
        screen = self._as_preferred(screen) if private else screen
        try:
            return await _or_as_text(partial(self.send_exactly, private=private), screen)
        except DISCORD_FAULTS as error:
            if is_transient(error) and self.unfinished and self._retries < len(RETRY_SECONDS):
                again = partial(self._try, screen, private=private)
                self._tasks.later((self, "again"), RETRY_SECONDS[self._retries], again)
                self._retries += 1
            raise

    async def send_exactly(self, screen: Screen, *, private: bool) -> Handle:
        async with self._lock:
            handle = await self._send(screen, private=private)
            if self.unfinished:
                self._response = Response.ANSWERED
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
                if self._response is Response.UNUSED and (done := await self.respond(update)):
                    return done.resource if isinstance(done.resource, discord.Message) else None
            await self._defer_on_pressed()
            return await handle.edit(**arguments)

        async with self._lock:
            if self.answered_elsewhere:
                return False
            if self._attachments.is_slow(handle.message_id, screen):
                # The wait would count towards the three seconds. The pictures are drawn meanwhile.
                await asyncio.gather(self._defer_on_pressed(), drawn(screen.pictures))
            await self._attachments.edit(handle.message_id, screen, edit)
        return True

    async def edit(self, handle: Handle, screen: Screen) -> None:
        """Redraw an answer of this player's."""
        edit = partial(self._attachments.edit, handle.message_id, edit=handle.edit)
        await _or_as_text(edit, self._as_preferred(screen))

    async def dismiss(self) -> None:
        """Delete the pressed message."""
        await self.acknowledge()
        if handle := self.handle:
            await handle.delete()

    async def tell(self, text: str) -> Handle | None:
        """A private note, which is not worth failing for."""
        return await self._try(plain(text), private=True)

    async def explain(self, error: BaseException) -> Handle | None:
        if isinstance(error, PlayerError):
            text = refusal_text(error)
        elif isinstance(error, DISCORD_FAULTS):
            level = logging.DEBUG if is_transient(error) else logging.WARNING
            log.log(level, "Could not answer an interaction: %s", error)
            if self._retries:
                return None
            text = tr("Discord would not take my answer. Please try that again.")
        elif isinstance(error, StoreError):
            log.error("The database refused: %s", error)
            text = tr(
                "The bot could not save just now, so your move was not made and nothing "
                "changed. Try again in a moment; if it goes on, tell the bot's host."
            )
        else:
            log.error("An interaction failed", exc_info=error)
            text = tr(
                "Something went wrong on the bot's side, and it has been logged. "
                "Your matches are safe: `/matches` shows where they stand."
            )
        return await self.tell(text)

    async def _try(self, screen: Screen, *, private: bool) -> Handle | None:
        with suppress(*DISCORD_FAULTS):
            return await self.send(screen, private=private)
        return None

    def _as_preferred(self, screen: Screen) -> Screen:
        return screen.as_text().without_icons() if self.preferences.text_board else screen

    async def _send(self, screen: Screen, *, private: bool) -> Handle:
        filling = Response.THINKING if screen.plain else Response.MAYBE_PANEL
        if self.chose and self._response is Response.UNUSED:
            await self.respond(self.interaction.response.edit_message)  # which clears the choice
        if self._response is Response.UNUSED and not screen.uploads:
            arguments, self._private = await screen.to_send(), private
            send = partial(self.interaction.response.send_message, ephemeral=private, **arguments)
            if sent := await self.respond(send, filling):
                return Handle(self._token, sent.message_id or 0)
        await asyncio.gather(self._think(private=private), drawn(screen.pictures))
        if self.unfinished:
            fits = self._private == private and self._response in (Response.THINKING, filling)
            if fits and not (screen.pings or screen.roles):  # an edit notifies nobody
                self._response = filling
                return await self._fill(screen)
            # A follow-up would fill a message that is still thinking, in place of being a new one.
            self._response = Response.MAYBE_PANEL
            await self._fill(panel("…"))
            await self.interaction.delete_original_response()
            self._response = Response.ANSWERED
        handle, message = await Handle(self._token, 0).follow_up(screen, private=private)
        self._attachments.note(message)
        return handle

    async def _fill(self, screen: Screen) -> Handle:
        async def fill() -> discord.Message:
            arguments: dict[str, Any] = {"content": None} | await screen.to_edit()
            return await self.interaction.edit_original_response(**arguments)

        self._attachments.note(message := await twice(fill), edited=True)
        return Handle(self._token, message.id)

    async def _think(self, *, private: bool) -> None:
        if self._response is Response.UNUSED:
            self._private = private
            defer = partial(self.interaction.response.defer, ephemeral=private, thinking=True)
            await self.respond(defer, Response.THINKING)

    async def _defer_on_pressed(self) -> None:
        if self._response is Response.UNUSED:
            await self.respond(self.interaction.response.defer)

    async def respond(
        self, call: Callable[[], Awaitable[T]], becomes: Response = Response.ON_PRESSED
    ) -> T | None:
        """Make the first response. Gives None if a try that seemed to fail had in fact landed."""
        self._response = becomes
        try:
            return await twice(call)
        except discord.HTTPException as error:
            if error.code == ALREADY_ANSWERED:
                return None
            if not (is_transient(error) or token_expired(error)):  # there is room for another
                self._response = Response.UNUSED
            raise
        finally:
            if self._response is not Response.UNUSED:
                self._tasks.cancel((self, "acknowledge"))


async def _or_as_text(show: Callable[[Screen], Awaitable[T]], screen: Screen) -> T:
    try:
        return await show(screen)
    except discord.HTTPException as error:
        if is_transient(error) or token_expired(error) or not screen.uploads:
            raise
    words = (part for part in screen.as_text().parts if not isinstance(part, Document))
    return await show(replace(screen, parts=tuple(words)))
