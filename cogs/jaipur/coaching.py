"""Hints in practice."""

from collections.abc import Sequence
from functools import partial

from cogs.app.base import Press, control
from cogs.core import finding
from cogs.core.reply import Reply
from cogs.core.screen import panel
from cogs.jaipur.base import JaipurBase
from engine.jaipur import coach
from engine.jaipur.match import JAIPUR
from host import Match, Refusal
from render.jaipur import text
from render.jaipur.findings import percent
from render.language import phrase, tr
from render.text import capitalised, lines

MOVES_SHOWN = 3
DECIDED = 0.02
"""A round in which one side has less than this chance is all but over."""
ALIKE = 0.01

_ONLY_IN_PRACTICE = phrase(
    "There are no hints in a match between people or in the daily deal. Try `/jaipur practice`, "
    "or `/jaipur review` afterwards."
)


class CoachingCog(JaipurBase):
    @control("jaipur.hint")
    async def press_hint(self, press: Press) -> None:
        await self._hint(press.reply, press.match_of(JAIPUR))

    async def hint(self, reply: Reply, name: str | None) -> None:
        """Only a practice can be meant, unless the player names some other match of theirs."""
        among = [
            match for match in await self.mine(reply.user.id) if match.source.allows.hints or name
        ]
        if len(among) != 1 or name:
            among = [await finding.pick(self.host, reply, among, name, _ONLY_IN_PRACTICE)]
        await self._hint(reply, await self.attend(reply, among[0]))

    async def _hint(self, reply: Reply, match: Match) -> None:
        seat = match.seat_for(reply.user.id)
        if not match.source.allows.hints:
            raise Refusal(_ONLY_IN_PRACTICE)
        if seat not in match.awaited:
            raise Refusal("It is not your turn, so there is nothing to hint at.")
        await reply.acknowledge()
        thought = partial(coach.advise, match.view(seat).round, None)
        best = (await self.host.thinker.think(thought, match.game.think_seconds))[:MOVES_SHOWN]
        hint = lines(
            "### 💡 " + tr("Hint for {match}", match=match.name),
            comment([chance for _, chance in best]),
            *(
                f"{number}. **{percent(chance)}** {capitalised(text.order(move))}"
                for number, (move, chance) in enumerate(best, 1)
            ),
            "-# " + tr("Your chance of winning this round, judged only on what you can see."),
        )
        await reply.send(panel(hint))


def comment(chances: Sequence[float]) -> str | None:
    """What to make of figures that do not tell the moves apart."""
    if max(chances) < DECIDED:
        return tr("This round is all but lost, whatever you play. These keep what hope there is.")
    if min(chances) > 1 - DECIDED:
        return tr("This round is all but won. The first of these is the surest.")
    if len(chances) > 1 and max(chances) - min(chances) < ALIKE:
        return tr("There is little to choose between these.")
    return None
