"""Where on a server a match may be opened, and how it is shown there."""

import discord

from cogs.core import permissions
from cogs.core.reply import Reply
from host import Address, Host, Refusal, ServerSettings
from render.text import listed


async def require_playable(host: Host, reply: Reply) -> None:
    """Refuse unless the admins allow matches in this channel and the bot can keep one there."""
    if reply.guild_id is not None:
        settings = await host.servers.settings(reply.guild_id)
        require_allowed(settings, reply.guild, reply.interaction.channel)
        await permissions.require(reply.interaction)


async def playable_channel(host: Host, reply: Reply) -> int:
    """This channel. If matches are refused here, a button falls back on another."""
    try:
        await require_playable(host, reply)
    except Refusal:
        guild, member = reply.interaction.guild, reply.interaction.user
        if reply.pressed and guild and isinstance(member, discord.Member):
            chosen = allowed_channels(await host.servers.settings(guild.id), guild)
            for channel in guild.text_channels + guild.voice_channels:
                may = channel.permissions_for(member)
                welcome = may.view_channel and channel.id in chosen if chosen else may.send_messages
                if welcome and permissions.usable_channel(guild, channel):
                    return channel.id
        raise
    return reply.channel_id


def allowed_channels(settings: ServerSettings, guild: discord.Guild | None) -> list[int]:
    """Those of the admins' chosen channels that still exist. With none, any channel will do."""
    return [id_ for id_ in settings.channels if guild is None or guild.get_channel(id_)]


def require_allowed(settings: ServerSettings, guild: discord.Guild | None, channel: object) -> None:
    allowed = allowed_channels(settings, guild)
    here = {getattr(channel, "id", None), getattr(channel, "parent_id", None)}
    if allowed and here.isdisjoint(allowed):
        raise Refusal(
            "This server's admins keep matches to {channels}. Try there.",
            channels=listed([f"<#{id_}>" for id_ in allowed], "or"),
        )


async def new_address(host: Host, reply: Reply, guild_id: int | None, channel_id: int) -> Address:
    """Where a match that this player opens in a channel is shown."""
    threads = (await host.servers.settings(guild_id)).threads
    public = guild_id is not None
    return Address(channel_id, channel_id, reply.language, public=public, wants_thread=threads)


async def role_to_mention(host: Host, reply: Reply) -> int | None:
    """The role that this server's admins chose, if it still exists."""
    role_id = (await host.servers.settings(reply.guild_id)).role_id
    return role_id if reply.guild and role_id and reply.guild.get_role(role_id) else None
