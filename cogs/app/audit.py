"""A server's log channel, where its admins can see what each of them did."""

from collections.abc import Callable

from cogs.app.base import Cog
from cogs.core.reply import Reply
from cogs.core.screen import Screen, plain
from render.language import speaking, tr


async def conclude(cog: Cog, reply: Reply, screen: Screen, line: Callable[[str], str]) -> None:
    """Answer the admin, and log what they did even if Discord refuses that answer."""
    try:
        await reply.update(screen)
    finally:
        await post(cog, reply, line)


async def post(
    cog: Cog, reply: Reply, line: Callable[[str], str], *, by_player_on: int | None = None
) -> None:
    """Post a line there, if there is one. Call it once the deed is saved and answered.

    `line` is given a mention of whoever did it, and runs in the server's language.
    `by_player_on` is the server of a player, who may be in a DM and could not mend a refusal.
    """
    guild_id = by_player_on or reply.guild_id
    settings = await cog.host.servers.settings(guild_id)
    channel_id, guild = settings.log_channel_id, cog.client.get_guild(guild_id or 0)
    if channel_id is None or (guild and not guild.get_channel(channel_id)):
        return
    with speaking(settings.language or reply.language):
        screen = plain(line(f"<@{reply.user.id}>"))
    posted = await cog.courier.transport.post(channel_id, screen, f"log{reply.interaction.id}")
    if not (posted or by_player_on):
        await reply.tell(
            tr(
                "That is done, but I could not post it in {channel}. "
                "Let me send messages there, or choose another log channel in `/server`.",
                channel=f"<#{channel_id}>",
            )
        )
