"""The controls that every game shares: joining, starting, leaving, claiming and rematches."""

from cogs import permissions
from cogs.base import Cog, Press, control
from cogs.delivery.desk import LOBBY
from cogs.game import require_allowed, require_playable
from cogs.reply import Reply
from cogs.screen import plain
from host import Match, Refusal


class LobbyCog(Cog):
    @control("join")
    async def join(self, press: Press) -> None:
        await self.host.lobbies.join(press.match.id, press.reply.user)

    @control("start")
    async def start(self, press: Press) -> None:
        await self.host.lobbies.start(press.match.id, press.user_id)

    @control("leave")
    async def leave(self, press: Press) -> None:
        """Give up a seat in a lobby; from its opener, that withdraws it."""
        await self.host.lobbies.leave(press.match.id, press.user_id)

    @control("decline")
    async def decline(self, press: Press) -> None:
        if press.user_id != press.match.invited_id:
            raise Refusal("Only the player who was challenged can decline.")
        await self.leave(press)

    @control("withdraw")
    async def withdraw(self, press: Press) -> None:
        if press.match.seat_of(press.user_id) != 0:
            raise Refusal("Only the player who made this challenge can withdraw it.")
        await self.leave(press)

    @control("claim")
    async def claim(self, press: Press) -> None:
        await self.host.claim(press.match.id, press.user_id, press.control.turn)

    @control("resign")
    async def resign(self, press: Press) -> None:
        match = await self.host.resign(press.match.id, press.user_id)
        await press.reply.update(plain(f"You have left **{match.name}**."))

    @control("dismiss")
    async def dismiss(self, press: Press) -> None:
        if handle := press.reply.handle:
            await handle.delete()

    @control("rematch")
    async def rematch(self, press: Press) -> None:
        reply = press.reply
        await self._require_room(reply, press.match)
        match = await self.host.lobbies.rematch(press.match, reply.user)
        if not match.progress and reply.channel_id != match.channel_id:
            await self.courier.posted(match)
            link = await self.courier.link(match, LOBBY)
            await reply.tell(f"Rematch offered. It is waiting to start here: {link}")

    async def _require_room(self, reply: Reply, match: Match) -> None:
        """A rematch opens where the match did, even when it is asked for from a DM."""
        if match.guild_id is None or reply.channel_id == match.origin_id:
            await require_playable(self.host, reply)
            return
        guild = reply.interaction.client.get_guild(match.guild_id)
        if guild is None or not permissions.usable(guild, match.origin_id):
            raise Refusal("I can no longer post where this was played. Start anew in a channel.")
        await require_allowed(self.host, guild.id, guild.get_channel_or_thread(match.origin_id))
