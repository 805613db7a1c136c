"""Which match a command means. Where there are several the bot asks, and never guesses."""

from collections.abc import Iterable, Sequence

import discord
from discord import app_commands

from cogs.core.reply import Reply
from cogs.core.wording import name_of
from host import Gathering, Host, Match, Refusal, Status, Summary
from host.match.clock import DAY, MINUTE
from host.match.names import as_name, letters
from render.language import phrase
from render.text import listed, visible

MOST_CHOICES = 25
LONGEST_CHOICE = 100
JUST_ENDED = 30 * MINUTE
TYPING_SECONDS = 30

_WHICH_SINCE = phrase(
    "**{ended}** has just ended. Which match do you mean? Add the `match` option: {names}."
)

MatchName = app_commands.Range[str, 1, LONGEST_CHOICE]


class Unclear(Refusal):
    """A command could mean any of these matches, or one that has just ended."""

    def __init__(self, message: str, candidates: Sequence[Summary], /, **values: object) -> None:
        super().__init__(message, None, names=_either(candidates), **values)
        self.candidates = candidates


async def pick(
    host: Host, reply: Reply, mine: Sequence[Summary], name: str | None, none: str
) -> Summary:
    """The named match, else the player's one match in this channel, else their only match.

    `none` is the `phrase` with which to refuse a player who has no match.
    """
    if not mine:
        raise Refusal(none)
    if name is not None:
        if named := next((match for match in mine if match.name == as_name(name)), None):
            return named
        raise Refusal(
            "You are in no match of that name. Set `match` to {names}.", names=_either(mine)
        )
    if len(candidates := await in_this_channel(host, reply, mine) or mine) > 1:
        raise Unclear(
            phrase("Which match do you mean? Add the `match` option: {names}."), candidates
        )
    if ended := await _just_ended(host, reply, candidates[0]):
        raise Unclear(_WHICH_SINCE, candidates, ended=ended.name)
    return candidates[0]


async def require_noticed(host: Host, reply: Reply, match: Match) -> None:
    """A tournament seats its next match unasked, perhaps while a move for the last is typed."""
    if match.source.allows.refereed and match.turn < len(match.seats):
        for last in await host.summaries.finished(reply.user.id, match.guild_id, None, 1):
            if abs(host.now() - (last.finished_at or 0)) < TYPING_SECONDS:
                raise Unclear(_WHICH_SINCE, [host.snapshot(match)], ended=last.name)


async def in_this_channel(host: Host, reply: Reply, matches: Sequence[Summary]) -> list[Summary]:
    """A DM holds the hands of all a player's matches, so there it gives none."""
    addresses = await host.addresses.of([match.id for match in matches]) if reply.guild_id else {}
    here = {
        id_ for id_, at in addresses.items() if reply.channel_id in (at.channel_id, at.origin_id)
    }
    return [match for match in matches if match.id in here]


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
    seen = [each.id for each in (*guild.channels, *guild.threads) if _can_see(reply, each)]
    found = await host.summaries.open_from(
        guild.id, status, [reply.channel_id, *seen], typed, limit
    )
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


def choices(matches: Iterable[Gathering], typed: str) -> list[app_commands.Choice[str]]:
    labels = {
        m.name: f"{m.name} · {', '.join(visible(name_of(s)) for s in m.seats)}" for m in matches
    }
    return [
        app_commands.Choice(name=label[:LONGEST_CHOICE], value=name)
        for name, label in labels.items()
        if letters(typed) in letters(label) or as_name(typed) == name
    ][:MOST_CHOICES]


async def finished_choices(
    host: Host, interaction: discord.Interaction, typed: str, game: str | None = None
) -> list[app_commands.Choice[str]]:
    user_id, guild_id = interaction.user.id, interaction.guild_id
    latest = await host.summaries.finished(user_id, guild_id, game, MOST_CHOICES)
    return choices(sorted(latest, key=_todays_deal), typed)


def _todays_deal(match: Summary) -> bool:
    today = discord.utils.utcnow().timestamp() // DAY
    return not match.source.allows.spectators and (match.finished_at or 0) // DAY >= today


async def _just_ended(host: Host, reply: Reply, other: Summary) -> Summary | None:
    """A match here that the player may well think is still going, with `other` open all along."""
    latest = await host.summaries.finished(reply.user.id, reply.guild_id, other.game.name, 3)
    for match in await in_this_channel(host, reply, latest) if reply.guild_id else latest:
        ended_at = match.finished_at or 0
        # In a DM nothing says which match is meant, so a resignation or a new start settles it.
        unaware = reply.guild_id or match.seat_of(reply.user.id) in match.present
        # Someone who looks in once a turn may take that long to find out.
        lately = abs(host.now() - ended_at) < max(JUST_ENDED, match.terms.turn_seconds or 0)
        if unaware and lately and other.id / 1000 <= ended_at:
            moved_on = await host.summaries.moved_since(other, reply.user.id, ended_at)
            return None if moved_on else match
    return None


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


def _either(matches: Iterable[Gathering]) -> str:
    return listed([f"**{match.name}**" for match in matches], "or")
