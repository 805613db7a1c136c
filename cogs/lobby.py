"""The controls that every game shares: joining, starting, leaving, the clock and rematches."""

import discord

from cogs.app.base import Cog, Press, control, number
from cogs.app.game import FOR_NOTHING
from cogs.app.places import new_address, require_allowed, require_playable
from cogs.core import finding, permissions
from cogs.core.controls import Control, yes_or_no
from cogs.core.faults import is_transient
from cogs.core.reply import Reply
from cogs.core.screen import plain
from cogs.core.wording import match_title
from host import Lobby, Match, Refusal, Source, Status, UnknownControl
from render.language import tr
from render.text import countdown, lines


class LobbyCog(Cog):
    @control("join")
    async def join(self, press: Press) -> None:
        reply = press.reply
        joined = await self.host.lobbies.join(press.subject.id, reply.user)
        games = [each.game.name for each in await self.host.summaries.playing(press.user_id)]
        if games.count(joined.game.name) > 1:
            finding.note_doubt(self.host, reply, joined.game.name)
        if press.private:  # an offer that nothing else redraws
            await self.courier.posted(joined)
            title = match_title(joined, press.user_id, await self.courier.link(joined))
            await reply.update(plain(tr("You are in: {match}", match=title)))

    @control("start")
    async def start(self, press: Press) -> None:
        await self.host.lobbies.start(press.subject.id, press.user_id)

    @control("leave")
    async def leave(self, press: Press) -> None:
        await self.leave_lobby(press.reply, press.subject)

    async def leave_lobby(self, reply: Reply, it: Lobby | Match) -> bool:
        """Give up a seat. An opener with company is asked first, and then this gives False."""
        if it.status is Status.LOBBY and it.seat_of(reply.user.id) == 0 and len(it.seats) > 1:
            question = tr("You opened this match, so leaving calls it off for everyone.")
            buttons = yes_or_no(tr("Call it off"), Control.on(it, "call-off"), tr("Stay"))
            await reply.send(plain(lines(match_title(it, reply.user.id), question), buttons))
            return False
        await self.host.lobbies.leave(it.id, reply.user.id)
        return True

    @control("call-off")
    async def call_off(self, press: Press) -> None:
        await self.withdraw(press)
        await _say_left(press)

    @control("decline")
    async def decline(self, press: Press) -> None:
        if press.user_id != press.subject.terms.invited_id:
            raise Refusal("Only the player who was challenged can decline.")
        await self.host.lobbies.leave(press.subject.id, press.user_id)

    @control("withdraw")
    async def withdraw(self, press: Press) -> None:
        if press.subject.seat_of(press.user_id) != 0:
            raise Refusal("Only the player who made this challenge can withdraw it.")
        await self.host.lobbies.leave(press.subject.id, press.user_id)

    @control("claim")
    async def claim(self, press: Press) -> None:
        await self.host.claim(press.match.id, press.user_id, press.control.turn)

    @control("give-time")
    async def give_time(self, press: Press) -> None:
        match = await self.host.give_time(
            press.match.id, press.user_id, press.control.turn, number(press.choice)
        )
        if deadline := self.host.snapshot(match).deadline:
            text = tr(
                "That's kind. Your opponent's time now runs out {when}.", when=countdown(deadline)
            )
            await self.router.confirm(press.reply, text)

    @control("resign")
    async def resign(self, press: Press) -> None:
        free = press.choice == FOR_NOTHING
        if free and not await self.host.if_resigned(press.match, press.user_id):
            raise Refusal(
                "Play has moved on, and giving up would now count, so nothing changed. "
                "Ask again if you still mean to."
            )
        await self.host.resign(press.match.id, press.user_id)
        await _say_left(press)

    @control("dismiss")
    async def dismiss(self, press: Press) -> None:
        await press.reply.dismiss()

    @control("rematch")
    async def rematch(self, press: Press) -> None:
        reply, match = press.reply, press.match
        match.seat_for(press.user_id)
        if not match.source.allows.rematch:  # which has no such button
            raise UnknownControl
        channel_id = (await self.courier.address(match)).origin_id
        await self._require_room(reply, match.guild_id, channel_id)
        address = await new_address(self.host, reply, match.guild_id, channel_id)
        again = await self.host.lobbies.rematch(match, reply.user, address)
        await self.courier.posted(again)
        if isinstance(again, Lobby) and reply.channel_id != channel_id:
            link = match_title(again, press.user_id, await self.courier.link(again))
            await reply.tell(tr("Rematch offered. It is waiting to start here: {link}", link=link))
            if reply.guild_id is None and again.terms.invited_id:  # nobody is watching the channel
                (await self.courier.delivery(again)).offer_by_dm()
        elif isinstance(again, Match) and again.source is Source.PRACTICE:
            self.courier.send_hand(reply, again)

    async def _require_room(self, reply: Reply, guild_id: int | None, channel_id: int) -> None:
        """A rematch opens where the match did, even when it is asked for from a DM."""
        if guild_id is None or reply.channel_id == channel_id:
            await require_playable(self.host, reply)
            return
        guild = self.client.get_guild(guild_id)
        channel = guild and await _channel(guild, channel_id)
        if guild is None or not permissions.usable_channel(guild, channel):
            raise Refusal("I can no longer post where this was played. Start anew in a channel.")
        require_allowed(await self.host.servers.settings(guild_id), guild, channel)


async def _say_left(press: Press) -> None:
    title = match_title(press.subject, press.user_id)
    await press.reply.update(plain(tr("{match}: you have left this match.", match=title)))


async def _channel(guild: discord.Guild, channel_id: int) -> object:
    """An archived thread is not in the cache, but a message reopens it."""
    try:
        return guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except discord.HTTPException as error:
        if is_transient(error):
            raise
        return None
