"""**Check this channel**: each route tried through a real interaction, with a line for each.

It takes two taps, because only a tap under pictures can be answered by keeping them.
"""

import logging
from collections.abc import Awaitable
from functools import partial, reduce

import discord
from discord import ButtonStyle

from cogs.app.base import Cog, Press, control
from cogs.app.places import require_allowed
from cogs.check import routes
from cogs.core import permissions
from cogs.core.controls import Button, Control
from cogs.core.faults import DISCORD_FAULTS
from cogs.core.reply import Handle, Reply
from cogs.core.screen import Held, Part, Screen, held_by, panel
from cogs.moderation import managed
from host import Refusal
from render.language import explained, phrase, tr
from render.text import lines

log = logging.getLogger(__name__)

NO_MATCHES = phrase("Matches cannot start here")
ADD_THE_CHANNEL = phrase("Add this channel in `/server`, or use another.")
PRIVATE = phrase("A private answer")
TOKEN = phrase("A move's edit")
DM = phrase("A DM to you")
CHANNEL = phrase("A post in this channel")
TAP = phrase("A tap answered at once")


class CheckCog(Cog):
    @control("server.check")
    async def check(self, press: Press) -> None:
        managed(reply := press.reply)
        answer = _PrivateAnswer(reply)
        found = [
            await self._allowed(reply),
            await _line(PRIVATE, answer.send_and_edit()),
            await _line(TOKEN, answer.move()),
            await _line(DM, _post_and_edit(reply.interaction.user)),
            await _line(CHANNEL, self._channel(reply)),
        ]
        await answer.report(reduce(_extended, found, f"### {tr('Check this channel')}"))

    @control("server.check-tap")
    async def finish(self, press: Press) -> None:
        managed(reply := press.reply)
        assert reply.pressed
        texts = (c.content for c in reply.pressed.components if isinstance(c, discord.TextDisplay))
        found = ["", *texts][-1]  # the lines so far are kept nowhere else
        held, screen = held_by(reply.pressed), _report(found)
        if any(picture.stem not in held for picture in screen.pictures):
            raise Refusal("This check is out of date. Start it again from `/server`.")
        await reply.update(panel(_extended(found, await _line(TAP, _tap(reply, screen, held)))))

    async def _allowed(self, reply: Reply) -> str | None:
        settings = await self.host.servers.settings(reply.guild_id)
        try:
            require_allowed(settings, reply.interaction.guild, reply.interaction.channel)
        except Refusal:
            return _verdict(NO_MATCHES, Refusal(ADD_THE_CHANNEL))
        return None

    async def _channel(self, reply: Reply) -> None:
        await permissions.require(reply.interaction)
        await _post_and_edit(self.client.get_partial_messageable(reply.channel_id))


class _PrivateAnswer:
    """The message that is tried first, and then holds the report."""

    def __init__(self, reply: Reply) -> None:
        self._reply = reply
        self._handle: Handle | None = None
        self._held: Held = {}

    async def send_and_edit(self) -> None:
        self._handle = await self._reply.send_exactly(routes.sample(0), private=True)
        screen = routes.sample(1)
        message = await self._handle.edit(**await screen.to_edit())
        self._held = routes.require_pictures(message, screen)

    async def move(self) -> None:
        await routes.move(self._with_pictures().edit, self._held, routes.sample(2))

    async def report(self, found: str) -> None:
        """With the button for the last line, if pictures can be shown above it."""
        finish = Button(tr("Finish the check"), Control("server.check-tap"), ButtonStyle.primary)
        try:
            with routes.advising():
                screen = _report(found, [finish])
                await self._with_pictures().edit(**await screen.to_edit())
        except Refusal as refusal:
            screen = panel(_extended(found, _verdict(TAP, refusal)))
            if self._handle:
                await self._reply.edit(self._handle, screen)
            else:
                await self._reply.send(screen)

    def _with_pictures(self) -> Handle:
        if not (self._handle and self._held):
            raise Refusal("Not tried, since it needs a private answer with pictures.")
        return self._handle


def _report(*parts: Part) -> Screen:
    """Under the sample's smaller picture alone, so that all of it fits a phone."""
    return panel(routes.sample(0).pictures[-1], *parts)


def _extended(report: str, verdict: str | None) -> str:
    """One cause often fails several routes, and its advice is given once."""
    rows, (route, _, advice) = report.splitlines(), (verdict or "").partition("\n")
    if advice in rows:
        first = rows[rows.index(advice) - 1].removeprefix("❌ ")
        advice = "-# " + tr("Same cause: {route}", route=first)
    return lines(report, route, advice)


async def _tap(reply: Reply, screen: Screen, held: Held) -> None:
    response = reply.interaction.response
    update = partial(response.edit_message, **await screen.to_edit(held))
    with routes.keeping():
        done = None if response.is_done() else await reply.respond(update)
        if done and isinstance(done.resource, discord.Message):
            routes.require_pictures(done.resource, screen)
            return
    raise Refusal("Not tried, since the bot was too busy to answer at once. Run the check again.")


async def _post_and_edit(channel: discord.abc.Messageable) -> None:
    message = await channel.send(**await (first := routes.sample(0)).to_send(), silent=True)
    try:
        await routes.move(message.edit, routes.require_pictures(message, first), routes.sample(1))
    finally:
        await routes.delete([message])


async def _line(route: str, trial: Awaitable[None]) -> str:
    try:
        with routes.advising():
            await trial
    except Refusal as refusal:
        return _verdict(route, refusal)
    except DISCORD_FAULTS:  # whose text may hold an address, and that a token
        return _verdict(route, Refusal("The connection to Discord failed. Run the check again."))
    return _verdict(route, None)


def _verdict(route: str, failure: Refusal | None) -> str:
    """The admin's line, which the log gets in English."""
    if failure is None:
        log.info("Channel check: ok   %s", route)
        return f"✅ {tr(route)}"
    log.warning("Channel check: FAIL %s. %s", route, failure)
    return f"❌ **{tr(route)}**\n-# {explained(failure)}"
