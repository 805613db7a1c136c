"""Practice: a match against the computer, with hints."""

from functools import partial

from cogs.app.base import Cog, Press, control
from cogs.app.places import new_address, playable_channel
from cogs.core.reply import Reply
from cogs.core.screen import panel
from cogs.core.wording import match_label
from engine.jaipur import coach
from engine.jaipur.game import JAIPUR
from host import Match, Pace, Refusal, Terms
from render.jaipur.findings import advice
from render.language import phrase, tr
from render.text import lines

LEVELS = (phrase("easy"), phrase("normal"), phrase("hard"))
MOVES_SHOWN = 3

_NO_HINTS = phrase(
    "There are no hints against people or in the daily deal. They are for `/jaipur practice`."
)


class PracticeCog(Cog):
    @control("jaipur.practice")
    async def press_practice(self, press: Press) -> None:
        await self.practise(press.reply, "easy", once=True)

    async def practise(
        self, reply: Reply, level: str, length: str = "match", *, once: bool = False
    ) -> None:
        channel_id = await playable_channel(self.host, reply)
        address = await new_address(self.host, reply, reply.guild_id, channel_id)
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

    @control("jaipur.hint")
    async def press_hint(self, press: Press) -> None:
        await self.hint(press.reply, press.match_of(JAIPUR))

    async def hint(self, reply: Reply, match: Match) -> None:
        seat = match.seat_for(reply.user.id)
        if not match.source.allows.hints:
            raise Refusal(_NO_HINTS)
        if not match.running:
            raise Refusal("The match is over.")
        if seat not in match.awaited:
            raise Refusal("It is not your turn, so there is nothing to hint at.")
        await reply.acknowledge()
        view = match.view(seat).round
        thought = partial(coach.advise, view, None)
        best = (await self.host.thinker.think(thought, match.game.think_seconds))[:MOVES_SHOWN]
        hint = advice(view, best, emoji=not reply.preferences.text_board)
        title = tr("Hint for {match}", match=match_label(match, reply.user.id))
        await reply.send(panel(lines(f"### {title}", hint)))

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
