"""Who may see a match: its players, and on its server those who can see its channel."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

import discord

from cogs.core.reply import Reply
from host import Gathering, Host, Match, RecentMatch, Refusal, Status, Summary
from host.match.clock import DAY
from host.match.names import name_letters

MatchT = TypeVar("MatchT", bound=Gathering)

LATEST_FINISHED = 25


async def among(
    host: Host, reply: Reply, matches: Sequence[MatchT], *, publicly: bool = False
) -> list[MatchT]:
    """Those that may be shown to the asker, or `publicly` to all who read this channel."""
    readers_see = partial(shown_to_readers, reply.interaction.client, reply.channel_id)
    sees = readers_see if publicly else partial(can_see, reply)
    seen = {m.id for m in matches if not publicly and m.seat_of(reply.user.id) is not None}
    if others := [m.id for m in matches if m.id not in seen and _has_spectators(m, reply)]:
        addresses = await host.addresses.of(others)
        seen |= {id_ for id_, at in addresses.items() if sees(at.origin_id)}
    return [match for match in matches if match.id in seen]


async def results_among(
    host: Host, reply: Reply, results: Sequence[RecentMatch], *, publicly: bool = False
) -> list[RecentMatch]:
    matches = filter(None, [await host.summaries.named(result.name) for result in results])
    seen = {match.name for match in await among(host, reply, list(matches), publicly=publicly)}
    return [result for result in results if result.name in seen]


async def in_sight(host: Host, reply: Reply, match: Gathering) -> bool:
    return bool(await among(host, reply, [match]))


async def require_in_sight(host: Host, reply: Reply, match: Gathering) -> None:
    if not await in_sight(host, reply, match):
        raise Refusal("Only its players and those who can see its channel see that match.")


def can_see(reply: Reply, channel_id: int) -> bool:
    """Whether the asker is in this channel, or is known to be allowed to read it."""
    client, member = reply.interaction.client, reply.interaction.user
    if channel_id == reply.channel_id:
        return True
    if client.get_channel(channel_id) is None:  # deleted or archived: admins may have to void there
        return reply.interaction.permissions.manage_guild
    channel = _ruled_by(client, channel_id)
    if channel is None or not isinstance(member, discord.Member):
        return False
    return channel.permissions_for(member).view_channel


def shown_to_readers(client: discord.Client, here_id: int, channel_id: int) -> bool:
    """Whether everyone who can read the first channel can read the second too."""
    if channel_id == here_id:
        return True
    here, there = client.get_channel(here_id), _ruled_by(client, channel_id)
    here = here.parent if isinstance(here, discord.Thread) else here
    if there is None or not isinstance(here, discord.abc.GuildChannel):
        return False
    if there.guild.default_role.permissions.view_channel and not _viewers(there, allowed=False):
        return True
    lets_in_no_fewer = _viewers(there, allowed=True) >= _viewers(here, allowed=True)
    return lets_in_no_fewer and _viewers(there, allowed=False) <= _viewers(here, allowed=False)


async def on_show(
    host: Host, reply: Reply, status: Status, limit: int, typed: str = ""
) -> list[Summary]:
    """Other people's lobbies or running matches, in channels here that the asker can see."""
    if reply.guild_id is None:
        return []
    seen, letters = _channels(reply), name_letters(typed)
    found = await host.summaries.open_from(reply.guild_id, status, seen, letters, limit)
    return await among(host, reply, [m for m in found if m.seat_of(reply.user.id) is None])


async def finished(host: Host, reply: Reply, name: str | None, game: str | None = None) -> Match:
    """The named match, else the player's last one that may be shown."""
    if name is None:
        latest = await host.summaries.finished(reply.user.id, reply.guild_id, game, limit=3)
        if not latest:
            raise Refusal("You have no finished match here yet. Come back after your first.")
        return require_finished(await host.matches.get(min(latest, key=_todays_deal).id))
    match = await host.summaries.named(name)
    if not (match and game in (None, match.game.name) and await in_sight(host, reply, match)):
        raise Refusal("There is no such match here. Pick one from the list as you type.")
    return require_finished(await host.matches.get(match.id))


def require_finished(match: Match) -> Match:
    """Refuse while its cards are secret."""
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
    found = await host.summaries.finished(reply.user.id, reply.guild_id, game, LATEST_FINISHED)
    if guild_id := reply.guild_id:
        seen = _channels(reply)
        # What was typed may be a player's name, so the latest of any name are read as well.
        for part in dict.fromkeys((name_letters(typed), "")):
            found += await host.summaries.finished_in(guild_id, seen, game, part, LATEST_FINISHED)
    return sorted(await among(host, reply, found), key=_todays_deal)


def _has_spectators(match: Gathering, reply: Reply) -> bool:
    private = isinstance(match, Match | Summary) and not match.source.allows.spectators
    return reply.guild_id is not None and match.guild_id == reply.guild_id and not private


def _todays_deal(match: Summary) -> bool:
    today = discord.utils.utcnow().timestamp() // DAY
    return not match.source.allows.spectators and (match.finished_at or 0) // DAY >= today


def _channels(reply: Reply) -> list[int]:
    """The server's channels and threads that the asker can see."""
    every = (*reply.guild.channels, *reply.guild.threads) if reply.guild else ()
    return [reply.channel_id, *(each.id for each in every if can_see(reply, each.id))]


def _ruled_by(client: discord.Client, channel_id: int) -> discord.abc.GuildChannel | None:
    """The channel whose permissions say who can read this one, or None if nothing does.

    Discord does not tell the bot who is in a private thread, nor of an archived one at all.
    """
    channel = client.get_channel(channel_id)
    if isinstance(channel, discord.Thread):
        return None if channel.is_private() else channel.parent
    return channel if isinstance(channel, discord.abc.GuildChannel) else None


def _viewers(channel: discord.abc.GuildChannel, *, allowed: bool) -> set[int]:
    """The roles and members that a channel lets in by name, or else those that it shuts out."""
    return {who.id for who, may in channel.overwrites.items() if may.view_channel is allowed}
