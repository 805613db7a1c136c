"""The way in for every interaction: acknowledged, handled in its player's language, explained."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import discord
from cachetools import TTLCache

from cogs.core import finding, watching
from cogs.core.controls import Control
from cogs.core.faults import DISCORD_FAULTS
from cogs.core.reply import TOKEN_SECONDS, Handle, Reply
from cogs.delivery.courier import Courier
from engine.game import AnyGame
from host import Host, Lobby, Match, NeedsServer, Refusal, StaleControl, StoreError, UnknownControl
from host.play.matches import started
from render.language import phrase, speaking, tr

log = logging.getLogger(__name__)

T = TypeVar("T")

QUICK_SECONDS = 0.5
"""An interaction that takes longer than this is deferred, whatever it is waiting for."""
LATE_SECONDS = 2
LONGEST_RESUME = 60 * 60
NOTES_REMEMBERED = 10
_RESTARTING = phrase("The bot is restarting, so nothing changed. Try again in a moment.")


@dataclass(frozen=True, slots=True)
class Press:
    """A control that was used. All of it is untrusted input."""

    reply: Reply
    control: Control
    values: tuple[str, ...]
    """What was chosen in a menu."""
    found: Lobby | Match | None

    @property
    def subject(self) -> Lobby | Match:
        """What the control was drawn for, as it stood at the press."""
        if self.found is None:
            raise UnknownControl
        return self.found

    @property
    def match(self) -> Match:
        return started(self.subject)

    def match_of(self, game: AnyGame) -> Match:
        if self.match.game.name != game.name:
            raise UnknownControl
        return self.match

    @property
    def user_id(self) -> int:
        return self.reply.user.id

    @property
    def private(self) -> bool:
        """Whether the control is on an ephemeral message."""
        return bool(self.reply.pressed and self.reply.pressed.flags.ephemeral)

    @property
    def choice(self) -> str:
        """A menu's chosen value, or a button's argument."""
        return self.values[0] if self.values else self.control.argument

    def one_of(self, offered: Mapping[str, T]) -> T:
        """What the choice stands for."""
        if self.choice not in offered:
            raise UnknownControl
        return offered[self.choice]


Handler = Callable[[Press], Awaitable[None]]


class Router:
    def __init__(self, host: Host, courier: Courier) -> None:
        self._host = host
        self._courier = courier
        self._tasks = host.tasks
        self._skew = 0.0
        """How old the last interaction that came in time seemed to be."""
        self.handlers: dict[str, Handler] = {}
        self.on_unknown_control: Handler
        self.on_needs_server: Callable[[Reply], Awaitable[None]]
        self._notes = TTLCache[tuple[int, int], list[Handle]](2000, TOKEN_SECONDS, host.steady)

    async def command(
        self, interaction: discord.Interaction, work: Callable[[Reply], Awaitable[None]]
    ) -> None:
        if reply := await self._begin(interaction):
            await self._run(reply, work)

    async def press(self, interaction: discord.Interaction) -> None:
        if reply := await self._begin(interaction):
            with self._courier.transport.pressing(reply):
                await self._run(reply, self._handle)

    async def unreadable_command(self, interaction: discord.Interaction, error: Exception) -> None:
        """`command` meets whatever a command raises, so this one never got as far as running."""
        log.warning("Could not read a command: %s", error)
        if interaction.type is discord.InteractionType.application_command:
            with speaking(str(interaction.locale)):
                text = tr("That command has changed. Reload Discord and retry.")
            await self.reply_to(interaction).tell(text)

    def reply_to(self, interaction: discord.Interaction) -> Reply:
        """Begin an answer. If the bot stops, it waits for the task that called this."""
        self._tasks.track(asyncio.current_task())
        return Reply(interaction, self._tasks, self._courier.transport.attachments)

    async def confirm(self, reply: Reply, text: str) -> None:
        """Say that a command worked, in a note that goes when the player next does something."""
        self._remember(reply, await reply.tell(text))

    @asynccontextmanager
    async def serving(self, reply: Reply) -> AsyncIterator[None]:
        """Inside, all is written in the player's language."""
        players = self._host.players
        with suppress(StoreError):
            reply.preferences = await players.preferences(reply.user.id)
            settings = await self._host.servers.settings(reply.guild_id)
            reply.shared_language = settings.language or reply.language
        if players.is_news(reply.user, reply.guild_id):
            self._tasks.start(partial(players.notice, reply.user, reply.guild_id))
        with speaking(reply.language):
            yield

    async def _begin(self, interaction: discord.Interaction) -> Reply | None:
        """None for one that a resumed gateway has replayed, since its player saw it fail."""
        reply = self.reply_to(interaction)
        reply.acknowledge_in(QUICK_SECONDS)
        # Our own clock may be wrong, so only a refused acknowledgement settles that.
        age = self._host.now() - reply.interaction.created_at.timestamp()
        if LATE_SECONDS < age - self._skew < LONGEST_RESUME:
            await reply.acknowledge()
        if reply.timed_out:
            return None
        self._skew = age
        return reply

    async def _run(self, reply: Reply, work: Callable[[Reply], Awaitable[None]]) -> None:
        async with self.serving(reply):
            try:
                if self._tasks.closing:
                    raise Refusal(_RESTARTING)
                try:
                    await work(reply)
                except NeedsServer:
                    await self.on_needs_server(reply)
            except finding.Question as question:
                with suppress(*DISCORD_FAULTS):
                    self._remember(reply, await reply.send(question.screen))
            except Exception as error:
                self._remember(reply, await reply.explain(error))
            else:
                if reply.pressed:
                    await reply.acknowledge()
                await self._clear_notes(reply)

    async def _handle(self, reply: Reply) -> None:
        data: dict[str, Any] = dict(reply.interaction.data or {})
        control = Control.parse(data.get("custom_id", "")) or Control("")
        await self._courier.take_up_hand(reply)
        found = await self._host.matches.find(control.match_id) if control.match_id else None
        if isinstance(found, Match):
            await watching.require_in_sight(self._host, reply, found)
            finding.note_use(self._host, reply, found)
            found = await self._host.attend(found, reply.user.id)
            await self._courier.note_press(found, reply, control.turn)
        press = Press(reply, control, tuple(data.get("values", ())), found)
        try:
            await self.handlers.get(control.action, self.on_unknown_control)(press)
        except StaleControl as stale:
            if found is None or reply.guild_id is None:
                raise
            raise Refusal(
                "That button was for an earlier position, so nothing changed. The latest: {link}",
                link=await self._courier.link(found, found.seat_of(reply.user.id), table=True),
            ) from stale
        except UnknownControl:
            await self.on_unknown_control(press)
        finally:
            # A message that delivery is about to post or edit is the best first response.
            if found and reply.pressed:
                reply.answering += self._courier.redrawing(found, reply.pressed.id)
            if reply.answering:
                await asyncio.wait(reply.answering, timeout=QUICK_SECONDS)

    def _remember(self, reply: Reply, note: Handle | None) -> None:
        if note:
            key = (reply.user.id, reply.channel_id)
            self._notes[key] = [*self._notes.get(key, []), note][-NOTES_REMEMBERED:]

    async def _clear_notes(self, reply: Reply) -> None:
        """Once the player has moved on, earlier refusals and confirmations are only clutter."""
        for note in self._notes.pop((reply.user.id, reply.channel_id), []):
            if note.interaction.id == reply.interaction.id:
                self._remember(reply, note)
            elif self._host.now() - note.interaction.created_at.timestamp() < TOKEN_SECONDS:
                with suppress(*DISCORD_FAULTS):
                    await note.delete()
