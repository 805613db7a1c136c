"""Single calls to Discord, each by the cheapest route that is open."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from cogs.core.faults import DISCORD_FAULTS, is_transient, token_expired
from cogs.core.reply import TOKEN_SECONDS, Handle
from cogs.core.screen import Screen
from cogs.delivery.throttle import Throttle
from host import Host, Post

UNKNOWN_MESSAGE = 10008
THREAD_EXISTS = 160004
THREAD_PATIENCE = 8
PACING_LASTS = 1
OLD_SECONDS = 55 * 60


class Transport:
    def __init__(self, client: discord.Client, host: Host) -> None:
        self._client = client
        self._host = host
        self.throttle = Throttle()
        self._handles: TTLCache[int, Handle] = TTLCache(5000, TOKEN_SECONDS, host.steady)
        self._sending: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._slow_threads: dict[int, asyncio.Task[int | None]] = {}
        """By server: a thread that is waiting for Discord's ration."""
        self._clock_ahead = 0.0
        """Of Discord's, as of the last message sent."""

    def lend(self, handle: Handle | None) -> None:
        if handle:
            self._handles[handle.message_id] = handle

    def rationed(self, post: Post) -> bool:
        """Discord rations edits to a message over an hour old, unless a token reaches it."""
        old = self._since(post.message_id) - self._clock_ahead > OLD_SECONDS
        return old and post.message_id not in self._handles

    async def send(
        self, channel_id: int, screen: Screen, nonce: str, *, silent: bool, urgent: bool
    ) -> int:
        """Sending again with the same nonce gives back the first message, not a second."""
        channel = self._client.get_partial_messageable(channel_id)

        async def send(**more: Any) -> int:
            arguments = await screen.to_send()
            async with self._turn_to_send(channel_id, urgent=urgent):
                message = await channel.send(**arguments, **more, silent=silent)
            self._clock_ahead = self._since(message.id)
            return message.id

        try:
            return await send(nonce=nonce)
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
        return await send()  # that nonce's message has been deleted

    async def send_dm(self, user_id: int, send: Callable[[int], Awaitable[int]]) -> tuple[int, int]:
        """`send` to a user's DM channel. Gives that channel's id and the message's."""
        if (stored := await self._host.players.dm_channel(user_id)) is None:
            channel_id = await self._open_dm(user_id)
            return channel_id, await send(channel_id)
        try:
            return stored, await send(stored)
        except discord.HTTPException as error:
            # A stored channel may be another application's.
            if is_transient(error) or (channel_id := await self._open_dm(user_id)) == stored:
                raise
        return channel_id, await send(channel_id)

    async def edit_by_token(self, message_id: int, screen: Screen) -> bool:
        """False if no token reaches the message."""
        if not (handle := self._handles.get(message_id)):
            return False
        try:
            await handle.edit(screen)
        except discord.HTTPException as error:
            if not token_expired(error):
                raise
            self._handles.pop(message_id, None)
            return False
        return True

    async def edit(self, post: Post, screen: Screen, *, urgent: bool) -> None:
        with suppress(*DISCORD_FAULTS):
            if await self.edit_by_token(post.message_id, screen):
                return
        # Drawn first: the hands share the picture now, and calls must leave as they were paced.
        arguments = await screen.to_edit()
        await self.throttle.wait(urgent=urgent)
        await self._message(post).edit(**arguments)

    async def delete_by_token(self, message_id: int) -> bool:
        if handle := self._handles.pop(message_id, None):
            with suppress(*DISCORD_FAULTS):
                await handle.delete()
                return True
        return False

    async def delete(self, post: Post) -> None:
        if not await self.delete_by_token(post.message_id):
            await self.throttle.wait(urgent=False)
            await self._message(post).delete()

    async def open_thread(self, post: Post, name: str) -> int | None:
        """A thread on a message, or None where the bot cannot have one, or not for minutes."""
        channel = self._client.get_channel(post.channel_id)
        if not isinstance(channel, discord.TextChannel):
            return None
        allowed, guild_id = channel.permissions_for(channel.guild.me), channel.guild.id
        if guild_id in self._slow_threads or not (
            allowed.create_public_threads and allowed.send_messages_in_threads
        ):
            return None
        await self.throttle.wait(urgent=False)
        # Never cancelled: that can leave discord.py's global rate limit shut for good.
        opening = asyncio.create_task(self._create_thread(channel, post.message_id, name))
        self._host.tasks.track(opening)
        await asyncio.wait([opening], timeout=THREAD_PATIENCE)
        if opening.done():
            return opening.result()
        self._slow_threads[guild_id] = opening
        opening.add_done_callback(lambda _: self._slow_threads.pop(guild_id, None))
        return None

    @asynccontextmanager
    async def _turn_to_send(self, channel_id: int, *, urgent: bool) -> AsyncIterator[None]:
        """One at a time. discord.py would let a channel's backlog go in bursts, all unpaced."""
        await self.throttle.wait(urgent=urgent)
        clock = asyncio.get_running_loop().time
        paced_at = clock()
        async with self._sending.setdefault(channel_id, asyncio.Lock()):
            if clock() - paced_at > PACING_LASTS:
                await self.throttle.wait(urgent=urgent)
            yield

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
        await self.throttle.wait(urgent=True)
        channel_id = (await self._client.create_dm(discord.Object(user_id))).id
        await self._host.players.remember_dm_channel(user_id, channel_id)
        return channel_id

    def _since(self, message_id: int) -> float:
        return self._host.now() - discord.utils.snowflake_time(message_id).timestamp()

    def _message(self, post: Post) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(post.channel_id)
        return channel.get_partial_message(post.message_id)
