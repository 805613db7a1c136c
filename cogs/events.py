"""What Discord tells the bot unasked: messages coming and going, and access changing."""

from functools import partial

import discord
from discord.ext import commands

from cogs import permissions
from cogs.base import Cog

_InGuild = discord.abc.GuildChannel | discord.Role | discord.Thread | discord.Member


class EventsCog(Cog):
    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self.courier.note_deleted(event.message_id)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message_id in event.message_ids:
            await self.courier.note_deleted(message_id)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.host.clock.disconnected(shard)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard: int) -> None:
        self.host.clock.reconnected(shard)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.host.servers.joined(guild.id)
        await self._retry_tables(guild)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.host.servers.left(guild.id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_thread_update")
    @commands.Cog.listener("on_member_update")  # without the members intent, only the bot's own
    async def on_access_change(self, _: object, changed: _InGuild) -> None:
        await self._retry_tables(changed.guild)

    async def _retry_tables(self, guild: discord.Guild) -> None:
        await self.host.servers.retry_tables(guild.id, partial(permissions.usable, guild))
