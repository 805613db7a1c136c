"""Reviewing a finished match, and trying other moves in it."""

import asyncio
from dataclasses import replace
from functools import partial

from cogs.app.base import Cog, Press, control, number
from cogs.core import watching
from cogs.core.reply import Reply
from cogs.core.screen import Screen, panel
from cogs.jaipur import review_screens as screens
from cogs.jaipur import trying
from cogs.jaipur.hand import Draft
from cogs.jaipur.presenter import as_staked
from cogs.jaipur.review_screens import Moment
from engine.jaipur import coach
from engine.jaipur.game import JAIPUR
from engine.jaipur.review import Judgement, Review
from host import Match, Refusal, UnknownControl
from render.language import tr

MOVE_SECONDS = 0.04
"""The thought that each move gets, however busy the bot is, since the result is kept."""
MOST_SECONDS = 8
MOVES_A_JOB = 10


class ReviewCog(Cog):
    @control("jaipur.review")
    async def press_review(self, press: Press) -> None:
        await self.review(press.reply, _finished(press))

    @control("jaipur.overview")
    async def press_back(self, press: Press) -> None:
        await press.reply.update(await self._overview(press.reply, _finished(press)))

    @control("jaipur.moment")
    async def press_costly_move(self, press: Press) -> None:
        await press.reply.update(screens.opened(await self._moment(press, number(press.choice))))

    @control("jaipur.best")
    async def press_show_best(self, press: Press) -> None:
        await press.reply.update(screens.answered(await self._moment(press, press.control.turn)))

    @control("jaipur.retry")
    async def press_try(self, press: Press) -> None:
        moment = await self._moment(press, press.control.turn)
        chosen = trying.chosen(press, moment.view)
        if isinstance(chosen, Draft):
            await press.reply.update(screens.choosing(moment, chosen))
        else:
            seconds = _move_seconds(len(moment.review.judgements))
            job = partial(coach.chance_instead, moment.view, moment.move, chosen, seconds)
            chance = await self.host.thinker.run(job)
            await press.reply.update(screens.retried(moment, chosen, chance))

    async def review(self, reply: Reply, match: Match) -> None:
        if await self.host.reviews.stored(_reviewable(match).id):
            await reply.send(await self._overview(reply, match))
        else:
            handle = await reply.send(panel(tr("Reviewing **{match}**…", match=match.name)))
            await reply.edit(handle, await self._overview(reply, match))

    async def _overview(self, reply: Reply, match: Match) -> Screen:
        return screens.overview(self.snapshot_for(reply, match), await self._findings(match))

    async def _findings(self, match: Match) -> Review:
        """The match's review, worked out first if it must be."""
        reviews, judge = self.host.reviews, partial(self._judge, match)
        found = await reviews.stored(match.id) or await reviews.work_out(match.id, judge)
        return await asyncio.to_thread(Review.from_json, found)

    async def _judge(self, match: Match) -> str:
        """In short jobs, so that computers get to move in between."""
        made, run = await _decisions(match), self.host.thinker.run
        judged: list[Judgement] = []
        for start in range(0, len(made), MOVES_A_JOB):
            batch = made[start : start + MOVES_A_JOB]
            judged += await run(partial(coach.judge, batch, _move_seconds(len(made))))
        review = Review(tuple(judged))
        for seat in (0, 1):
            review = await run(partial(coach.confirm, made, review, seat, MOVE_SECONDS))
        return await asyncio.to_thread(review.to_json)

    async def _moment(self, press: Press, place: int) -> Moment:
        match = _finished(press)
        if place >= match.turn:
            raise UnknownControl
        review, then = await self._findings(match), (await _decisions(match))[place].before
        own, public = then.view(review.judgements[place].seat), then.view(None)
        seen = replace(self.snapshot_for(press.reply, match), view=own, public=public)
        return Moment(as_staked(seen), review, place)


async def _decisions(match: Match) -> list[coach.Decision]:
    return await asyncio.to_thread(coach.decisions, match.opening, match.position)


def _finished(press: Press) -> Match:
    return _reviewable(watching.require_finished(press.match_of(JAIPUR)))


def _reviewable(match: Match) -> Match:
    if match.turn < len(match.seats):
        raise Refusal("That match ended before both had moved, so there is nothing to review.")
    return match


def _move_seconds(moves: int) -> float:
    return min(MOVE_SECONDS, MOST_SECONDS / moves)
