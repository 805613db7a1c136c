"""Hints in practice."""

from collections.abc import Sequence
from functools import partial

from cogs.app.base import Press, control
from cogs.core.reply import Reply
from cogs.core.screen import panel
from cogs.jaipur.base import JaipurBase
from engine.jaipur import coach
from engine.jaipur.game import JAIPUR
from engine.jaipur.moves import Move
from engine.jaipur.reasons import reason
from engine.jaipur.views import RoundView
from host import Match, Refusal, Summary
from render.jaipur import text
from render.jaipur.findings import percent
from render.jaipur.reasons import praise
from render.language import phrase, tr
from render.text import capitalised, lines

MOVES_SHOWN = 3
DECIDED = 0.02
"""A round in which one side has less than this chance is all but over."""
ALIKE = 0.01

_NO_PRACTICE = phrase("Hints are for practice, and you have none going. Try `/jaipur practice`.")
_NOT_AGAINST_PEOPLE = phrase(
    "There are no hints in a match between people. Try `/jaipur practice`, or `/jaipur review` "
    "afterwards."
)
_NOT_IN_THE_DAILY_DEAL = phrase(
    "There are no hints in the daily deal, which is the same for everyone. Try `/jaipur practice`."
)


class CoachingCog(JaipurBase):
    @control("jaipur.hint")
    async def press_hint(self, press: Press) -> None:
        await self._hint(press.reply, press.match_of(JAIPUR))

    async def hint(self, reply: Reply, name: str | None) -> None:
        mine = await self.mine(reply.user.id)
        if not any(match.source.allows.hints for match in mine):
            raise _no_hints(mine[0]) if mine else Refusal(_NO_PRACTICE)
        await self._hint(reply, await self.find(reply, name, "jaipur.hint"))

    async def _hint(self, reply: Reply, match: Match) -> None:
        seat = match.seat_for(reply.user.id)
        if not match.source.allows.hints:
            raise _no_hints(match)
        if not match.running:
            raise Refusal("The match is over.")
        if seat not in match.awaited:
            raise Refusal("It is not your turn, so there is nothing to hint at.")
        await reply.acknowledge()
        view = match.view(seat).round
        thought = partial(coach.advise, view, None)
        best = (await self.host.thinker.think(thought, match.game.think_seconds))[:MOVES_SHOWN]
        hint = advice(view, best, emoji=not reply.preferences.text_board)
        await reply.send(panel(lines("### 💡 " + tr("Hint for {match}", match=match.name), hint)))


def advice(view: RoundView, best: Sequence[tuple[Move, float]], *, emoji: bool) -> str:
    first, *others = (
        f"{number}. **{percent(chance)}** {capitalised(text.order(move, emoji=emoji))}"
        for number, (move, chance) in enumerate(best, 1)
    )
    why = next(filter(None, (reason(view, best[0], other) for other in best[1:])), None)
    return lines(
        comment([chance for _, chance in best]),
        f"{first}. *{praise(why)}*" if why else first,
        *others,
        "-# " + tr("Your chance of winning this round, judged only on what you can see."),
    )


def comment(chances: Sequence[float]) -> str | None:
    """What to make of figures that do not tell the moves apart."""
    if max(chances) < DECIDED:
        return tr("This round is all but lost, whatever you play. These keep what hope there is.")
    if min(chances) > 1 - DECIDED:
        return tr("This round is all but won. The first of these is the surest.")
    if len(chances) > 1 and max(chances) - min(chances) < ALIKE:
        return tr("There is little to choose between these.")
    return None


def _no_hints(match: Match | Summary) -> Refusal:
    return Refusal(_NOT_AGAINST_PEOPLE if match.source.allows.standings else _NOT_IN_THE_DAILY_DEAL)
