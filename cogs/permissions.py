"""The least that the bot needs, and saying what is missing."""

import discord

from host import Refusal
from render.text import listed

INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


def missing(granted: discord.Permissions, *, in_thread: bool) -> list[str]:
    needed = {
        "View Channel": granted.view_channel,
        "Send Messages": in_thread or granted.send_messages,
        "Send Messages in Threads": not in_thread or granted.send_messages_in_threads,
        "Embed Links": granted.embed_links,
        "Attach Files": granted.attach_files,
    }
    return [name for name, held in needed.items() if not held]


def require(interaction: discord.Interaction) -> None:
    in_thread = isinstance(interaction.channel, discord.Thread)
    if lacking := missing(interaction.app_permissions, in_thread=in_thread):
        raise Refusal(
            f"To keep a table here I need {listed([f'**{name}**' for name in lacking])}. "
            "Ask an admin to allow that, or use another channel."
        )


def usable(guild: discord.Guild, channel_id: int) -> bool:
    channel = guild.get_channel_or_thread(channel_id)
    if channel is None or guild.me is None:
        return False
    in_thread = isinstance(channel, discord.Thread)
    return not missing(channel.permissions_for(guild.me), in_thread=in_thread)
