"""The steps that every game's commands share."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice

from cogs.app.base import Callback, Cog, completion
from cogs.core import finding, permissions, watching
from cogs.core.controls import Control, yes_or_no
from cogs.core.presenter import Presenter
from cogs.core.reply import Reply
from cogs.core.screen import plain
from cogs.core.wording import refusal_text
from cogs.delivery.state import CHANNEL, LOBBY, TABLE, Outbox
from engine.errors import PlayerError
from host import (
    Address,
    Host,
    Lobby,
    Match,
    Pace,
    Refusal,
    ServerSettings,
    StaleControl,
    Status,
    Summary,
    Terms,
)
from host.admin.voiding import NO_SUCH_MATCH
from render.language import tr
from render.text import listed

ValueT = TypeVar("ValueT", str, int)

WATCHED_AT_MOST = 50
FOR_NOTHING = "free"
"""On a Resign button: the player was told that the match would not count."""


def match_option(description: str, suggest: Callable[..., Any]) -> Callable[[Callback], Callback]:
    """Describe a command's `match` option, and have a `completion` of `GameCog` fill it in."""

    def decorate(callback: Callback) -> Callback:
        described = app_commands.describe(match=description)(callback)
        return app_commands.autocomplete(match=suggest)(described)

    return decorate


async def require_playable(host: Host, reply: Reply) -> None:
    """Refuse unless the admins allow matches in this channel and the bot can keep one there."""
    if reply.guild_id is not None:
        guild = reply.interaction.client.get_guild(reply.guild_id)
        require_allowed(
            await host.servers.settings(reply.guild_id), guild, reply.interaction.channel
        )
        await permissions.require(reply.interaction)


async def playable_channel(host: Host, reply: Reply) -> int:
    """Here. A button may be anywhere, so it can also use a channel that the admins chose."""
    try:
        await require_playable(host, reply)
    except Refusal:
        guild, member = reply.interaction.guild, reply.interaction.user
        if reply.pressed and guild and isinstance(member, discord.Member):
            for channel in map(guild.get_channel, (await host.servers.settings(guild.id)).channels):
                if (
                    isinstance(channel, discord.TextChannel | discord.VoiceChannel)
                    and permissions.usable_channel(guild, channel)
                    and channel.permissions_for(member).view_channel
                ):
                    return channel.id
        raise
    return reply.channel_id


def allowed_channels(settings: ServerSettings, guild: discord.Guild | None) -> list[int]:
    """Those of the admins' chosen channels that still exist. With none, any channel will do."""
    return [id_ for id_ in settings.channels if guild is None or guild.get_channel(id_)]


def require_allowed(settings: ServerSettings, guild: discord.Guild | None, channel: object) -> None:
    allowed = allowed_channels(settings, guild)
    here = {getattr(channel, "id", None), getattr(channel, "parent_id", None)}
    if allowed and here.isdisjoint(allowed):
        raise Refusal(
            "This server's admins keep matches to {channels}. Try there.",
            channels=listed([f"<#{id_}>" for id_ in allowed], "or"),
        )


async def new_address(host: Host, reply: Reply, guild_id: int | None, channel_id: int) -> Address:
    """Where a match that this player opens in a channel is shown."""
    threads = (await host.servers.settings(guild_id)).threads
    return Address(
        channel_id, channel_id, reply.language, public=bool(guild_id), wants_thread=threads
    )


async def role_to_mention(host: Host, reply: Reply) -> int | None:
    """The role that this server's admins chose, if it still exists."""
    guild = reply.interaction.client.get_guild(reply.guild_id or 0)
    role_id = (await host.servers.settings(reply.guild_id)).role_id
    return role_id if guild and role_id and guild.get_role(role_id) else None


