"""What Discord tells the bot unasked: messages and channels going, and access changing."""

import discord

from cogs.app.base import Cog, listener


class EventsCog(Cog):
    @listener
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self.courier.note_deleted(event.message_id)

    @listener
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message_id in event.message_ids:
            await self.courier.note_deleted(message_id)

    @listener
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.courier.note_channel_deleted(channel.guild.id, channel.id)

    @listener
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.courier.note_channel_deleted(event.guild_id, event.thread_id)

    @listener
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.host.servers.note(guild.id, member=True)
        await self.courier.retry_lost(guild.id)

    @listener
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.host.servers.note(guild.id, member=False)

    @listener
    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self.host.noticeboards.touch(channel.guild.id)  # who can see it may have changed
        await self.courier.retry_lost(channel.guild.id, channel.id)

    @listener
    async def on_thread_update(self, _: object, thread: discord.Thread) -> None:
        await self.courier.retry_lost(thread.guild.id, thread.id)

    @listener
    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self.courier.retry_lost(thread.guild.id, thread.id)

    @listener
    async def on_guild_role_update(self, before: discord.Role, role: discord.Role) -> None:
        self.host.noticeboards.touch(role.guild.id)
        if role.permissions != before.permissions and role in role.guild.me.roles:
            await self.courier.retry_lost(role.guild.id)

    @listener  # without the members intent, only the bot's own
    async def on_member_update(self, before: discord.Member, me: discord.Member) -> None:
        if (me.roles, me.timed_out_until) != (before.roles, before.timed_out_until):
            await self.courier.retry_lost(me.guild.id)
