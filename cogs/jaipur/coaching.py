"""Hints in practice."""

from functools import partial

from cogs.app.base import Press, control
from cogs.core.reply import Reply
from cogs.core.screen import panel
from cogs.jaipur.base import JaipurBase
from engine.jaipur import coach
from engine.jaipur.game import JAIPUR
from host import Match, Refusal
from render.jaipur.hints import advice
from render.language import phrase, tr
from render.text import lines

MOVES_SHOWN = 3

_NO_HINTS = phrase(
    "There are no hints against people or in the daily deal. They are for `/jaipur practice`."
)


class CoachingCog(JaipurBase):
    @control("jaipur.hint")
    async def press_hint(self, press: Press) -> None:
        await self._hint(press.reply, press.match_of(JAIPUR))

    async def hint(self, reply: Reply, name: str | None) -> None:
        if not any(match.source.allows.hints for match in await self.mine(reply.user.id)):
            raise Refusal("You have no practice going, so no hints. Try `/jaipur practice`.")
        await self._hint(reply, await self.find(reply, name, "jaipur.hint"))

    async def _hint(self, reply: Reply, match: Match) -> None:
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
        await reply.send(panel(lines("### " + tr("Hint for {match}", match=match.name), hint)))
