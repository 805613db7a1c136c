"""Showing people the way: `/help`, the welcome, the rules, and what to do after a dead end."""

import re
from dataclasses import replace

import discord

from cogs.app.base import Cog, Press, command, control, listener
from cogs.core import permissions
from cogs.core.controls import Button, Control
from cogs.core.paging import pages_of
from cogs.core.presenter import ways_in
from cogs.core.reply import Reply
from cogs.core.screen import Screen, panel
from cogs.core.wording import refusal_text
from host import Match, UnknownControl
from render.language import phrase, speaking, tr
from render.text import lines, listed

_COMMAND = re.compile(r"`/((\w+)(?: \w+)?)`")
_TOPICS = {
    "playing": (
        phrase("Your matches"),
        phrase(
            "- `/matches` shows whose move it is in each of yours, and who wants a game.\n"
            "- `/leaderboard` and `/profile` show who is ahead.\n"
            "- `/replay` looks back at a match.\n"
            "- `/preferences` has your language, DMs and nudges.\n"
            "- `/privacy` exports or deletes your data."
        ),
    ),
    "organising": (
        phrase("For organisers"),
        phrase(
            "- `/server` posts a noticeboard, and sets where and how matches are played.\n"
            "- `/tournament create` holds a tournament, which then runs by itself.\n"
            "- `/tournament manage` puts a result right."
        ),
    ),
}


class HelpCog(Cog):
    async def cog_load(self) -> None:
        self.router.on_unknown_control = self._answer_unknown_control
        self.router.on_needs_server = self._point_to_a_server

    @command(name="help", description=phrase("What this bot does, and how to start"))
    async def help_(self, reply: Reply) -> None:
        await reply.send(self._front())

    @listener
    async def on_guild_join(self, guild: discord.Guild) -> None:
        channel = guild.system_channel
        if channel is None or not permissions.usable_channel(guild, channel):
            return
        settings = await self.host.servers.settings(guild.id)
        with speaking(settings.language or str(guild.preferred_locale)):
            screen = self._front()
        await self.courier.transport.post(channel.id, screen, f"hi{guild.id}")

    @control("help")
    async def press_topic(self, press: Press) -> None:
        if presenter := self.presenters.get(press.choice):
            screen = panel(*presenter.introduction())
        else:
            title, text = press.one_of(_TOPICS)
            screen = panel(f"## {tr(title)}\n{tr(text)}")
        await press.reply.send(self._with_mentions(screen))

    @control("rules")
    async def rules(self, press: Press) -> None:
        await press.reply.send(press.one_of(self.presenters).rules())

    @control("rules.page")
    async def turn_page(self, press: Press) -> None:
        await press.reply.update(press.one_of(self.presenters).rules(press.control.turn))

    def _front(self) -> Screen:
        titles = {name: presenter.title for name, presenter in self.presenters.items()}
        about = tr(
            "Play {games} here, with friends or the computer: in one sitting, or a move whenever "
            "you have a moment.",
            games=listed([f"**{title}**" for title in titles.values()], "or"),
        )
        titles |= {name: tr(title) for name, (title, _) in _TOPICS.items()}
        topics = [Button(title, Control("help", name)) for name, title in titles.items()]
        return panel(
            lines("## 🐪 " + tr("Welcome to the bazaar"), about),
            *ways_in(self.presenters),
            "-# " + tr("More about…"),
            *pages_of(topics, 2),  # all that fit across a phone
        )

    def _with_mentions(self, screen: Screen) -> Screen:
        """With each `/command` in its text as a mention that can be tapped."""

        def mention(found: re.Match[str]) -> str:
            id_ = self.command_ids.get(found[2])
            return f"</{found[1]}:{id_}>" if id_ else found[0]

        parts = (_COMMAND.sub(mention, p) if isinstance(p, str) else p for p in screen.parts)
        return replace(screen, parts=tuple(parts))

    async def _point_to_a_server(self, reply: Reply) -> None:
        summaries, me = self.host.summaries, reply.user.id
        played = [*await summaries.playing(me), *await summaries.finished(me, None, None, 25)]
        addresses = await self.host.addresses.of([match.id for match in played if match.guild_id])
        channels = (addresses[id_].origin_id for id_ in sorted(addresses, reverse=True))
        where = tr("Go to any server that I am in, and ask again there.")
        if last := next(filter(self.client.get_channel, channels), None):
            where = tr("You last played in {channel}. Ask again there.", channel=f"<#{last}>")
        text = lines(tr("That needs a server, where other people can see it and join in."), where)
        alone = next(iter(self.presenters.values())).introduction()[1:]
        await reply.send(panel(text, "-# " + tr("Here you can play alone:"), *alone))

    async def _answer_unknown_control(self, press: Press) -> None:
        reply, match, unknown = press.reply, press.found, refusal_text(UnknownControl())
        if not isinstance(match, Match):
            way = tr("`/matches` lists your matches, and `/help` starts afresh.")
            await reply.send(self._with_mentions(panel(f"{unknown} {way}")))
            return
        await self.router.confirm(reply, unknown)
        playing = match.running and match.seat_of(reply.user.id) in match.present
        if playing and self.presenters[match.game.name].has_hands:
            self.courier.send_hand(reply, match)
        else:
            await self.show_table(reply, match)
