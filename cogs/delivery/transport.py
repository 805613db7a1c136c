"""Single calls to Discord, each by the cheapest route that is open."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any

import discord
from cachetools import TLRUCache

from cogs.core.attachments import Attachments
from cogs.core.faults import DISCORD_FAULTS, Outage, is_transient, token_expired, twice
from cogs.core.reply import TOKEN_SECONDS, Handle, Reply
from cogs.core.rush import Rush
from cogs.core.screen import Screen
from cogs.delivery.state import Traffic
from cogs.delivery.throttle import Throttle
from host import Host, Post
from render.language import speaking, tr

log = logging.getLogger(__name__)

UNKNOWN_MESSAGE = 10008
THREAD_EXISTS = 160004
THREAD_PATIENCE = 8
RUSH_MOVES_A_SECOND = 15
PRESS_SECONDS = 45  # no longer, since its token may yet go to an answer in another message
OLD_SECONDS = 55 * 60


@dataclass(eq=False)
class Transport:
    client: discord.Client
    host: Host
    outage: Outage
    throttle: Throttle

    def __post_init__(self) -> None:
        self.traffic = Traffic()
        self.rush = Rush(RUSH_MOVES_A_SECOND)
        self.attachments = Attachments()
        self._presses: dict[int, Reply] = {}
        """By message: a press on it that is being handled."""
        self._handles: TLRUCache[int, tuple[Handle, float]] = TLRUCache(
            5000, lambda _, lent, __: lent[1], self.host.steady
        )
        """By message: the token that reaches it, and until when."""
        self._slow_threads: set[int] = set()
        """The servers in which a thread is waiting for Discord's ration."""
        self.accepted_at = self.host.play_time.now()
        """When Discord last took a message or an edit, in play time."""
        self.tapped_at = -inf
        """When it last took the answer to an interaction, in steady time."""
        self._clock_ahead = 0.0
        """How far our clock was ahead of Discord's when the last message was sent."""

    def lend(self, handle: Handle | None) -> None:
        if handle:
            self._handles[handle.message_id] = (handle, self.host.steady() + TOKEN_SECONDS)
            self.tapped_at = self.host.steady()

    def note_accepted(self) -> None:
        self.accepted_at = self.host.play_time.now()

    def give_way(self, reply: Reply) -> None:
        """Another message has taken this answer's place, so end the answer with a short note."""
        with speaking(reply.language):
            done = tr("Done. The newest position is below.")
        self.host.tasks.start(partial(reply.tell, done))

    async def probe(self, user_id: int) -> None:
        """Find out whether Discord takes calls, by one that nobody sees."""
        try:
            await self.client.http.start_private_message(user_id)
        except DISCORD_FAULTS as error:
            if is_transient(error):
                return
        self.note_accepted()

    @contextmanager
    def pressing(self, reply: Reply) -> Iterator[None]:
        """Inside, an edit of the pressed message can be the press's first response."""
        assert reply.pressed
        self._presses[message_id := reply.pressed.id] = reply
        self.attachments.note(reply.pressed)
        try:
            yield
        finally:
            self.lend(reply.handle)
            if self._presses.get(message_id) is reply:
                del self._presses[message_id]

    def token_lasts(self, message_id: int) -> float:
        """For how many more seconds a token can be counted on to reach the message."""
        lasts = lent[1] - self.host.steady() if (lent := self._handles.get(message_id)) else 0
        reply = self._presses.get(message_id)
        return max(lasts, PRESS_SECONDS) if reply and not reply.answered_elsewhere else lasts

    def rationed(self, post: Post) -> bool:
        """Discord rations edits to a message over an hour old, unless a token reaches it."""
        old = self._since(post.message_id) - self._clock_ahead > OLD_SECONDS
        return old and not self.token_lasts(post.message_id)

    async def send(self, channel_id: int, screen: Screen, nonce: str, *, silent: bool) -> int:
        """Sending again with the same nonce gives back the first message, not a second."""
        channel = self.client.get_partial_messageable(channel_id)

        async def send(**more: Any) -> int:
            message = await channel.send(**await screen.to_send(), **more, silent=silent)
            self._clock_ahead = self._since(message.id)
            self.attachments.note(message)
            return message.id

        try:
            return await send(nonce=nonce)
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
        return await send()  # that nonce's message has been deleted

    async def send_dm(self, user_id: int, send: Callable[[int], Awaitable[int]]) -> tuple[int, int]:
        """`send` to a user's DM channel. Gives that channel's id and the message's."""
        if (stored := await self.host.players.dm_channel(user_id)) is None:
            channel_id = await self._open_dm(user_id)
            return channel_id, await send(channel_id)
        try:
            return stored, await send(stored)
        except discord.HTTPException as error:
            # A stored channel may be another application's.
            if is_transient(error) or (channel_id := await self._open_dm(user_id)) == stored:
                raise
        return channel_id, await send(channel_id)

    async def tell(self, user_id: int, screen: Screen, nonce: str) -> tuple[int, int]:
        """A DM that belongs to no outbox."""
        send = partial(self.send, screen=screen, nonce=nonce, silent=False)
        return await self.send_dm(user_id, send)

    async def post(self, channel_id: int, screen: Screen, nonce: str) -> bool:
        """A silent message that belongs to no outbox. False if Discord would not take it."""
        try:
            await twice(partial(self.send, channel_id, screen, nonce, silent=True))
        except DISCORD_FAULTS as error:
            log.info("Channel %s refused a message: %s", channel_id, error)
            return False
        return True

    async def edit_by_token(self, message_id: int, screen: Screen) -> bool:
        """False if no token reaches the message."""
        try:
            if (reply := self._presses.get(message_id)) and await reply.redraw(screen):
                return True
            if lent := self._handles.get(message_id):
                await self.attachments.edit(message_id, screen, lent[0].edit)
                return True
        except discord.HTTPException as error:
            if not token_expired(error):
                raise
            self._handles.pop(message_id, None)
        return False

    async def edit(self, post: Post, screen: Screen) -> None:
        with suppress(*DISCORD_FAULTS):
            if await self.edit_by_token(post.message_id, screen):
                return
        await self.attachments.edit(post.message_id, screen, self._message(post).edit)

    async def repost_by_token(self, post: Post, screen: Screen) -> int | None:
        """A private message again, at the foot of its channel. Gives the new one's id."""
        await self._acknowledge(post.message_id)
        if not (lent := self._handles.get(post.message_id)):
            return None
        handle, until = lent
        with suppress(*DISCORD_FAULTS):
            again, message = await handle.follow_up(screen, private=True)
            self.attachments.note(message)
            self._handles[message.id] = (again, until)
            return message.id
        return None

    async def delete_by_token(self, message_id: int) -> bool:
        await self._acknowledge(message_id)
        if lent := self._handles.pop(message_id, None):
            with suppress(*DISCORD_FAULTS):
                await lent[0].delete()
                return True
        return False

    async def delete(self, post: Post) -> None:
        if not await self.delete_by_token(post.message_id):
            await self._message(post).delete()

    async def open_thread(self, post: Post, name: str) -> int | None:
        """A thread on a message, or None where the bot cannot have one, or not for minutes."""
        channel = self.client.get_channel(post.channel_id)
        if not isinstance(channel, discord.TextChannel):
            return None
        allowed, guild_id = channel.permissions_for(channel.guild.me), channel.guild.id
        if guild_id in self._slow_threads or not (
            allowed.create_public_threads and allowed.send_messages_in_threads
        ):
            return None
        # Never cancelled: that can leave discord.py's global rate limit shut for good.
        opening = asyncio.create_task(self._create_thread(channel, post.message_id, name))
        self.host.tasks.track(opening)
        await asyncio.wait([opening], timeout=THREAD_PATIENCE)
        if opening.done():
            return opening.result()
        self._slow_threads.add(guild_id)
        opening.add_done_callback(lambda _: self._slow_threads.discard(guild_id))
        return None

    async def _acknowledge(self, message_id: int) -> None:
        """If a press on the message is being handled, acknowledge it and borrow its token."""
        if reply := self._presses.get(message_id):
            await reply.acknowledge()
            self.lend(reply.handle)

    async def _create_thread(
        self, channel: discord.TextChannel, message_id: int, name: str
    ) -> int | None:
        try:
            return (await channel.get_partial_message(message_id).create_thread(name=name)).id
        except discord.HTTPException as error:
            if is_transient(error):
                raise
            return message_id if error.code == THREAD_EXISTS else None

    async def _open_dm(self, user_id: int) -> int:
        channel_id = (await self.client.create_dm(discord.Object(user_id))).id
        await self.host.players.remember_dm_channel(user_id, channel_id)
        return channel_id

    def _since(self, message_id: int) -> float:
        return self.host.now() - discord.utils.snowflake_time(message_id).timestamp()

    def _message(self, post: Post) -> discord.PartialMessage:
        channel = self.client.get_partial_messageable(post.channel_id)
        return channel.get_partial_message(post.message_id)
