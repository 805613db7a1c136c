"""Single calls to Discord, each by the cheapest route that is open."""

from collections.abc import Callable
from contextlib import suppress

import discord
from cachetools import TTLCache

from cogs.delivery.throttle import Throttle
from cogs.reply import DISCORD_FAULTS, TOKEN_SECONDS, Handle, worth_repeating
from cogs.screen import Screen
from host import Post

UNKNOWN_MESSAGE = 10008
THREAD_EXISTS = 160004
NEEDS_REPOST = {UNKNOWN_MESSAGE, 30046, 50083}  # deleted, too old to edit, thread archived
UNREACHABLE = {10003, 10004, 10013, 50001, 50007, 50013, 50278, 160005}
_TRY_LATER = {40003, 40004}  # DMs opened too fast, sending paused


def passing(error: Exception) -> bool:
    """Whether the same call may well succeed later."""
    if not isinstance(error, discord.HTTPException):
        return True
    return error.status >= 500 or error.status in (401, 429) or error.code in _TRY_LATER


class Transport:
    def __init__(self, client: discord.Client, now: Callable[[], float]) -> None:
        self._client = client
        self._throttle = Throttle()
        self._handles: TTLCache[int, Handle] = TTLCache(5000, TOKEN_SECONDS, now)

    def lend(self, handle: Handle | None) -> None:
        if handle is None:
            return
        self._handles[handle.message_id] = handle
        if handle.interaction.message:
            # Only the token is needed from here on. Keeping the pressed message of every hand,
            # control by control, would make the garbage collector stall the loop.
            handle.interaction.message = None
            handle.interaction.extras.clear()

    def handle(self, message_id: int) -> Handle | None:
        handle = self._handles.get(message_id)
        return handle if handle and handle.alive else None

    async def send(
        self, channel_id: int, screen: Screen, nonce: str, *, silent: bool, urgent: bool
    ) -> int:
        """Sending again with the same nonce gives back the first message, not a second."""
        channel = self._client.get_partial_messageable(channel_id)
        arguments = await screen.to_send()
        await self._throttle.wait(urgent=urgent)
        try:
            return (await channel.send(**arguments, nonce=nonce, silent=silent)).id
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
        await self._throttle.wait(urgent=urgent)  # that nonce's message has been deleted
        return (await channel.send(**await screen.to_send(), silent=silent)).id

    async def edit_by_token(self, message_id: int, screen: Screen) -> bool:
        if not (handle := self.handle(message_id)):
            return False
        try:
            await handle.edit(screen)
        except DISCORD_FAULTS as error:
            if worth_repeating(error):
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
        await self._throttle.wait(urgent=urgent)
        await self._message(post).edit(**arguments)

    async def delete_by_token(self, message_id: int) -> bool:
        if handle := self.handle(message_id):
            del self._handles[message_id]
            with suppress(*DISCORD_FAULTS):
                await handle.delete()
                return True
        return False

    async def delete(self, post: Post) -> None:
        if not await self.delete_by_token(post.message_id):
            await self._throttle.wait(urgent=False)
            await self._message(post).delete()

    async def open_dm(self, user_id: int) -> int:
        await self._throttle.wait(urgent=True)
        return (await self._client.create_dm(discord.Object(user_id))).id

    async def open_thread(self, post: Post, name: str) -> int | None:
        """A thread on a message, or None where the bot cannot have one."""
        channel = self._client.get_channel(post.channel_id)
        if not isinstance(channel, discord.TextChannel):
            return None
        allowed = channel.permissions_for(channel.guild.me)
        if not (allowed.create_public_threads and allowed.send_messages_in_threads):
            return None
        await self._throttle.wait(urgent=False)
        try:
            return (await channel.get_partial_message(post.message_id).create_thread(name=name)).id
        except discord.HTTPException as error:
            if passing(error):
                raise
            return post.message_id if error.code == THREAD_EXISTS else None

    def _message(self, post: Post) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(post.channel_id)
        return channel.get_partial_message(post.message_id)
