"""What Discord tells the bot unasked: messages and channels going, and access changing."""

import discord
from discord.ext import commands

from cogs.app.base import Cog

InGuild = discord.abc.GuildChannel | discord.Role | discord.Thread | discord.Member


class EventsCog(Cog):
    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self.courier.note_deleted(event.message_id)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message_id in event.message_ids:
            await self.courier.note_deleted(message_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.courier.note_channel_deleted(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.courier.note_channel_deleted(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.host.servers.note(guild.id, member=True)
        await self.courier.retry_lost(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.host.servers.note(guild.id, member=False)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_thread_update")
    @commands.Cog.listener("on_member_update")  # without the members intent, only the bot's own
    async def on_access_change(self, _: object, changed: InGuild) -> None:
        await self.courier.retry_lost(changed.guild.id)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self.courier.retry_lost(thread.guild.id)
