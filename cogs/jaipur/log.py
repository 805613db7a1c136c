"""The log: what can be counted from the moves made in the open, and then those moves."""

from typing import NamedTuple

from cogs.app.base import Cog, Press, control, number
from cogs.core.controls import Control, Row
from cogs.core.paging import pager
from cogs.core.reply import Reply
from cogs.core.screen import Screen, panel
from cogs.core.wording import SHORT_NAME, match_title
from cogs.jaipur.presenter import as_staked, departure, names_for
from engine.jaipur.cards import COPIES, EMOJI, GOODS
from engine.jaipur.game import JAIPUR
from engine.jaipur.views import MatchView, RoundView
from host import Match, Snapshot
from render.jaipur import text
from render.language import tr
from render.text import lines

MOVES_A_PAGE = 4  # what a phone shows below the counts


class Page(NamedTuple):
    round_number: int
    last: int
    """The newest move on it, counted from the start of its round."""

    def __str__(self) -> str:
        return f"{self.round_number}/{self.last}"


class LogCog(Cog):
    @control("jaipur.log")
    async def press_log(self, press: Press) -> None:
        await press.reply.send(self.page(press.reply, press.match_of(JAIPUR)))

    @control("jaipur.log-page")
    async def press_page(self, press: Press) -> None:
        match = press.match_of(JAIPUR)
        round_number, _, last = press.choice.partition("/")
        page = Page(number(round_number), number(last))
        await press.reply.update(self.page(press.reply, match, page))

    def page(self, reply: Reply, match: Match, page: Page | None = None) -> Screen:
        return screen(self.snapshot_for(reply, match, match.seat_of(reply.user.id)), page)


def screen(match: Snapshot[MatchView], page: Page | None = None) -> Screen:
    """By default, the page with the newest move."""
    match = as_staked(match)
    view, who, emoji = match.public, names_for(match), not match.text_board
    rounds = (*view.earlier, view.round)
    newest = Page(len(rounds), len(view.round.history))
    round_number, last = max(Page(1, 0), min(page or newest, newest))
    round_ = rounds[round_number - 1]
    page = Page(round_number, min(last or len(round_.history), len(round_.history)))
    movers = text.EMBLEMS if emoji else who  # with names, every line would wrap on a phone
    moves = [
        f"`{count}` {text.deed(turn, movers, emoji=emoji)}"
        for count, turn in list(enumerate(round_.history[: page.last], 1))[-MOVES_A_PAGE:]
    ]
    if round_.result:
        standing = [text.verdict(round_.result, round_number, who, view.seals_to_win)]
    else:
        standing = [
            tr("{name} holds {cards}.", name=name, cards=text.known_hand(round_, seat, emoji=emoji))
            for seat, name in enumerate(who)
            if seat != match.seat
        ]
    ending = departure(match, who) if page == newest and not match.running else None
    return panel(
        lines(f"-# {tr('Log')} · {_title(match)}", *standing),
        lines("### " + tr("Cards sold"), _sold(round_, emoji=emoji)),
        lines(
            "### " + tr("Round {number}, newest first", number=round_number),
            ending,
            *(reversed(moves) if moves else [tr("The cards are dealt.")]),
        ),
        _seed_hash(match),
        _pager(match, [len(each.history) for each in rounds], page),
        framed=False,
    )


def _title(match: Snapshot[MatchView]) -> str:
    if match.seat is None:
        return match.name
    return match_title(match, match.seats[match.seat].user_id, room=SHORT_NAME)


def _sold(view: RoundView, *, emoji: bool) -> str:
    if not emoji:
        phrases = (
            tr("{good}: {sold} of {copies}", good=good, sold=view.sold(good), copies=COPIES[good])
            for good in GOODS
        )
        return ", ".join(phrases)
    counts = [f"{EMOJI[good]} {view.sold(good)}/{COPIES[good]}" for good in GOODS]
    return lines(" · ".join(counts[:3]), " · ".join(counts[3:]))


def _seed_hash(match: Snapshot[MatchView]) -> str | None:
    """Practice and a tournament's match may have no opening message to carry it."""
    if not (match.practice or match.source.allows.refereed):
        return None
    return "-# " + tr("Seed hash: `{hash}`", hash=match.seed_hash)


def _pager(match: Snapshot[MatchView], lengths: list[int], page: Page) -> Row:
    """Pages run on from this one in both directions, so moves made meanwhile shift none."""
    pages = {page}
    for round_number, length in enumerate(lengths, 1):
        anchor = page.last if round_number == page.round_number else length
        ends = range(anchor % MOVES_A_PAGE or MOVES_A_PAGE, length, MOVES_A_PAGE)
        pages |= {Page(round_number, end) for end in (*ends, length)}
    ordered = sorted(pages)
    steps = {tr("First"): -len(pages), tr("Previous"): -1, tr("Next"): 1}
    return pager(
        ordered.index(page),
        len(pages),
        lambda to: Control.on(match, "jaipur.log-page", ordered[to]),
        steps,
    )
