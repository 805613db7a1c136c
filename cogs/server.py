"""`/server`: an admin's settings, and the way to a match or a player that needs seeing to."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import discord
from discord import ButtonStyle, app_commands

from cogs.app.base import Cog, Press, command, completion, control, number
from cogs.app.places import allowed_channels
from cogs.core import finding, permissions
from cogs.core.controls import Button, ChannelMenu, Control, Menu, Option, RoleMenu
from cogs.core.finding import MOST_CHOICES, MatchName
from cogs.core.reply import Reply
from cogs.core.screen import Screen, panel
from cogs.moderation import ModerationCog, managed
from cogs.noticeboard.cog import NoticeboardCog
from host import Pace, Refusal, ServerSettings, Uncounted
from host.match.names import name_letters
from host.match.values import LONG_TURNS
from render.language import languages, phrase, tr
from render.text import duration, listed

_DEFAULT = "default"
_PACES = {Pace.LIVE: phrase("live"), Pace.RELAXED: phrase("relaxed"), Pace.SLOW: phrase("slow")}


class ServerCog(Cog):
    @command(description=phrase("Where and how matches are played here; see to a match or player"))
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(
        void=phrase("A match to take out of the standings"),
        player=phrase("A player whose results to look into"),
    )
    async def server(
        self, reply: Reply, void: MatchName | None = None, player: discord.User | None = None
    ) -> None:
        managed(reply)
        if void and player:
            raise Refusal("Give `void` or `player`, not both.")
        if void:
            await self.cog(ModerationCog).ask_to_void(reply, void)
        elif player:
            await reply.send(await self.cog(ModerationCog).record(reply, player.id))
        else:
            await reply.send(await self._panel(reply))

    @server.autocomplete("void")
    @completion
    async def _names(self, reply: Reply, typed: str) -> list[app_commands.Choice[str]]:
        if not ((guild_id := reply.guild_id) and reply.interaction.permissions.manage_guild):
            return []
        found = await self.host.summaries.seated_in(guild_id, name_letters(typed), MOST_CHOICES)
        # However many newer names begin the same way, the one typed in full is offered.
        named = await self.host.summaries.named(typed)
        if named and named.guild_id == guild_id and named.begun:
            found.insert(0, named)
        found = await self.cog(ModerationCog).in_sight(reply, found)
        return finding.choices((m for m in found if m.uncounted is not Uncounted.VOIDED), typed)

    @control("server.channels")
    async def set_channels(self, press: Press) -> None:
        await self._set(press.reply, channels=self._channels(press))

    @control("server.log")
    async def set_log(self, press: Press) -> None:
        await self._set(press.reply, log_channel_id=next(iter(self._channels(press)), None))

    @control("server.role")
    async def set_role(self, press: Press) -> None:
        guild = press.reply.guild
        role = guild.get_role(number(press.choice)) if guild and press.values else None
        if role and role.is_default():
            raise Refusal("I never mention everyone. Pick a role that players can opt in to.")
        await self._set(press.reply, role_id=role and role.id)

    @control("server.threads")
    async def set_threads(self, press: Press) -> None:
        await self._set(press.reply, threads=press.choice == "on")

    @control("server.pace")
    async def set_pace(self, press: Press) -> None:
        await self._set(press.reply, pace=_chosen(press, _PACES))

    @control("server.language")
    async def set_language(self, press: Press) -> None:
        await self._set(press.reply, language=_chosen(press, languages()))

    @control("server.post")
    async def post_noticeboard(self, press: Press) -> None:
        reply, guild_id = press.reply, managed(press.reply)
        await permissions.require(reply.interaction)
        await self.cog(NoticeboardCog).deliveries[guild_id].put_up(reply.channel_id, reply.language)
        await reply.update(await self._panel(reply))

    @control("server.take-down")
    async def take_noticeboard_down(self, press: Press) -> None:
        await self.cog(NoticeboardCog).deliveries[managed(press.reply)].take_down()
        await press.reply.update(await self._panel(press.reply))

    async def _set(self, reply: Reply, **changes: Any) -> None:
        guild_id = managed(reply)
        settings = replace(await self.host.servers.settings(guild_id), **changes)
        await self.host.servers.configure(guild_id, settings)
        await reply.update(await self._panel(reply))

    def _channels(self, press: Press) -> tuple[int, ...]:
        """Those chosen that are this server's."""
        guild = press.reply.guild
        return tuple(id_ for id_ in map(number, press.values) if guild and guild.get_channel(id_))

    async def _panel(self, reply: Reply) -> Screen:
        guild, guild_id = reply.guild, managed(reply)
        settings = await self.host.servers.settings(guild_id)
        channels = allowed_channels(settings, guild)
        role = guild.get_role(settings.role_id or 0) if guild else None
        log = guild.get_channel(settings.log_channel_id or 0) if guild else None
        names, chosen = {None: tr("the match opener's")} | languages(), settings.language
        tongues = [
            Option(tr("Language: {name}", name=name), it or _DEFAULT, chosen=it == chosen)
            for it, name in names.items()
        ]
        threads = Button(
            tr("Threads: on") if settings.threads else tr("Threads: off"),
            Control("server.threads", "off" if settings.threads else "on"),
            ButtonStyle.success if settings.threads else ButtonStyle.secondary,
        )
        no_log = tr("No log of what admins do")
        return panel(
            f"### {tr('Server settings')}\n**{tr('Where matches may start')}**",
            [ChannelMenu(tr("Any channel"), Control("server.channels"), channels)],
            [Menu(tr("Default pace"), Control("server.pace"), self._paces(settings))],
            [Menu(tr("Language"), Control("server.language"), tongues)],
            f"**{tr('Role to mention')}**",
            [RoleMenu(tr("No role"), Control("server.role"), [role.id] if role else [])],
            f"**{tr('Log channel')}**",
            [ChannelMenu(no_log, Control("server.log"), [log.id] if log else [], 1, forums=False)],
            [threads, Button(tr("Check this channel"), Control("server.check"))],
            await self._noticeboard_buttons(reply, guild_id),
            _warning(reply, settings, role, log),
            framed=False,
        )

    async def _noticeboard_buttons(self, reply: Reply, guild_id: int) -> list[Button]:
        post = Button(tr("Post the noticeboard here"), Control("server.post"), ButtonStyle.primary)
        if guild_id not in self.host.noticeboards.up:
            return [post]
        at = (await self.cog(NoticeboardCog).deliveries.loaded(guild_id)).address
        down = Button(tr("Take the noticeboard down"), Control("server.take-down"))
        return [down] if at.channel_id == reply.channel_id else [post, down]

    def _paces(self, settings: ServerSettings) -> list[Option]:
        games = self.presenters.values()
        own = " · ".join(f"{game.title} {tr(_PACES[game.default_pace])}" for game in games)
        options = [Option(tr("Pace: each game's own"), _DEFAULT, None, own, not settings.pace)]
        for pace, name in _PACES.items():
            turns = (duration(LONG_TURNS.get(pace, each.game.live_seconds)) for each in games)
            time = tr("{time} a turn", time=listed(list(dict.fromkeys(turns)), "or"))
            label = tr("Pace: {name}", name=tr(name))
            options.append(Option(label, pace, None, time, pace is settings.pace))
        return options


def _chosen(press: Press, among: Collection[str]) -> str | None:
    return press.one_of({_DEFAULT: None} | {each: each for each in among})


def _warning(
    reply: Reply,
    settings: ServerSettings,
    role: discord.Role | None,
    log: discord.abc.GuildChannel | None,
) -> str:
    """One at a time, so that the settings fit a phone."""
    allowed = reply.interaction.app_permissions
    if role and not (role.mentionable or allowed.mention_everyone):
        warning = tr("To notify the role, turn on its **Allow anyone to @mention this role**.")
    elif log and not log.permissions_for(log.guild.me).send_messages:
        warning = tr("I need **Send Messages** in the log channel.")
    elif settings.threads and not allowed.create_public_threads:
        warning = tr("Without **Create Public Threads**, I keep matches in their channel.")
    else:
        return ""
    return f"-# ⚠️ {warning}"
