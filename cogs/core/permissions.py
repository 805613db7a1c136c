"""Where the bot can keep a table, and saying what is missing where it cannot."""

import discord

from cogs.core.faults import is_transient
from host import Refusal
from render.language import phrase, tr
from render.text import listed

SCOPES = ["bot", "applications.commands"]
INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE, scopes=SCOPES)


def missing(granted: discord.Permissions, *, in_thread: bool) -> list[str]:
    needed = {
        phrase("View Channel"): granted.view_channel,
        phrase("Send Messages"): in_thread or granted.send_messages,
        phrase("Send Messages in Threads"): not in_thread or granted.send_messages_in_threads,
        phrase("Embed Links"): granted.embed_links,
        phrase("Attach Files"): granted.attach_files,
    }
    return [name for name, held in needed.items() if not held]


async def require(interaction: discord.Interaction) -> None:
    """Refuse unless the bot can post where this interaction came from."""
    client, channel = interaction.client, interaction.channel
    lacking = missing(interaction.app_permissions, in_thread=isinstance(channel, discord.Thread))
    guild = client.get_guild(interaction.guild_id or 0)
    if guild is None and (lacking or client.is_ready()):
        raise Refusal(
            "This server has my commands but not me, so I cannot keep a table here. "
            "An admin can add me with this link: <{link}>",
            link=invite_link(interaction.application_id),
        )
    if lacking:
        raise Refusal(
            "To keep a table here I need {permissions}. "
            "Ask an admin to allow that, or use another channel.",
            permissions=listed([f"**{tr(name)}**" for name in lacking]),
        )
    if isinstance(channel, discord.Thread) and not await _admitted(interaction, channel):
        raise Refusal(
            "I am not in this private thread, so I cannot post here. "
            "Mention {bot} here first, then try again.",
            bot=client.user.mention if client.user else "",
        )


def usable_channel(guild: discord.Guild, channel: object) -> bool:
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread) or guild.me is None:
        return False
    in_thread = isinstance(channel, discord.Thread)
    return not missing(channel.permissions_for(guild.me), in_thread=in_thread)


async def _admitted(interaction: discord.Interaction, thread: discord.Thread) -> bool:
    if not thread.is_private() or interaction.app_permissions.manage_threads or thread.me:
        return True
    try:
        await thread.fetch_member(interaction.client.user.id if interaction.client.user else 0)
    except discord.HTTPException as error:
        if is_transient(error):
            raise
        return False
    return True
