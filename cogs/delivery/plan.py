"""Which messages a lobby or a match should have right now. Delivery makes Discord agree."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from cogs.core.presenter import Presenter
from cogs.core.screen import Part, Screen, plain
from cogs.delivery import notices
from cogs.delivery.state import CHANNEL, HAND, LOBBY, OPENING, TABLE, Messages, Plan, Wanted
from host import Address, Gathering, Host, Post, Snapshot, Status, Summary
from render.language import speaking, tr
from render.text import bold, lines, listed, url

NUDGE, FATE = "nudge", "fate"
INVITED = 1
"""The seat that whoever is challenged would take, and so the audience of their DM."""


def link(match: Gathering, messages: Messages, seat: int | None, *, table: bool = False) -> str:
    """To the seat's hand if it has one, unless the `table` is preferred and is there."""
    hand = None if seat is None else messages.post(seat, HAND)
    public = messages.post(CHANNEL, TABLE) or messages.post(CHANNEL, LOBBY)
    post = (public or hand) if table else (hand or public)
    if post is None:
        return url(match.guild_id, messages.address.channel_id)
    guild_id = match.guild_id if post.audience == CHANNEL else None
    return url(guild_id, post.channel_id, post.message_id)


def takes_dms(match: Gathering, seat: int, address: Address) -> bool:
    player = match.seats[seat]
    welcome = player.preferences.dms or match.guild_id is None
    return bool(player.reachable_id) and welcome and seat not in address.closed_dms


def has_dm_hand(match: Gathering, seat: int, address: Address, presenter: Presenter[Any]) -> bool:
    needed = presenter.has_hands or address.lost_at or match.seats[seat].preferences.text_board
    return bool(needed) and takes_dms(match, seat, address)


def last_told(messages: Messages, seat: int, channel_id: int) -> int:
    """The id of a match's newest message in a channel that is addressed to this seat, or 0."""

    def addressed(post: Post) -> bool:
        public = post.name in (LOBBY, OPENING) or post.name.startswith(f"{NUDGE}-{seat}-")
        return post.channel_id == channel_id and (post.audience == seat or public)

    return max((post.message_id for post in messages.posts.values() if addressed(post)), default=0)


def _has_room_for_note(match: Snapshot[Any]) -> bool:
    """A hand has room only while its player waits, with no move controls and no result on it."""
    return match.running and bool(match.awaited) and match.seat not in match.awaited


@dataclass(frozen=True)
class Planner:
    """For a match as one audience sees it."""

    match: Snapshot[Any]
    presenter: Presenter[Any]
    messages: Messages
    draft: str = ""
    footer: Sequence[Part] = ()

    def in_channel(self) -> Iterator[Wanted]:
        match, presenter, address = self.match, self.presenter, self.messages.address
        if address.public:
            thread = f"{presenter.title} · {match.name}"
            yield replace(self._opening(), thread=thread, optional=match.practice)
            yield from self._sheets(silent=False)
            yield self._board(TABLE, presenter.table)
        # A big round's results are in its live message. An alert of each would bury that for good.
        crowded = match.source.allows.refereed and not (address.public or match.running)
        for seat in match.people if match.guild_id else ():
            playing = match.running and seat in match.present
            if seat in address.closed_dms and presenter.has_hands and playing and address.public:
                yield Wanted(f"closed-dm-{seat}", partial(notices.closed_dm, match, seat))
            if match.seats[seat].reachable_id and not (takes_dms(match, seat, address) or crowded):
                yield from self._alert(seat, under_hand=False)

    def in_dm(self, seat: int) -> Iterator[Wanted]:
        match, presenter, address = self.match, self.presenter, self.messages.address
        if not takes_dms(match, seat, address):
            return
        if match.guild_id is None and match.source.allows.spectators:
            yield self._opening()
        if address.lost_at and not presenter.has_hands and match.running and seat in match.present:
            yield Wanted("lost-table", partial(notices.lost_table, match, seat))
        if has_hand := has_dm_hand(match, seat, address, presenter):
            yield from self._sheets(silent=True)
            yield self.hand()
        yield from self._alert(seat, under_hand=has_hand)

    def hand(self) -> Wanted:
        def draw(match: Snapshot[Any]) -> Screen:
            hand, address = self.presenter.hand(match, self.draft), self.messages.address
            lost = address.lost_at and address.public and self.presenter.has_hands
            if lost and _has_room_for_note(match):
                hand = hand.noting(notices.lost_table_note(match))
            hand = replace(hand, parts=(*hand.parts, *self.footer))
            return hand.without_icons() if match.text_board else hand

        return self._board(HAND, draw)

    def _board(self, name: str, draw: Callable[[Snapshot[Any]], Screen]) -> Wanted:
        def as_text() -> Screen:
            board = draw(replace(self.match, text_board=True))
            note = tr("Discord refuses my pictures here.")
            return board.noting(note) if name == TABLE or _has_room_for_note(self.match) else board

        return Wanted(name, partial(draw, self.match), as_text, live=True, follows=True)

    def _opening(self) -> Wanted:
        return Wanted(OPENING, partial(notices.opening, self.match, self.presenter))

    def _sheets(self, *, silent: bool) -> Iterator[Wanted]:
        def as_text(index: int) -> Screen:
            return self.presenter.sheets(replace(self.match, text_board=True))[index]()

        for index, sheet in enumerate(self.presenter.sheets(self.match)):
            yield Wanted(f"sheet-{index + 1}", sheet, partial(as_text, index), silent=silent)

    def _alert(self, seat: int, *, under_hand: bool) -> Iterator[Wanted]:
        match = self.match

        def screen() -> Screen:
            to = None if under_hand else link(match, self.messages, match.seat)
            return notices.alert(match, seat, self.presenter, to)

        alert, dated = match.seats[seat].pending_alert, notices.gives_deadline(match, seat)
        if alert and not (dated and match.overdue):
            # Time that was given makes for a new deadline, and so for new alerts.
            again = f"+{match.clock.extra:.0f}" if match.clock.extra else ""
            name = f"{NUDGE}-{seat}-{match.turn}-{alert}{again}"
            yield Wanted(name, screen, alert=True, live=dated)


