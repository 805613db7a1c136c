"""The steps that every game's commands share."""

from typing import Any, ClassVar

import discord
from discord import ButtonStyle, app_commands

from cogs import finding, permissions
from cogs.base import Cog
from cogs.controls import Button, Control
from cogs.delivery.desk import CHANNEL, LOBBY, TABLE, Lane
from cogs.presenter import Presenter
from cogs.reply import Reply
from cogs.screen import card, plain
from engine.game import Options
from host import Host, Match, Pace, Refusal, Terms
from render.text import listed


async def require_playable(host: Host, reply: Reply) -> None:
    """Refuse unless the admins allow matches in this channel and the bot can keep one there."""
    if reply.guild_id is not None:
        await require_allowed(host, reply.guild_id, reply.interaction.channel)
        permissions.require(reply.interaction)


async def require_allowed(host: Host, guild_id: int, channel: object) -> None:
    allowed = (await host.servers.settings(guild_id)).channels
    here = {getattr(channel, "id", None), getattr(channel, "parent_id", None)}
    if allowed and here.isdisjoint(allowed):
        places = listed([f"<#{id_}>" for id_ in allowed], "or")
        raise Refusal(f"This server's admins keep matches to {places}. Try there.")


class GameCog(Cog):
    presenter: ClassVar[Presenter]
    no_match: ClassVar[str]
    """For a player who is in no match of this game: how to start one."""

    async def open_match(
        self, reply: Reply, options: Options, pace: str | None, **terms: Any
    ) -> Match:
        """Open a match in this channel. On a server, its first message is the answer."""
        await require_playable(self.host, reply)
        settings = await self.host.servers.settings(reply.guild_id)
        match = await self.host.lobbies.open(
            reply.user,
            Terms(
                game=self.presenter.game,
                options=options,
                pace=Pace(pace or settings.pace or self.presenter.default_pace),
                guild_id=reply.guild_id,
                channel_id=reply.channel_id,
                **terms,
            ),
        )
        if not match.progress:
            self.courier.answer(reply, match, Lane(CHANNEL), LOBBY)
        elif match.guild_id:
            await self.courier.announce(reply, match)
        return match

    async def mine(self, user_id: int, *, lobbies: bool = False) -> list[Match]:
        playing = await self.host.matches.playing(user_id)
        return [m for m in playing if m.game is self.presenter.game and (m.running or lobbies)]

    async def find(self, reply: Reply, name: str | None, *, lobbies: bool = False) -> Match:
        """The match that a command means."""
        mine = await self.mine(reply.user.id, lobbies=lobbies)
        return await self.host.attend(finding.pick(reply, mine, name, self.no_match), reply.user.id)

    async def typing_in(self, interaction: discord.Interaction) -> Match | None:
        """The match that a command being typed would mean, if that is clear."""
        try:
            return await self.find(Reply.to(interaction), interaction.namespace.match or None)
        except Refusal:
            return None

    async def complete_match(
        self, interaction: discord.Interaction, typed: str, *, lobbies: bool = False
    ) -> list[app_commands.Choice[str]]:
        return finding.choices(await self.mine(interaction.user.id, lobbies=lobbies), typed)

    async def show_board(self, reply: Reply, name: str | None) -> None:
        """Bring a player's table to this channel. Anyone else gets a private look at it."""
        named = await self.host.matches.named(name) if name else None
        if named and named.progress and finding.may_watch(reply, named):
            match = named
        else:
            match = await self.find(reply, name)
        playing = match.running and match.seat_of(reply.user.id) in match.present
        if not (playing and reply.guild_id and reply.guild_id == match.guild_id):
            parts = self.presenters[match.game_name].table(match).parts
            await reply.send(card(*(part for part in parts if not isinstance(part, list | tuple))))
            return
        if reply.channel_id == match.channel_id:
            permissions.require(reply.interaction)
            match = await self.host.matches.amend(match.id, lost_at=None)
        else:
            await require_playable(self.host, reply)
            match = await self.host.matches.amend(
                match.id, lost_at=None, origin_id=reply.channel_id, channel_id=reply.channel_id
            )
        self.courier.answer(reply, match, Lane(CHANNEL), TABLE)

    async def confirm_leaving(self, reply: Reply, match: Match, question: str, yes: str) -> None:
        buttons = [
            Button(yes, Control.on(match, "resign"), ButtonStyle.danger),
            Button("Keep playing", Control("dismiss")),
        ]
        await reply.send(plain(question, buttons))