class GameCog(Cog):
    presenter: ClassVar[Presenter[Any]]
    no_match: ClassVar[str]
    """A `phrase` for a player who is in no match of this game: how to start one."""
    companions: ClassVar[tuple[type[Cog], ...]] = ()
    """The game's other cogs."""

    async def pace(self, reply: Reply, chosen: str | None) -> Pace:
        settings = await self.host.servers.settings(reply.guild_id)
        return Pace(chosen or settings.pace or self.presenter.default_pace)

    async def address(self, reply: Reply) -> Address:
        channel_id = await playable_channel(self.host, reply)
        return await new_address(self.host, reply, reply.guild_id, channel_id)

    async def open_lobby(self, reply: Reply, terms: Terms, address: Address | None = None) -> Lobby:
        """Open a lobby in this channel, with its invitation as the answer."""
        address = address or await self.address(reply)
        lobby = await self.host.lobbies.open(reply.user, terms, address)
        self.courier.answer(reply, lobby, Outbox(CHANNEL), LOBBY)
        return lobby

    async def mine(self, user_id: int, *, lobbies: bool = False) -> list[Summary]:
        playing = await self.host.summaries.playing(user_id)
        return [
            m for m in playing if m.game.name == self.presenter.game.name and (m.running or lobbies)
        ]

    async def choose(self, reply: Reply, name: str | None, among: Sequence[Summary]) -> Summary:
        return await finding.pick(self.host, reply, among, name, self.no_match)

    async def find(self, reply: Reply, name: str | None) -> Match:
        """The running match that a command means."""
        return await self.attend(
            reply, await self.choose(reply, name, await self.mine(reply.user.id))
        )

    async def attend(self, reply: Reply, match: Summary) -> Match:
        return await self.host.attend(await self.host.matches.get(match.id), reply.user.id)

    async def play_typed(self, reply: Reply, match: Match, read: Callable[[Any], object]) -> Match:
        """Make the move that `read` finds in the player's view of this match."""
        me = reply.user.id
        try:
            return await self.host.play(
                match.id, me, read(match.view(match.seat_for(me))), match.turn
            )
        except StaleControl:
            raise Refusal("The position changed just then, so that move was not made.") from None
        except PlayerError as error:
            if len(await self.mine(me)) < 2:
                raise
            why = refusal_text(error)
            raise Refusal("**{name}**: {text}", name=match.name, text=why) from error

    async def suggest(
        self,
        reply: Reply,
        offer: Callable[[Match], list[Choice[ValueT]]],
        no_move: ValueT,
    ) -> list[Choice[ValueT]]:
        """What `offer` gives for the match being typed for, or a line that asks which that is.

        That line can be picked like any other, so its value is one that plays `no_move`.
        """
        try:
            return offer(await self._typing_in(reply))
        except finding.Unclear:
            return [Choice(name=tr("Pick the match first, with the match option"), value=no_move)]
        except Refusal:
            return []

    async def _typing_in(self, reply: Reply) -> Match:
        try:
            return await self.find(reply, reply.interaction.namespace.match or None)
        except finding.Unclear as unclear:
            waiting = [m for m in unclear.candidates if m.awaits(reply.user.id)]
            if len(waiting) != 1 or await finding.looks_elsewhere(
                self.host, reply, waiting[0], unclear.candidates
            ):
                raise
            return await self.host.matches.get(waiting[0].id)

    @completion
    async def complete_running(self, reply: Reply, typed: str) -> list[Choice[str]]:
        return finding.choices(await self.mine(reply.user.id), typed)

    @completion
    async def complete_open(self, reply: Reply, typed: str) -> list[Choice[str]]:
        return finding.choices(await self.mine(reply.user.id, lobbies=True), typed)

    @completion
    async def complete_watched(self, reply: Reply, typed: str) -> list[Choice[str]]:
        """The asker's own matches, then those that they could watch, then finished ones."""
        others = await self._on_show(reply, typed) if typed else []
        matches = [*await self.mine(reply.user.id), *others, *await self._on_show(reply)]
        over = await watching.finished_in_sight(self.host, reply, typed, self.presenter.game.name)
        return finding.choices([*matches, *over], typed)

    async def watched(self, reply: Reply, name: str | None) -> Match:
        """As `find`, but it may be over, or be someone else's."""
        named = await self.host.summaries.named(name) if name else None
        if (
            named
            and named.status in (Status.RUNNING, Status.FINISHED)
            and named.game.name == self.presenter.game.name
            and await watching.in_sight(self.host, reply, named)
        ):
            return await self.attend(reply, named)
        mine = await self.mine(reply.user.id)
        if name and not mine:
            raise Refusal(NO_SUCH_MATCH)
        try:
            meant = await (self.choose(reply, name, mine) if mine else self._last_or_here(reply))
        except finding.Unclear as unclear:
            if not unclear.ended:
                raise
            meant = unclear.ended
        return await self.attend(reply, meant)

    async def _last_or_here(self, reply: Reply) -> Summary:
        """The match that they have just finished, else the one played here, else their last."""
        game = self.presenter.game.name
        last = await self.host.summaries.finished(reply.user.id, reply.guild_id, game, 1)
        if last and finding.lately(self.host, last[0]):
            return last[0]
        found = await finding.in_this_channel(self.host, reply, await self._on_show(reply)) or last
        if not found:
            raise Refusal(self.no_match)
        if len(found) > 1:
            raise finding.Unclear(found)
        return found[0]

    async def _on_show(self, reply: Reply, typed: str = "") -> list[Summary]:
        found = await watching.on_show(self.host, reply, Status.RUNNING, WATCHED_AT_MOST, typed)
        return [match for match in found if match.game.name == self.presenter.game.name]

    async def show_board(self, reply: Reply, name: str | None) -> None:
        """Bring a player's table to this channel. Anyone else gets a private look at it."""
        match = await self.watched(reply, name)
        address = await self.courier.address(match)
        playing = match.running and match.seat_of(reply.user.id) in match.present
        if playing and reply.preferences.text_board and not (reply.guild_id and address.lost_at):
            self.courier.send_hand(reply, match)  # the table's pictures are of no use to them
            return
        if not (playing and address.public and reply.guild_id == match.guild_id):
            await self.show_table(reply, match)
            return
        if reply.channel_id == address.channel_id:
            await permissions.require(reply.interaction)
        else:
            await require_playable(self.host, reply)
        await self.courier.move_table(match, reply.channel_id)
        self.courier.answer(reply, match, Outbox(CHANNEL), TABLE)

    async def confirm_leaving(self, reply: Reply, match: Match, question: str, yes: str) -> None:
        free = await self.host.if_resigned(match, reply.user.id)
        resign = Control.on(match, "resign", FOR_NOTHING if free else "")
        await reply.send(plain(question, yes_or_no(yes, resign, tr("Keep playing"))))