@dataclass(frozen=True)
class LobbyPlanner:
    """For a lobby: its invitation, and word of how it closed."""

    host: Host
    lobby: Summary
    presenter: Presenter[Any]
    messages: Messages

    async def in_channel(self) -> list[Wanted]:
        if self.lobby.status.open:
            return [Wanted(LOBBY, partial(self._invitation, await self._called()), live=True)]
        closed = partial(notices.closed_lobby, self.lobby, self.presenter)
        invited = await self._invited()
        return [
            Wanted(LOBBY, closed, live=True, optional=True),
            *(
                Wanted(f"{FATE}-{seat}", partial(self._mention, seat, invited))
                for seat in self._to_tell()
                if not takes_dms(self.lobby, seat, self.messages.address)
            ),
        ]

    async def in_dm(self, seat: int, *, offering: bool) -> Plan:
        """A rematch is posted to whoever is invited only while `offering`, but always kept true."""
        lobby, address = self.lobby, self.messages.address
        if seat == INVITED and (user_id := lobby.terms.invited_id or 0) > 0:
            wants = await self.host.players.preferences(user_id)
            due = offering and lobby.status.open and address.pings and wants.dms and wants.nudges
            offer = partial(notices.rematch_offer, lobby, self.presenter)
            wanted = Wanted(
                "offer", offer, live=True, optional=not due or seat in address.closed_dms
            )
            return Plan([wanted], wants.reads, user_id)
        if seat not in self._to_tell() or not takes_dms(lobby, seat, address):
            return Plan([])
        invited, player = await self._invited(), lobby.seats[seat]
        why = partial(notices.fate, lobby, seat, self.presenter, invited)
        fate = Wanted(FATE, lambda: plain(why()), alert=True)
        return Plan([fate], player.preferences.reads, player.reachable_id or 0)

    def _invitation(self, called: list[int]) -> Screen:
        address = self.messages.address
        screen = self.presenter.lobby(self.lobby, pings=address.pings).mentioning(address.role_id)
        if not called:
            return screen
        call = tr("{players}: once more?", players=listed([f"<@{id_}>" for id_ in called]))
        parts = (lines(str(screen.parts[0]), call), *screen.parts[1:])
        return replace(screen, parts=parts, pings=tuple(called) if address.pings else ())

    async def _called(self) -> list[int]:
        """For a rematch that is open to anyone: the last match's players who have yet to join."""
        terms = self.lobby.terms
        earlier = [terms.rematch_of] if terms.rematch_of and not terms.invited_id else []
        return [
            seat.reachable_id
            for match in await self.host.summaries.read(earlier)
            for seat in (match.seats[number] for number in match.present)
            if seat.reachable_id and self.lobby.seat_of(seat.reachable_id) is None
        ]

    def _to_tell(self) -> Iterator[int]:
        """The seats that are to hear why it closed. Whoever withdrew it knows."""
        for number, seat in enumerate(() if self.lobby.status.open else self.lobby.seats):
            knows = number == 0 and self.lobby.status is Status.WITHDRAWN
            if seat.reachable_id and seat.preferences.nudges and not knows:
                yield number

    async def _invited(self) -> str | None:
        """By name if that is known, since a lock screen may show a mention as a number."""
        if (user_id := self.lobby.terms.invited_id) is None:
            return None
        if user_id < 0:
            return bold(tr("Anonymous"))
        name = await self.host.players.name_on(self.lobby.guild_id, user_id)
        return bold(name) if name else f"<@{user_id}>"

    def _mention(self, seat: int, invited: str | None) -> Screen:
        player = self.lobby.seats[seat]
        with speaking(player.preferences.reads):
            fate = notices.fate(self.lobby, seat, self.presenter, invited)
        return plain(f"<@{player.reachable_id}> {fate}", pings=[player.reachable_id or 0])
