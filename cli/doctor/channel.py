"""Checks in a channel: the calls that a match makes, and clearing up after them."""

from secrets import token_hex

import discord

from cli.doctor.checklist import Checklist, Failed
from cogs.check import routes
from cogs.core import permissions

Place = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread


class Trial:
    _channel: Place
    _granted: discord.Permissions

    def __init__(self, client: discord.Client, channel_id: int) -> None:
        self._client = client
        self._channel_id = channel_id
        self._nonce = token_hex(8)
        self._messages: list[discord.Message] = []
        self._thread: discord.Thread | None = None

    async def run(self, checklist: Checklist) -> None:
        if not await checklist.check("Permissions", self._permissions()):
            return
        if not await checklist.check("Table", self._send()):
            return
        try:
            await checklist.check("Move", self._edit())
            await checklist.check("Repeat", self._repeat())
            await checklist.check("Thread", self._open_thread())
        finally:
            await checklist.check("Clean-up", self._clean_up())

    async def _permissions(self) -> str:
        try:
            channel = await self._client.fetch_channel(self._channel_id)
        except discord.NotFound:
            raise Failed(
                "There is no such channel. With Developer Mode on, right-click the channel and "
                "choose Copy Channel ID."
            ) from None
        if not isinstance(channel, Place):
            raise Failed("No table can go there. Give the id of a server's text channel or thread.")
        self._channel, self._granted = channel, await self._granted_in(channel)
        in_thread = isinstance(channel, discord.Thread)
        if lacking := permissions.missing(self._granted, in_thread=in_thread):
            raise Failed(f"Allow the bot {', '.join(lacking)} in #{channel.name}.")
        return f"The bot has all it needs in #{channel.name}."

    async def _granted_in(self, channel: Place) -> discord.Permissions:
        """With no gateway nothing is cached, so the roles and the member are fetched."""
        assert self._client.user is not None
        guild = await self._client.fetch_guild(channel.guild.id)
        me = await guild.fetch_member(self._client.user.id)
        ruling_id = channel.parent_id if isinstance(channel, discord.Thread) else channel.id
        ruling = await guild.fetch_channel(ruling_id)
        assert not isinstance(ruling, discord.Thread)
        # A text channel's own method drops Attach Files along with Send Messages, which a thread
        # in it does not need.
        return discord.abc.GuildChannel.permissions_for(ruling, me)

    async def _edit(self) -> str:
        table = self._messages[0]
        held = routes.require_pictures(table, routes.sample(0))
        await routes.move(table.edit, held, routes.sample(1))
        return "Replaced one picture and kept the other, as a move does."

    async def _repeat(self) -> str:
        await self._send()
        if len(self._messages) > 1:
            raise Failed(
                "A repeated send was posted twice, so a retry may double a message. "
                "If DISCORD_API_URL is set, try without it. Otherwise please report this."
            )
        return "A repeated send made no second message."

    async def _open_thread(self) -> str:
        allowed = self._granted.create_public_threads and self._granted.send_messages_in_threads
        if not (allowed and isinstance(self._channel, discord.TextChannel)):
            return "Not tried: the bot may not open threads here, so matches stay in the channel."
        table = self._channel.get_partial_message(self._messages[0].id)
        self._thread = await self._channel.create_thread(name="jaipur-bot doctor", message=table)
        self._messages.append(await self._thread.send("This is a test by jaipur-bot doctor."))
        return "Opened a thread and posted in it."

    async def _clean_up(self) -> str:
        await routes.delete(reversed(self._messages))
        if self._thread and not self._granted.manage_threads:
            await self._thread.edit(archived=True)
            return "Deleted the messages. Without Manage Threads, the thread is only archived."
        if self._thread:
            await self._thread.delete()
        return "Deleted all that was posted."

    async def _send(self) -> str:
        message = await self._channel.send(**await routes.sample(0).to_send(), nonce=self._nonce)
        if message not in self._messages:
            self._messages.append(message)
        return "Posted a table with its pictures."
