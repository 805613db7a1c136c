"""Reviewing a finished match, and trying other moves in it."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cogs.app.base import UNKNOWN_CONTROL, Cog, Press, Services, control
from cogs.core import finding
from cogs.core.faults import DISCORD_FAULTS
from cogs.core.reply import Reply
from cogs.jaipur import review_screens as screens
from cogs.jaipur.hand import CONFIRM, PLAY, Draft
from cogs.jaipur.review_screens import Moment
from engine.jaipur import coach
from engine.jaipur.match import JAIPUR
from engine.jaipur.moves import Move
from engine.jaipur.review import Judgement, Review
from host import Match, Refusal
from render.language import phrase

MOVE_SECONDS = 0.04
"""The thought that each move gets, however busy the bot is, since the result is kept."""
MOST_SECONDS = 8
MOVES_A_JOB = 10
PROGRESS_SECONDS = 2

_NO_MOVES = phrase("No move was made in that match, so there is nothing to review.")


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
        match = _finished(press)
        review = await self._findings(match)
        await press.reply.update(screens.overview(self.host.snapshot(match), review))

    @control("jaipur.moment")
    async def press_costly_move(self, press: Press) -> None:
        await press.reply.update(screens.position(await self._moment(press)))

    @control("jaipur.retry")
    async def press_try(self, press: Press) -> None:
        moment = await self._moment(press)
        action, _, argument = press.control.argument.partition(" ")
        draft = Draft.after(action, argument, press.values)
        if action in (PLAY, CONFIRM):
            chance = await self._chance(moment, draft.move)
            await press.reply.update(screens.retried(moment, draft.move, chance))
        else:
            await press.reply.update(screens.choosing(moment, draft))

    async def review(self, reply: Reply, match: Match) -> None:
        if not match.turn:
            raise Refusal(_NO_MOVES)
        seen = self.host.snapshot(match)
        if await self.host.reviews.stored(match.id):
            await reply.send(screens.overview(seen, await self._findings(match)))
            return
        handle = await reply.send(screens.progress(match.name, shown := 0, match.turn))
        work = asyncio.create_task(self._findings(match))
        self.host.tasks.track(work)
        while not (await asyncio.wait([work], timeout=PROGRESS_SECONDS))[0]:
            if (done := self._judged.get(match.id, 0)) > shown:
                with suppress(*DISCORD_FAULTS):
                    await handle.edit(screens.progress(match.name, shown := done, match.turn))
        await reply.edit(handle, screens.overview(seen, work.result()))

    async def _findings(self, match: Match) -> Review:
        """The match's review, worked out first if it must be."""
        found = await self.host.reviews.stored(match.id) or await self.host.reviews.work_out(
            match.id, partial(self._judge, match)
        )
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
        finally:
            self._judged.pop(match.id, None)
        return await asyncio.to_thread(Review(tuple(judged)).to_json)

    async def _moment(self, press: Press) -> Moment:
        match, number = _finished(press), press.control.turn
        if number >= match.turn:
            raise Refusal(UNKNOWN_CONTROL)
        review = await self._findings(match)
        then = await asyncio.to_thread(coach.position_before, match.opening, match.position, number)
        own, public = then.state.view(review.judgements[number].seat), then.state.view(None)
        seen = replace(self.host.snapshot(match), text_board=press.reply.preferences.text_board)
        return Moment(seen, review, number, own, public)

    async def _chance(self, moment: Moment, tried: Move) -> float:
        """On the review's own scale, so that the figures on one screen can be compared."""
        move, view = moment.move, moment.view.round
        if tried in (move.best, move.played):
            return move.best_chance if tried == move.best else move.chance
        if tried not in view.legal_moves():
            raise Refusal(UNKNOWN_CONTROL)
        job = partial(coach.advise, view, tried, _move_seconds(moment.match.turn))
        chances = dict(await self.host.thinker.run(job))
        behind = chances.get(move.best, max(chances.values())) - chances[tried]
        return min(max(move.best_chance - behind, 0), move.best_chance)


def _finished(press: Press) -> Match:
    match = finding.require_finished(press.reply, press.match_of(JAIPUR))
    if not match.turn:
        raise Refusal(_NO_MOVES)
    return match


def _move_seconds(moves: int) -> float:
    return min(MOVE_SECONDS, MOST_SECONDS / moves)
