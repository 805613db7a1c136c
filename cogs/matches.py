"""`/matches`, and going on to the next match that waits for you."""

from collections.abc import Iterable, Sequence
from math import inf

from cogs.app.base import Cog, Press, command, control, number
from cogs.core import finding, watching
from cogs.core.controls import Control, Menu, Option, Row
from cogs.core.paging import pager
from cogs.core.presenter import clock_note
from cogs.core.reply import Reply
from cogs.core.screen import Screen, panel
from cogs.core.wording import name_of
from cogs.lobby import LobbyCog
from host import Refusal, Source, Status, Summary
from render.language import phrase, tr
from render.text import escaped, lines, listed, visible

ROOM_FOR_LINES = 3400  # of the 4000 characters that a message holds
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
        urgent = _by_deadline([*(match for match in mine if _needs(match, me)), *invitations])
        lobbies = await watching.on_show(self.host, reply, Status.LOBBY, LOBBIES_SEARCHED)
        running = await watching.on_show(self.host, reply, Status.RUNNING, OTHERS_SHOWN + len(mine))
        sections = {
            tr("Waiting for you"): urgent,
            tr("Waiting for others"): [match for match in mine if not _needs(match, me)],
            tr("Open to anyone"): [m for m in lobbies if not m.terms.invited_id][:OTHERS_SHOWN],
            tr("Being played here"): running[:OTHERS_SHOWN],
        }
        pages = _paged(
            [(title, await self._line(m, me)) for title, each in sections.items() for m in each]
        )
        index = min(index, len(pages) - 1)
        starts = listed([f"`{game.start_command}`" for game in self.presenters.values()], "or")
        none = tr("You have none. Start one with {commands}.", commands=starts)
        return panel(
            lines("## " + tr("Your matches"), None if mine or invitations else none),
            *_under_headings(pages[index]),
            self._leaving([m for m in (*mine, *invitations) if not m.running], me),
            pager(index, len(pages), lambda to: Control("matches", str(to))),
        )

    async def _line(self, match: Summary, me: int) -> str:
        presenter, seat = self.presenters[match.game.name], match.seat_of(me)
        link = await self.courier.link(match, seat)
        others = listed([escaped(name) for name in _others(match, me)])
        kind = tr("Daily deal") if match.source is Source.DAILY else presenter.title
        facts = filter(None, (f"[{match.name}]({link})", kind, others, _state(match, me)))
        if match.running:
            return f"- {' · '.join(facts)}{'' if seat is None else clock_note(match)}"
        return f"- {' · '.join(facts)}\n-# {' · '.join(presenter.all_terms(match))}"

    def _leaving(self, lobbies: Sequence[Summary], me: int) -> Row:
        def option(lobby: Summary) -> Option:
            verbs = {0: phrase("Withdraw {match}"), None: phrase("Decline {match}")}
            label = tr(verbs.get(lobby.seat_of(me), phrase("Leave {match}")), match=lobby.name)
            about = [self.presenters[lobby.game.name].title, *map(visible, _others(lobby, me))]
            return Option(label, str(lobby.id), description=" · ".join(about))

        options = [option(lobby) for lobby in lobbies[: finding.MOST_CHOICES]]
        menu = Menu(tr("Withdraw or decline…"), Control("matches.leave"), options)
        return [menu] if options else []


def _by_deadline(matches: Iterable[Summary]) -> list[Summary]:
    return sorted(matches, key=lambda match: match.deadline or inf)


def _needs(match: Summary, me: int) -> bool:
    return match.awaits(me) or _can_claim(match, me) or _can_start(match, me)


def _can_start(match: Summary, me: int) -> bool:
    return not match.running and match.seat_of(me) == 0 and len(match.seats) > 1


def _can_claim(match: Summary, me: int) -> bool:
    by_itself = match.game.stand_in or not match.source.allows.claims
    return match.overdue and not by_itself and not match.awaits(me)


def _others(match: Summary, me: int) -> list[str]:
    return [name_of(seat) for seat in match.seats if seat.user_id != me]


def _state(match: Summary, me: int) -> str:
    if match.terms.invited_id == me and not match.running:
        return f"**{tr('challenges you')}**"
    if match.seat_of(me) is None:
        return ""
    if _can_start(match, me):
        return f"**{tr('you can start it')}**"
    if not match.running:
        invited = match.terms.invited_id
        return tr("waiting for {player}", player=f"<@{invited}>") if invited else tr("not begun")
    if match.awaits(me):
        return f"**{tr('your move')}**"
    if match.adjourned:
        return tr("adjourned")
    return f"**{tr('you can claim the win')}**" if _can_claim(match, me) else tr("their move")


def _paged(all_lines: Iterable[Line]) -> list[list[Line]]:
    pages: list[list[Line]] = [[]]
    for line in all_lines:
        if sum(len(text) for _, text in (*pages[-1], line)) > ROOM_FOR_LINES:
            pages.append([])
        pages[-1].append(line)
    return pages


def _under_headings(page: Sequence[Line]) -> list[str]:
    return [
        lines(f"### {title}", *(text for under, text in page if under == title))
        for title in dict(page)
    ]
