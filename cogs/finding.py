"""Which match a command means. Where there are several the bot asks, and never guesses."""

from collections.abc import Iterable

import discord
from discord import app_commands

from cogs.reply import Reply
from host import Host, Match, Refusal
from host.names import as_name
from render.text import listed, visible

MOST_CHOICES = 25
LONGEST_CHOICE = 100

MatchName = app_commands.Range[str, 1, LONGEST_CHOICE]


def pick(reply: Reply, mine: list[Match], name: str | None, none: str) -> Match:
    """The named match, else the player's one match in this channel, else their only match."""
    if not mine:
        raise Refusal(none)
    names = listed([f"**{match.name}**" for match in mine], "or")
    if name is not None:
        wanted = as_name(name)
        if named := next((match for match in mine if match.name == wanted), None):
            return named
        raise Refusal(f"You are in no match of that name. Set `match` to {names}.")
    here = [match for match in mine if reply.channel_id in (match.channel_id, match.origin_id)]
    # A DM holds the hands of all a player's matches, so there it narrows nothing.
    if len(candidates := (reply.guild_id and here) or mine) > 1:
        names = listed([f"**{match.name}**" for match in candidates], "or")
        raise Refusal(f"Which match do you mean? Add the `match` option: {names}.")
    return candidates[0]


def may_watch(reply: Reply, match: Match) -> bool:
    """Servers never see each other's matches, but players may see their own anywhere."""
    here = reply.guild_id is not None and match.guild_id == reply.guild_id
    return here or match.seat_of(reply.user.id) is not None


async def finished(host: Host, reply: Reply, name: str | None, game: str | None = None) -> Match:
    """The named match, else the player's last one."""
    if name is None:
        if last := await host.matches.finished(reply.user.id, reply.guild_id, game, limit=1):
            return last[0]
        raise Refusal("You have no finished match here yet. Come back after your first.")
    match = await host.matches.named(name)
    if match is None or not may_watch(reply, match) or game not in (None, match.game_name):
        raise Refusal("There is no such match here. Pick one from the list as you type.")
    return require_finished(reply, match)


def require_finished(reply: Reply, match: Match) -> Match:
    if not may_watch(reply, match):
        raise Refusal("That match belongs to another server.")
    if not match.finish:
        raise Refusal("That match is not over, so its cards stay secret. Ask again at its end.")
    return match


def choices(matches: Iterable[Match], typed: str) -> list[app_commands.Choice[str]]:
    labels = {m.name: f"{m.name} · {', '.join(visible(s.name) for s in m.seats)}" for m in matches}
    return [
        app_commands.Choice(name=label[:LONGEST_CHOICE], value=name)
        for name, label in labels.items()
        if typed.strip().casefold() in label.casefold()
    ][:MOST_CHOICES]


async def finished_choices(
    host: Host, interaction: discord.Interaction, typed: str, game: str | None = None
) -> list[app_commands.Choice[str]]:
    user_id, guild_id = interaction.user.id, interaction.guild_id
    return choices(await host.matches.finished(user_id, guild_id, game, MOST_CHOICES), typed)
