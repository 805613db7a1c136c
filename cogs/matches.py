"""`/matches`, and going on to the next match that waits for you."""

from collections.abc import Iterable, Sequence
from math import inf
from operator import itemgetter

from cogs.app.base import Cog, Press, command, control, number
from cogs.app.game import bring_table
from cogs.core import finding, watching
from cogs.core.controls import Control, Menu, Option, Row
from cogs.core.fitting import paged, room
from cogs.core.paging import pager
from cogs.core.reply import Reply
from cogs.core.screen import Screen, panel
from cogs.core.wording import SHORT_NAME, clock_note, match_label, match_title
from cogs.lobby import LobbyCog
from host import Refusal, Source, Status, Summary
from render.language import phrase, tr
from render.text import lines, listed, visible

LOBBIES_SEARCHED = 50
OTHERS_SHOWN = 10

Line = tuple[str, str]
"""A match in words, and the heading that it comes under."""


class MatchesCog(Cog):
    @command(description=phrase("Your matches, those that need you first, and who wants a game"))
    async def matches(self, reply: Reply) -> None:
        await reply.send(await self._page(reply, 0))

    @control("matches")
    async def press_page(self, press: Press) -> None:
        await press.reply.update(await self._page(press.reply, number(press.choice)))

    @control("matches.leave")
    async def pick_lobby(self, press: Press) -> None:
        await press.reply.acknowledge()  # the list is redrawn after any question or refusal
        lobby = await self.host.matches.find(number(press.choice))
        try:
            await self.cog(LobbyCog).leave_lobby(press.reply, lobby)
        finally:
            await press.reply.update(await self._page(press.reply, 0))

    @control("hand")
    async def press_hand(self, press: Press) -> None:
        self.courier.send_hand(press.reply, press.match)

    @control("board")
    async def press_board(self, press: Press) -> None:
        await bring_table(self, press.reply, press.match)

    @control("next-match")
    async def press_next(self, press: Press) -> None:
        mine = _by_deadline(await self.host.summaries.playing(press.user_id))
        waiting = [m for m in mine if m.awaits(press.user_id) and m.id != press.control.match_id]
        if not waiting:
            await self.courier.redraw_hand(press.reply, press.match)  # without the button
            raise Refusal("No other match is waiting for your move.")
        match = await self.host.matches.get(waiting[0].id)
        self.courier.send_hand(press.reply, await self.host.attend(match, press.user_id))

    async def _page(self, reply: Reply, index: int) -> Screen:
        me, summaries = reply.user.id, self.host.summaries
        invitations = _by_deadline(await summaries.inviting(me))[: finding.MOST_CHOICES]
        mine = _by_deadline(await summaries.playing(me))
        urgent = _by_deadline([*(match for match in mine if _prompt(match, me)), *invitations])
        lobbies = await watching.on_show(self.host, reply, Status.LOBBY, LOBBIES_SEARCHED)
        running = await watching.on_show(self.host, reply, Status.RUNNING, OTHERS_SHOWN + len(mine))
        sections = {
            tr("Waiting for you"): urgent,
            tr("Waiting for others"): [match for match in mine if not _prompt(match, me)],
            tr("Open to anyone"): [m for m in lobbies if not m.terms.invited_id][:OTHERS_SHOWN],
            tr("Being played here"): running[:OTHERS_SHOWN],
        }
        found = [(title, await self._line(m, me)) for title, its in sections.items() for m in its]
        left = room(*(f"### {title}" for title in dict(found)), controls=2)
        pages = paged(found, left, itemgetter(1))
        index = min(index, len(pages) - 1)
        starts = listed([f"`{game.start_command}`" for game in self.presenters.values()], "or")
        none = tr("You have no matches. Start one with {commands}.", commands=starts)
        return panel(
            None if mine or invitations or index else none,
            *_under_headings(pages[index]),
            await self._leaving([m for m in (*mine, *invitations) if not m.running], me),
            pager(index, len(pages), lambda to: Control("matches", str(to))),
        )

    async def _line(self, match: Summary, me: int) -> str:
        presenter, seat = self.presenters[match.game.name], match.seat_of(me)
        link = await self.courier.link(match, seat)
        kind = tr("Daily deal") if match.source is Source.DAILY else presenter.title
        if not match.running:
            facts = presenter.all_terms(match)
        else:
            facts = [] if seat is None else [clock_note(match).removeprefix("\n-# ")]
        small_print = " · ".join(filter(None, (_state(match, me), kind, *facts)))
        return f"{match_title(match, me, link, SHORT_NAME)}\n-# {small_print}"

    async def _leaving(self, lobbies: Sequence[Summary], me: int) -> Row:
        async def option(lobby: Summary) -> Option:
            verbs = {0: phrase("Withdraw {match}"), None: phrase("Decline {match}")}
            verb = verbs.get(lobby.seat_of(me), phrase("Leave {match}"))
            title, invited_id = match_label(lobby, me), lobby.terms.invited_id or me
            name = invited_id != me and await self.host.players.name_on(lobby.guild_id, invited_id)
            label = tr(verb, match=f"{visible(name)} · {title}" if name else title)
            return Option(label, str(lobby.id), description=self.presenters[lobby.game.name].title)

        options = [await option(lobby) for lobby in lobbies[: finding.MOST_CHOICES]]
        menu = Menu(tr("Withdraw or decline…"), Control("matches.leave"), options)
        return [menu] if options else []


def _by_deadline(matches: Iterable[Summary]) -> list[Summary]:
    return sorted(matches, key=lambda match: match.deadline or inf)


def _prompt(match: Summary, me: int) -> str | None:
    """What the match is waiting for this player to do, if anything."""
    seat = match.seat_of(me)
    if not match.running:
        if match.terms.invited_id == me:
            return tr("challenges you")
        return tr("you can start it") if seat == 0 and len(match.seats) > 1 else None
    if match.awaits(me):
        return tr("your move")
    claimable = match.overdue and match.source.allows.claims and not match.game.stand_in
    return tr("you can claim the win") if claimable and seat is not None else None


def _state(match: Summary, me: int) -> str | None:
    if prompt := _prompt(match, me):
        return f"**{prompt}**"
    if match.seat_of(me) is None:
        return None
    return tr("their move") if match.running else tr("not begun")


def _under_headings(page: Sequence[Line]) -> list[str]:
    return [
        lines(f"### {title}", *(text for under, text in page if under == title))
        for title in dict(page)
    ]
