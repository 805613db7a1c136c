"""The log: all that has happened in the open this round, a page at a time."""

from bisect import bisect_right
from dataclasses import replace

from cogs.app.base import Cog, Press, control, number
from cogs.core import finding
from cogs.core.controls import Control, Row
from cogs.core.paging import pager
from cogs.core.reply import Reply
from cogs.core.screen import Screen, panel
from cogs.jaipur.presenter import names_for
from engine.jaipur.cards import COPIES, EMOJI, GOODS
from engine.jaipur.match import JAIPUR
from engine.jaipur.views import MatchView, RoundView
from host import Match, Refusal, Snapshot
from render.jaipur import text
from render.language import tr
from render.text import lines

MOVES_A_PAGE = 12  # about what a phone shows
ROUNDS_SHOWN = 3  # there are more only after ties


class LogCog(Cog):
    @control("jaipur.log")
    async def press_log(self, press: Press) -> None:
        await press.reply.send(self.page(press.reply, press.match_of(JAIPUR)))

    @control("jaipur.log-page")
    async def press_page(self, press: Press) -> None:
        last = number(press.choice.partition(" ")[0])
        await press.reply.update(self.page(press.reply, press.match_of(JAIPUR), last))

    def page(self, reply: Reply, match: Match, last: int = 0) -> Screen:
        if not finding.may_watch(reply, match):
            raise Refusal("That match belongs to another server, or is private.")
        seen = self.host.snapshot(match, match.seat_of(reply.user.id))
        return screen(replace(seen, text_board=reply.preferences.text_board), last)


def screen(match: Snapshot[MatchView], last: int = 0) -> Screen:
    """The page that ends with move number `last`, or by default with the latest."""
    view, who, emoji = match.view, names_for(match), not match.text_board
    turns = list(enumerate(view.round.history, 1))
    last = min(max(last or len(turns), MOVES_A_PAGE), len(turns))
    movers = text.EMBLEMS if emoji else who  # with names, every line would wrap on a phone
    moves = [
        f"`{count}` {text.deed(turn, movers, emoji=emoji)}"
        for count, turn in turns[:last][-MOVES_A_PAGE:]
    ]
    verdicts = [text.verdict(result, n, who) for n, result in enumerate(view.results, 1)]
    return panel(
        lines(f"-# {tr('Log')} · {match.name}", text.versus(view, who), *verdicts[-ROUNDS_SHOWN:]),
        lines(
            "### " + tr("Round {number}", number=view.round_number),
            *(moves or [tr("The cards are dealt.")]),
        ),
        lines("### " + tr("Cards sold so far"), _sold(view.round, emoji=emoji)),
        _pager(match, last, len(turns)) if len(turns) > MOVES_A_PAGE else None,
    )


def _sold(view: RoundView, *, emoji: bool) -> str:
    counts = [
        tr("{good}: {sold} of {copies}", good=good, sold=view.sold(good), copies=COPIES[good])
        for good in GOODS
    ]
    marks = [EMOJI[good] if emoji else "-" for good in GOODS]
    return lines(*map("{} {}".format, marks, counts))


def _pager(match: Snapshot[MatchView], last: int, total: int) -> Row:
    """Pages count back from the latest move, so that the first one seen is full."""
    ends = range(total, 0, -MOVES_A_PAGE)[::-1]
    steps = {tr("First"): -total, tr("Previous"): -1, tr("Next"): 1, tr("Last"): total}
    page = bisect_right(ends, last) - 1
    return pager(page, len(ends), lambda to: Control.on(match, "jaipur.log-page", ends[to]), steps)
