"""Which matches someone may see: never another server's, nor those in channels closed to them."""

import discord

from cogs.core.reply import Reply
from host import Gathering, Host, Match, Refusal, Status, Summary
from host.match.clock import DAY

LATEST_FINISHED = 25


def may_watch(reply: Reply, match: Gathering) -> bool:
    """Servers never see each other's matches, but players may see their own anywhere."""
    here = reply.guild_id is not None and match.guild_id == reply.guild_id
    private = isinstance(match, Match | Summary) and not match.source.allows.spectators
    return (here and not private) or match.seat_of(reply.user.id) is not None


async def on_show(
    host: Host, reply: Reply, status: Status, limit: int, typed: str = ""
) -> list[Summary]:
    """Other people's lobbies or running matches, in channels here that the asker can see."""
    guild = reply.interaction.client.get_guild(reply.guild_id or 0)
    if guild is None:
        return []
    seen = _channels_in_sight(reply, guild)
    found = await host.summaries.open_from(guild.id, status, seen, typed, limit)
    return [m for m in found if m.seat_of(reply.user.id) is None and may_watch(reply, m)]


async def in_sight(host: Host, reply: Reply, match: Gathering) -> bool:
    """Whether they may watch it, and its table is not in a channel that is closed to them."""
    if match.seat_of(reply.user.id) is not None or not may_watch(reply, match):
        return may_watch(reply, match)
    addresses = (await host.addresses.of([match.id])).values()
    return not any(closed_to(reply, at.origin_id) for at in addresses)


def closed_to(reply: Reply, channel_id: int) -> bool:
    channel = reply.interaction.client.get_channel(channel_id)
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return False
    return not _can_see(reply, channel)


async def finished(host: Host, reply: Reply, name: str | None, game: str | None = None) -> Match:
    """The named match, else the player's last one that may be shown."""
    if name is None:
        latest = await host.summaries.finished(reply.user.id, reply.guild_id, game, limit=3)
        for last in sorted(latest, key=_todays_deal):
            return require_finished(reply, await host.matches.get(last.id))
        raise Refusal("You have no finished match here yet. Come back after your first.")
    match = await host.summaries.named(name)
    if match is None or not may_watch(reply, match) or game not in (None, match.game.name):
        raise Refusal("There is no such match here. Pick one from the list as you type.")
    return require_finished(reply, await host.matches.get(match.id))


def require_finished(reply: Reply, match: Match) -> Match:
    if not may_watch(reply, match):
        raise Refusal("That match belongs to another server, or is private.")
    if match.running:
        raise Refusal("That match is not over, so its cards stay secret. Ask again at its end.")
    today = discord.utils.utcnow().timestamp() // DAY
    if not match.source.allows.spectators and match.seated_at // DAY >= today:
        raise Refusal("Today's deal stays secret until midnight UTC. Ask again tomorrow.")
    return match


async def finished_in_sight(
    host: Host, reply: Reply, typed: str, game: str | None = None
) -> list[Summary]:
    """The asker's latest finished matches, then others that they may see, by what was typed."""
    mine = await host.summaries.finished(reply.user.id, reply.guild_id, game, LATEST_FINISHED)
    if guild := reply.interaction.client.get_guild(reply.guild_id or 0):
        seen = _channels_in_sight(reply, guild)
        for part in dict.fromkeys((typed, "")):  # what was typed may be a player's name
            mine += await host.summaries.finished_in(guild.id, seen, game, part, LATEST_FINISHED)
    return sorted((match for match in mine if may_watch(reply, match)), key=_todays_deal)


def _todays_deal(match: Summary) -> bool:
    today = discord.utils.utcnow().timestamp() // DAY
    return not match.source.allows.spectators and (match.finished_at or 0) // DAY >= today


def _channels_in_sight(reply: Reply, guild: discord.Guild) -> list[int]:
    seen = (each.id for each in (*guild.channels, *guild.threads) if _can_see(reply, each))
    return [reply.channel_id, *seen]


def _can_see(reply: Reply, channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    member = reply.interaction.user
    if channel.id == reply.channel_id:
        return True
    if not isinstance(member, discord.Member):
        return False
    if not isinstance(channel, discord.Thread):
        return channel.permissions_for(member).view_channel
    # Discord does not tell the bot who else is in a private thread.
    return not channel.is_private() and bool(channel.parent and _can_see(reply, channel.parent))
