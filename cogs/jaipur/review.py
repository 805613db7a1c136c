"""Reviewing a finished match, and trying other moves in it."""

import asyncio
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from discord import ButtonStyle

from cogs.app.base import Cog, Press, control, number
from cogs.core import finding, watching
from cogs.core.controls import Button, Control, Menu, Option
from cogs.core.reply import Reply
from cogs.core.screen import Part, Picture, Screen, panel
from cogs.core.wording import name_of
from cogs.jaipur import trying
from cogs.jaipur.hand import Draft
from cogs.jaipur.presenter import as_staked, board, names_for
from engine.jaipur import coach
from engine.jaipur.game import JAIPUR
from engine.jaipur.review import Judgement, Review
from engine.jaipur.views import MatchView, RoundView
from host import Match, Refusal, Snapshot, UnknownControl
from render.jaipur import findings, text
from render.jaipur.chart import draw_chances
from render.language import tr
from render.text import lines, visible

MOVE_SECONDS = 0.04
"""The thought that each move gets, however busy the bot is, since the result is kept."""
MOST_SECONDS = 8
MOVES_A_JOB = 10
_NAME_IN_A_MENU = 12


@dataclass(frozen=True, slots=True)
class Moment:
    """A reviewed move, and the position that it was made in."""

    match: Snapshot[MatchView]
    """With the mover's view of that position."""
    review: Review
    number: int
    """Its place among the review's judgements, which its controls carry as their turn."""

    @property
    def view(self) -> RoundView:
        return self.match.view.round

    @property
    def move(self) -> Judgement:
        return self.review.judgements[self.number]

    def control(self, action: str, argument: str = "") -> Control:
        return Control(action, argument, self.match.id, self.number)


class ReviewCog(Cog):
    @control("jaipur.review")
    async def press_review(self, press: Press) -> None:
        await self.review(press.reply, _finished(press))

    @control("jaipur.overview")
    async def press_back(self, press: Press) -> None:
        await press.reply.update(await self._overview(press.reply, _finished(press)))

    @control("jaipur.moment")
    async def press_costly_move(self, press: Press) -> None:
        await press.reply.update(_opened(await self._moment(press, number(press.choice))))

    @control("jaipur.best")
    async def press_show_best(self, press: Press) -> None:
        moment = await self._moment(press, press.control.turn)
        best = lines(findings.best(moment.move), findings.played(moment.move))
        await press.reply.update(_compared(moment, best))

    @control("jaipur.retry")
    async def press_try(self, press: Press) -> None:
        finding.note_doubt(self.host, press.reply, JAIPUR.name)
        moment = await self._moment(press, press.control.turn)
        chosen = trying.chosen(press, moment.view)
        if isinstance(chosen, Draft):
            await press.reply.update(_choosing(moment, chosen))
        else:
            seconds = _move_seconds(len(moment.review.judgements))
            job = partial(coach.chance_instead, moment.view, moment.move, chosen, seconds)
            chance = await self.host.thinker.run(job)
            await press.reply.update(_compared(moment, findings.tried(moment.move, chosen, chance)))

    async def review(self, reply: Reply, match: Match) -> None:
        if await self.host.reviews.stored(_reviewable(match).id):
            await reply.send(await self._overview(reply, match))
        else:
            handle = await reply.send(panel(tr("Reviewing **{match}**…", match=match.name)))
            await reply.edit(handle, await self._overview(reply, match))

    async def _overview(self, reply: Reply, match: Match) -> Screen:
        return _summary(self.snapshot_for(reply, match), await self._findings(match))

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


def _summary(match: Snapshot[MatchView], review: Review) -> Screen:
    players, winner = [text.called(name) for name in names_for(match)], match.view.winner
    marks = tuple((move.round_number - 1, move.turn, move.seat) for move in _costly(review))
    cause = None if winner is None or match.departures else findings.cause(review, winner, players)
    note = tr("Luck: the points of winning chance that the cards gave in a round.")
    alt = findings.chart_alt(review, visible(name_of(match.seats[0])))
    chart: Part = Picture("chances", alt, draw_chances, (review.chances, marks))
    if match.text_board:
        chart = f"-# {findings.chart_alt(review, players[0])}"
    forms = (lines(players[seat], findings.form(review, seat)) for seat in (0, 1))
    return panel(
        lines("-# " + tr("Review of {match}", match=match.name), cause),
        chart,
        lines(*forms, f"-# {note}"),
        [_costly_menu(match, review)],
        framed=False,
    )


def _opened(moment: Moment) -> Screen:
    """What was played, and what is wrong with it."""
    note = tr("The chance of winning the round, on what the player could know.")
    slip = findings.slip(moment.move, moment.view)
    return _shown(moment, slip, f"-# {note}", _onward(moment, tr("Do better")))


def _choosing(moment: Moment, draft: Draft) -> Screen:
    """The position with a hand's own controls, each of which now only asks for an opinion."""
    retry, worded = moment.control("jaipur.retry"), moment.match.text_board
    others = [Button(tr("Show the best"), moment.control("jaipur.best")), _back(moment)]
    prompt = "**" + tr("Find a better move") + "**"
    controls = trying.controls(moment.view, retry, draft, prompt, worded=worded)
    return _shown(moment, *controls, others if draft == Draft() else [])


def _compared(moment: Moment, moves: str) -> Screen:
    return _shown(moment, moves, _onward(moment, tr("Try again")))


def _costly(review: Review) -> list[Judgement]:
    """In the order of their marks on the chart."""
    return review.mistakes(0) + review.mistakes(1)


def _costly_menu(match: Snapshot[MatchView], review: Review) -> Menu:
    options = [
        Option(
            f"{mark} · {findings.where(move)} · {findings.fall(move)}",
            str(review.judgements.index(move)),
            description=f"{visible(name_of(match.seats[move.seat]), _NAME_IN_A_MENU)} · "
            + text.order(move.played, emoji=False),
        )
        for mark, move in enumerate(_costly(review), 1)
    ]
    prompt = tr("Open a costly move…") if options else tr("No costly move.")
    return Menu(prompt, Control("jaipur.moment", "", match.id), options)


def _shown(moment: Moment, *below: Part) -> Screen:
    move, match, players = moment.move, moment.match, names_for(moment.match)
    return panel(
        f"-# {findings.where(move)} · {text.called(players[move.seat])}",
        *board(match.view, match.public, players, [move.seat], as_text=match.text_board),
        *below,
        framed=False,
    )


def _onward(moment: Moment, label: str) -> list[Button]:
    """The button with this label leads to the move's controls."""
    numbers = [moment.review.judgements.index(move) for move in _costly(moment.review)]
    later = (number for before, number in pairwise(numbers) if before == moment.number)
    return [
        Button(label, moment.control("jaipur.retry"), ButtonStyle.primary),
        *(Button(tr("Next"), moment.control("jaipur.moment", str(each))) for each in later),
        _back(moment),
    ]


def _back(moment: Moment) -> Button:
    return Button(tr("Back"), moment.control("jaipur.overview"))
