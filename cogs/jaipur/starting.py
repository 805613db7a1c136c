"""Getting a game: a challenge, by command or from a member's menu, or a practice match."""

import discord
from discord import Interaction, app_commands

from cogs.app.base import Press, control
from cogs.core.reply import Reply
from cogs.jaipur.base import JaipurBase
from cogs.matchmaking import MatchmakingCog
from engine.game import Options
from engine.jaipur.game import JAIPUR
from host import NeedsServer, Pace, Refusal, Terms
from render.language import phrase, tr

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
            raise NeedsServer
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
        else:
            await self.cog(MatchmakingCog).find(reply, terms)

    @control("jaipur.practice")
    async def press_practice(self, press: Press) -> None:
        await self.practise(press.reply, "easy", once=True)

    async def practise(
        self, reply: Reply, level: str, length: str = "match", *, once: bool = False
    ) -> None:
        address = await self.address(reply)
        # A command that Discord has given up on must open nothing, and only this tells.
        await reply.acknowledge(private=bool(reply.guild_id))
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
