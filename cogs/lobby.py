"""The controls that every game shares: joining, starting, leaving, the clock and rematches."""

from contextlib import suppress
from secrets import token_hex

import discord
from discord import ButtonStyle

from cogs.app.base import UNKNOWN_CONTROL, Cog, Press, control, number
from cogs.app.game import FOR_NOTHING, new_address, require_allowed, require_playable
from cogs.core import permissions
from cogs.core.controls import Button, Control, yes_or_no
from cogs.core.faults import DISCORD_FAULTS, is_transient
from cogs.core.reply import Reply
from cogs.core.screen import Screen, plain
from cogs.core.wording import name_of
from host import Lobby, Match, Refusal, Source, Status
from render.language import speaking, tr
from render.text import bold, countdown


class LobbyCog(Cog):
    @control("join")
    async def join(self, press: Press) -> None:
        reply = press.reply
        joined = await self.host.lobbies.join(press.subject.id, reply.user)
        if reply.guild_id is None or press.private:  # an offer that nothing else redraws
            await self.courier.posted(joined)
            link = await self.courier.link(joined)
            text = tr("You are in **{match}**: {link}", match=joined.name, link=link)
            await reply.update(plain(text))

    @control("start")
    async def start(self, press: Press) -> None:
        await self.host.lobbies.start(press.subject.id, press.user_id)

    @control("leave")
    async def leave(self, press: Press) -> None:
        await self.leave_lobby(press.reply, press.subject)

    async def leave_lobby(self, reply: Reply, it: Lobby | Match) -> bool:
        """Give up a seat. An opener with company is asked first, and then this gives False."""
        if it.status is Status.LOBBY and it.seat_of(reply.user.id) == 0 and len(it.seats) > 1:
            question = tr(
                "You opened **{match}**, so leaving calls it off for everyone.", match=it.name
            )
            buttons = yes_or_no(tr("Call it off"), Control.on(it, "call-off"), tr("Stay"))
            await reply.send(plain(question, buttons))
            return False
        await self.host.lobbies.leave(it.id, reply.user.id)
        return True

    @control("call-off")
    async def call_off(self, press: Press) -> None:
        await self.withdraw(press)
        await press.reply.update(plain(tr("You have left **{match}**.", match=press.subject.name)))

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
        match = await self.host.resign(press.match.id, press.user_id)
        await press.reply.update(plain(tr("You have left **{match}**.", match=match.name)))

    @control("dismiss")
    async def dismiss(self, press: Press) -> None:
        await press.reply.dismiss()

    @control("rematch")
    async def rematch(self, press: Press) -> None:
        reply, match = press.reply, press.match
        match.seat_for(press.user_id)
        if not match.source.allows.rematch:  # which has no such button
            raise Refusal(UNKNOWN_CONTROL)
        channel_id = (await self.courier.address(match)).origin_id
        await self._require_room(reply, match.guild_id, channel_id)
        address = await new_address(self.host, reply, match.guild_id, channel_id)
        again = await self.host.lobbies.rematch(match, reply.user, address)
        await self.courier.posted(again)
        if isinstance(again, Lobby):
            if reply.channel_id != channel_id:
                link = f"[{again.name}]({await self.courier.link(again)})"
                await reply.tell(
                    tr("Rematch offered. It is waiting to start here: {link}", link=link)
                )
                if reply.guild_id is None and len(again.seats) == 1:
                    await self._offer_by_dm(match, again, link)
        elif reply.guild_id and again.source is Source.PRACTICE:
            self.courier.send_hand(reply, again)

    async def _offer_by_dm(self, match: Match, again: Lobby, link: str) -> None:
        """A match that was played in DMs has nobody watching its channel."""
        if again.terms.invited_id and not (await self.courier.address(again)).pings:
            return
        for seat in match.seats:
            user_id = seat.reachable_id
            if user_id is None or again.seat_of(user_id) is not None:
                continue
            wants = await self.host.players.preferences(user_id)
            if wants.dms and wants.nudges:
                with speaking(wants.reads):
                    offer = _rematch_offer(match, again, link)
                with suppress(*DISCORD_FAULTS):  # the channel has the offer all the same
                    await self.courier.transport.tell(user_id, offer, token_hex(12))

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


def _rematch_offer(match: Match, again: Lobby, link: str) -> Screen:
    text = tr(
        "{player} offers a rematch of **{match}**: {link}",
        player=bold(name_of(again.seats[0])),
        match=match.name,
        link=link,
    )
    return plain(text, [Button(tr("Accept"), Control.on(again, "join"), ButtonStyle.success)])


async def _channel(guild: discord.Guild, channel_id: int) -> object:
    """An archived thread is not in the cache, but a message reopens it."""
    try:
        return guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except discord.HTTPException as error:
        if is_transient(error):
            raise
        return None
