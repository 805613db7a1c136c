"""Getting a game: a challenge, by command or from a member's menu, or a practice match."""

import discord
from discord import ButtonStyle, Interaction, app_commands

from cogs.app.base import UNKNOWN_CONTROL, Press, control
from cogs.core import finding
from cogs.core.controls import Button, Control
from cogs.core.reply import Reply
from cogs.core.screen import plain
from cogs.core.wording import name_of
from cogs.delivery.state import CHANNEL, OPENING, Outbox
from cogs.jaipur.base import JaipurBase
from engine.game import Options
from engine.jaipur.match import JAIPUR
from host import Pace, Refusal, Status, Summary, Terms
from render.language import tr
from render.text import bold, lines

CHALLENGES_SEARCHED = 100


class StartingCog(JaipurBase):
    async def cog_load(self) -> None:
        async def challenge(interaction: Interaction, opponent: discord.User) -> None:
            reply = Reply.to(interaction)
            await self.router.command(
                interaction, lambda: self.challenge(reply, opponent, None, {})
            )

        menu = app_commands.ContextMenu(
            name="Challenge to Jaipur",
            callback=challenge,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
        )
        self.client.tree.add_command(menu)

    async def challenge(
        self,
        reply: Reply,
        opponent: discord.User | None,
        pace: str | None,
        options: Options,
        *,
        rated: bool = True,
    ) -> None:
        if reply.guild_id is None:
            raise Refusal("Challenges are made in a server. Here you can `/jaipur practice`.")
        if opponent and opponent.bot:
            raise Refusal("Bots don't take challenges. For the computer, use `/jaipur practice`.")
        terms = Terms(
            game=JAIPUR,
            options=options,
            pace=await self.pace(reply, pace),
            guild_id=reply.guild_id,
            rated=rated,
            invited_id=opponent.id if opponent else None,
        )
        if not opponent and (waiting := await self._waiting(reply, terms)):
            await self._offer(reply, waiting)
        else:
            await self.open_lobby(reply, terms)

    @control("jaipur.challenge")
    async def press_open_my_own(self, press: Press) -> None:
        """On the terms of the challenge that was offered instead."""
        reply, terms = press.reply, press.subject.terms
        if terms.invited_id or (terms.game.name, terms.guild_id) != (JAIPUR.name, reply.guild_id):
            raise Refusal(UNKNOWN_CONTROL)
        address = await self.address(reply)
        lobby = await self.host.lobbies.open(reply.user, terms, address, once=True)
        await self.courier.posted(lobby)
        link = await self.courier.link(lobby)
        await reply.update(plain(tr("Your challenge is open: {link}", link=link)))

    @control("jaipur.practice")
    async def press_practice(self, press: Press) -> None:
        await self.practise(press.reply, "easy", once=True)

    async def practise(
        self, reply: Reply, level: str, length: str = "match", *, once: bool = False
    ) -> None:
        address = await self.address(reply)
        # A command that Discord has given up on must open nothing, and only this tells.
        await reply.acknowledge(private=False)
        if reply.timed_out:
            return
        terms = Terms(
            game=JAIPUR,
            options={"length": length},
            pace=Pace.UNTIMED,
            guild_id=reply.guild_id,
            computers=1,
            level=level,
        )
        match = await self.host.lobbies.practise(reply.user, terms, address, once=once)
        if address.public and not reply.pressed:  # so that the hand comes last, under the table
            self.courier.answer(reply, match, Outbox(CHANNEL), OPENING)
        await self.courier.posted(match)
        self.courier.send_hand(reply, match)

    async def _waiting(self, reply: Reply, terms: Terms) -> Summary | None:
        """The challenge on these terms that has waited longest."""
        lobbies = await finding.on_show(self.host, reply, Status.LOBBY, CHALLENGES_SEARCHED)
        return next((lobby for lobby in reversed(lobbies) if lobby.terms == terms), None)

    async def _offer(self, reply: Reply, lobby: Summary) -> None:
        text = tr(
            "{player} is already waiting for a match on the same terms: {link}",
            player=bold(name_of(lobby.seats[0])),
            link=await self.courier.link(lobby),
        )
        buttons = [
            Button(tr("Accept"), Control.on(lobby, "join"), ButtonStyle.success),
            Button(tr("Open my own"), Control.on(lobby, "jaipur.challenge")),
        ]
        await reply.send(
            plain(lines(text, f"-# {' · '.join(self.presenter.terms(lobby))}"), buttons)
        )
