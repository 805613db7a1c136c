"""`/server`: an admin's settings, and voiding a match."""

from dataclasses import replace
from typing import Any

from discord import ButtonStyle, Interaction, app_commands

from cogs.core import audit, finding
from cogs.core.base import Cog, Press, command, control, number
from cogs.core.controls import Button, ChannelMenu, Control, Menu, Option
from cogs.core.finding import MOST_CHOICES, MatchName
from cogs.core.reply import Reply
from cogs.core.screen import Screen, panel
from host import Pace, Refusal, ServerSettings, Uncounted
from host.voiding import require_voidable
from render.language import tr
from render.text import bold, listed

_PACES = {"default": None, "relaxed": Pace.RELAXED, "live": Pace.LIVE}
_PACE_LABELS = {
    "default": "Relaxed Jaipur, live races",
    "relaxed": "Relaxed: 24 hours a turn",
    "live": "Live: minutes or less a turn",
}


class ServerCog(Cog):
    @command(description="Where and how matches are played here; void a match")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(void="A match to take out of the standings")
    async def server(self, interaction: Interaction, void: MatchName | None = None) -> None:
        reply = Reply.to(interaction)
        guild_id = _managed(reply)
        if void is None:
            await reply.send(_panel(reply, await self.host.servers.settings(guild_id)))
            return
        named = await self.host.summaries.named(void)
        if named is None or named.guild_id != guild_id:
            raise Refusal("No match of that name has been played here. Its table shows its name.")
        match = await self.host.matches.get(named.id)
        require_voidable(match, guild_id)
        players = listed([bold(seat.name) for seat in match.seats])
        effect = "It stops now, and its" if match.running else "Its"
        buttons = [
            Button("Void the match", Control.on(match, "server.void"), ButtonStyle.danger),
            Button("Keep it", Control("dismiss")),
        ]
        question = (
            f"Void **{match.name}**, played by {players}? {effect} seals, win and rating changes "
            "leave the standings for good."
        )
        await reply.send(panel(question, buttons))

    @server.autocomplete("void")
    async def _names(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        if not (interaction.guild_id and interaction.permissions.manage_guild):
            return []
        recent = await self.host.summaries.seated_in(interaction.guild_id, typed, MOST_CHOICES)
        return finding.choices(
            (match for match in recent if match.uncounted is not Uncounted.VOIDED), typed
        )

    @control("server.void")
    async def void(self, press: Press) -> None:
        match = await self.host.voiding.void(_managed(press.reply), press.match.id)
        await press.reply.update(panel(f"**{match.name}** is void, and out of the standings."))
        await audit.record(
            self,
            press.reply,
            lambda admin: tr("{admin} voided {match}.", admin=admin, match=match.name),
        )

    @control("server.log")
    async def set_log(self, press: Press) -> None:
        await self._set(press.reply, log_channel_id=next(map(number, press.values), None))

    @control("server.channels")
    async def set_channels(self, press: Press) -> None:
        await self._set(press.reply, channels=tuple(map(number, press.values)))

    @control("server.threads")
    async def set_threads(self, press: Press) -> None:
        await self._set(press.reply, threads=press.choice == "on")

    @control("server.pace")
    async def set_pace(self, press: Press) -> None:
        await self._set(press.reply, pace=_PACES.get(press.choice))

    async def _set(self, reply: Reply, **changes: Any) -> None:
        guild_id = _managed(reply)
        settings = replace(await self.host.servers.settings(guild_id), **changes)
        await self.host.servers.configure(guild_id, settings)
        await reply.update(_panel(reply, settings))


def _managed(reply: Reply) -> int:
    """Checked at every step: a server can open the command to anyone, and roles get taken away."""
    if reply.guild_id is None or not reply.interaction.permissions.manage_guild:
        raise Refusal("Only those with **Manage Server** can do this. Ask an admin.")
    return reply.guild_id


def _panel(reply: Reply, settings: ServerSettings) -> Screen:
    guild = reply.interaction.guild
    channels = [id_ for id_ in settings.channels if guild is None or guild.get_channel(id_)]
    where = listed([f"<#{id_}>" for id_ in settings.channels]) or "any channel"
    logs = [settings.log_channel_id] if settings.log_channel_id else []
    paces = [
        Option(_PACE_LABELS[key], key, chosen=pace is settings.pace) for key, pace in _PACES.items()
    ]
    threads = Button(
        f"Threads: {'on' if settings.threads else 'off'}",
        Control("server.threads", "off" if settings.threads else "on"),
        ButtonStyle.success if settings.threads else ButtonStyle.secondary,
    )
    return panel(
        f"## Server settings\n**Channels.** Matches may start in {where}.",
        [ChannelMenu("Any channel", Control("server.channels"), channels)],
        "**Default pace.** For matches that don't name one.",
        [Menu("Default pace", Control("server.pace"), paces)],
        "**A thread per match.** The bot needs **Create Public Threads**; where it cannot make "
        "one, the match is played in place.",
        [threads],
        [ChannelMenu("No log", Control("server.log"), logs, most=1, forums=False)],
        "-# To take a match out of the standings: `/server void:` and its name.",
    )
