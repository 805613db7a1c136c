"""Reviewing a finished match, and trying other moves in it."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cogs.app.base import UNKNOWN_CONTROL, Cog, Press, Services, control, number
from cogs.core import watching
from cogs.core.faults import DISCORD_FAULTS
from cogs.core.reply import Reply
from cogs.core.screen import Screen
from cogs.jaipur import review_screens as screens
from cogs.jaipur import trying
from cogs.jaipur.hand import Draft
from cogs.jaipur.presenter import as_staked
from cogs.jaipur.review_screens import Moment
from engine.jaipur import coach
from engine.jaipur.game import JAIPUR
from engine.jaipur.review import Judgement, Review
from host import Match, Refusal

MOVE_SECONDS = 0.04
"""The thought that each move gets, however busy the bot is, since the result is kept."""
MOST_SECONDS = 8
MOVES_A_JOB = 10
PROGRESS_SECONDS = 2


class ReviewCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._judged: dict[int, int] = {}
        """How many moves are done, of the match that is being worked on."""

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
            return
        handle = await reply.send(screens.progress(match.name, shown := 0, match.turn))
        work = asyncio.create_task(self._overview(reply, match))
        self.host.tasks.track(work)
        while not (await asyncio.wait([work], timeout=PROGRESS_SECONDS))[0]:
            if (done := self._judged.get(match.id, 0)) > shown:
                shown = done
                with suppress(*DISCORD_FAULTS):
                    await reply.edit(handle, screens.progress(match.name, done, match.turn))
        await reply.edit(handle, work.result())

    async def _overview(self, reply: Reply, match: Match) -> Screen:
        return screens.overview(self.snapshot_for(reply, match), await self._findings(match))

    async def _findings(self, match: Match) -> Review:
        """The match's review, worked out first if it must be."""
        reviews, judge = self.host.reviews, partial(self._judge, match)
        found = await reviews.stored(match.id) or await reviews.work_out(match.id, judge)
        return await asyncio.to_thread(Review.from_json, found)

    async def _judge(self, match: Match) -> str:
        judged: list[Judgement] = []
        try:
            while len(judged) < match.turn:
                span = range(len(judged), min(len(judged) + MOVES_A_JOB, match.turn))
                seconds = len(span) * _move_seconds(match.turn)
                job = partial(coach.judge_moves, match.opening, match.position, span, seconds)
                judged += await self.host.thinker.run(job)
                self._judged[match.id] = len(judged)
            review = Review(tuple(judged))
            confirm = partial(coach.confirm_moves, match.opening, match.position)
            for seat in (0, 1):
                review = await self.host.thinker.run(partial(confirm, review, seat, MOVE_SECONDS))
        finally:
            self._judged.pop(match.id, None)
        return await asyncio.to_thread(review.to_json)

    async def _moment(self, press: Press, place: int) -> Moment:
        match = _finished(press)
        if place >= match.turn:
            raise Refusal(UNKNOWN_CONTROL)
        review = await self._findings(match)
        then = await asyncio.to_thread(coach.position_before, match.opening, match.position, place)
        own, public = then.state.view(review.judgements[place].seat), then.state.view(None)
        seen = replace(self.snapshot_for(press.reply, match), view=own, public=public)
        return Moment(as_staked(seen), review, place)


def _finished(press: Press) -> Match:
    return _reviewable(watching.require_finished(press.match_of(JAIPUR)))


def _reviewable(match: Match) -> Match:
    if match.turn < len(match.seats):
        raise Refusal("That match ended before both had moved, so there is nothing to review.")
    return match


def _move_seconds(moves: int) -> float:
    return min(MOVE_SECONDS, MOST_SECONDS / moves)
