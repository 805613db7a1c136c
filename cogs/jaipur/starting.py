"""Getting a game: a challenge, by command or from a member's menu, or a practice match."""

from dataclasses import replace
from itertools import product

import discord
from discord import ButtonStyle, Interaction, app_commands

from cogs.app.base import UNKNOWN_CONTROL, Press, control
from cogs.app.game import role_to_mention
from cogs.core import watching
from cogs.core.controls import Button, Control
from cogs.core.reply import Reply
from cogs.core.screen import plain
from cogs.core.wording import name_of
from cogs.delivery.state import CHANNEL, OPENING, Outbox
from cogs.jaipur.base import JaipurBase
from engine.game import Options
from engine.jaipur.game import JAIPUR
from host import Address, Gathering, Pace, Refusal, Status, Summary, Terms
from render.language import phrase, tr
from render.text import bold, lines

CHALLENGES_SEARCHED = 100
TIMED = (Pace.RELAXED, Pace.LIVE, Pace.SLOW)
LEVELS = (phrase("easy"), phrase("normal"), phrase("hard"))


class StartingCog(JaipurBase):
    async def cog_load(self) -> None:
        async def challenge(interaction: Interaction, opponent: discord.User) -> None:
            await self.router.command(
                interaction, lambda reply: self.challenge(reply, opponent, None, {})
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
        if opponent:
            await self.open_lobby(reply, terms)
        elif waiting := await self._waiting(reply, terms):
            await self._offer(reply, waiting, terms)
        else:
            await self.open_lobby(reply, terms, await self._calling_address(reply))

    @control("jaipur.challenge")
    async def press_open_my_own(self, press: Press) -> None:
        """On the terms that the button holds, or else those of the challenge that was offered."""
        reply, terms = press.reply, press.subject.terms
        if terms.invited_id or (terms.game.name, terms.guild_id) != (JAIPUR.name, reply.guild_id):
            raise Refusal(UNKNOWN_CONTROL)
        terms = _read_terms(press.choice, terms) if press.choice else terms
        address = await self._calling_address(reply)
        lobby = await self.host.lobbies.open(reply.user, terms, address, once=True)
        await self.courier.posted(lobby)
        link = await self._link(lobby)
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

    async def profile_lines(self, guild_id: int, user_id: int) -> list[str]:
        record = await self.host.players.practice_record(user_id, JAIPUR.name)
        return [
            tr(
                "Against the computer ({level}): won **{wins}** of {played}",
                level=tr(level),
                wins=record[level][0],
                played=record[level][1],
            )
            for level in LEVELS
            if level in record
        ]

    async def _link(self, lobby: Gathering) -> str:
        return f"[{lobby.name}]({await self.courier.link(lobby)})"

    async def _calling_address(self, reply: Reply) -> Address:
        """For a challenge to anyone, which mentions the server's role."""
        return replace(await self.address(reply), role_id=await role_to_mention(self.host, reply))

    async def _waiting(self, reply: Reply, terms: Terms) -> Summary | None:
        """The open challenge that has waited longest, on these terms if there is one."""
        lobbies = await watching.on_show(self.host, reply, Status.LOBBY, CHALLENGES_SEARCHED)
        open_ = [m for m in lobbies if m.game.name == JAIPUR.name and not m.terms.invited_id]
        return min(open_, key=lambda lobby: (lobby.terms != terms, lobby.id), default=None)

    async def _offer(self, reply: Reply, lobby: Summary, own: Terms) -> None:
        player, link = bold(name_of(lobby.seats[0])), await self._link(lobby)
        theirs, yours = (
            " · ".join(self.presenter.all_terms(replace(lobby, terms=terms)))
            for terms in (lobby.terms, own)
        )
        if lobby.terms == own:
            waiting = phrase("{player} is already waiting for a match on the same terms: {link}")
            terms = f"-# {theirs}"
        else:
            waiting = phrase("{player} is already waiting for a match, on other terms: {link}")
            terms = lines(f"**{theirs}**", "-# " + tr("You asked for: {terms}", terms=yours))
        buttons = [
            Button(tr("Accept"), Control.on(lobby, "join"), ButtonStyle.success),
            Button(tr("Open my own"), Control.on(lobby, "jaipur.challenge", _written(own))),
        ]
        await reply.send(plain(lines(tr(waiting, player=player, link=link), terms), buttons))


def _written(terms: Terms) -> str:
    return f"{terms.pace} {terms.options['herds']} {terms.options['length']} {terms.rated:d}"


def _read_terms(written: str, like: Terms) -> Terms:
    choices = product(TIMED, JAIPUR.options["herds"], JAIPUR.options["length"], (True, False))
    for pace, herds, length, rated in choices:
        terms = replace(like, pace=pace, options={"herds": herds, "length": length}, rated=rated)
        if _written(terms) == written:
            return terms
    raise Refusal(UNKNOWN_CONTROL)
