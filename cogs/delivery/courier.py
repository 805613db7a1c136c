"""What the rest of the bot asks of delivery."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from cogs.core import finding, permissions
from cogs.core.controls import controls_on
from cogs.core.presenter import Presenters
from cogs.core.reply import Reply
from cogs.delivery import plan
from cogs.delivery.delivery import Deliveries
from cogs.delivery.match import Footer, MatchDelivery
from cogs.delivery.state import CHANNEL, HAND, Outbox
from cogs.delivery.transport import Transport
from host import Address, Gathering, Host, Lobby, Match, Post, Source, Status

POSTING_SECONDS = 2
QUIET_SECONDS = 0.9  # a failure is an outage at its first retry, a second later
MOST_IN_A_CHANNEL = 1000


class Courier:
    def __init__(self, transport: Transport, host: Host, presenters: Presenters) -> None:
        self._host = host
        self._presenters = presenters
        self.transport = transport
        self.footers: dict[Source, Footer] = {}
        self.on_table_moved: list[Callable[[int], object]] = []
        """Told a match's id when a link to its table would now be another."""
        make = partial(MatchDelivery, transport, presenters, self.footers, self.on_table_moved)
        self._matches = Deliveries(host, host.posts, make)
        self.kinds: list[Deliveries[Any]] = [self._matches]
        """Whatever else has messages adds its deliveries here."""
        host.matches.listeners.append(self.deliver)
        host.matches.before_timeout.append(lambda it: self._matches[it.id].before_timeout(it))
        transport.outage.on_begin = self._find_who_is_cut_off
        host.tasks.on_closing.append(self._put_private_hands_away)
        host.play_time.on_shift.append(
            lambda seconds: host.tasks.start(partial(self._show_deadlines, seconds))
        )

    async def prepare(self) -> None:
        for kind in self.kinds:
            await kind.prepare()

    def deliver(self, match: Lobby | Match) -> None:
        self._matches[match.id].show(match)

    def answer(self, reply: Reply, match: Gathering, outbox: Outbox, name: str) -> None:
        """Make the answer to a command the match's live message, in place of the one before."""
        delivery = self._matches[match.id]
        delivery.drafts.pop(outbox, None)
        delivery.answer(reply, outbox, name)

    async def posted(self, match: Gathering) -> None:
        """Wait a little for a match's messages to reach its channel."""
        if work := self._matches[match.id].busy.get(Outbox(CHANNEL)):
            await asyncio.wait([work], timeout=POSTING_SECONDS)

    def redrawing(self, match: Gathering, message_id: int) -> list[asyncio.Task[None]]:
        """The work in hand that may edit one of a match's messages."""
        delivery = self._matches[match.id]
        holders = (box for (box, _), it in delivery.posts.items() if it.message_id == message_id)
        return [delivery.busy[outbox] for outbox in holders if outbox in delivery.busy]

    def send_hand(self, reply: Reply, match: Match) -> None:
        """A fresh hand where the player is: the live one in their DM, a private one elsewhere."""
        finding.note_use(self._host, reply, match)
        self.answer(reply, match, Outbox(match.seat_for(reply.user.id), bool(reply.guild_id)), HAND)

    async def redraw_hand(self, reply: Reply, match: Match, draft: str = "") -> None:
        """Bring the pressed hand up to date, however old it is, showing a draft if there is one."""
        seat, delivery = match.seat_for(reply.user.id), await self._matches.loaded(match.id)
        pressed = reply.pressed.id if reply.pressed else 0
        live = delivery.post(seat, HAND)
        outbox = Outbox(seat, private=not (live and live.message_id == pressed))
        delivery.drafts[outbox] = (match.turn, draft)
        known = delivery.posts.get((outbox, HAND))
        if not (known and known.message_id == pressed):
            if known:
                delivery.retire(outbox, known)
            delivery.file(outbox, Post(seat, HAND, reply.channel_id, pressed, shows=""))
        if reply.chose:
            delivery.redraw.add(pressed)
        delivery.dispatch([outbox])

    async def delivery(self, match: Gathering) -> MatchDelivery:
        return await self._matches.loaded(match.id)

    async def address(self, match: Gathering) -> Address:
        return (await self._matches.loaded(match.id)).address

    async def link(self, match: Gathering, seat: int | None = None, *, table: bool = False) -> str:
        """To the seat's hand if it has one and the `table` is not preferred."""
        return plan.link(match, await self._matches.loaded(match.id), seat, table=table)

    async def move_table(self, match: Match, channel_id: int) -> None:
        delivery = await self._matches.loaded(match.id)
        await delivery.readdress(lambda at: replace(at, public=True))  # practice has none at first
        await delivery.move_to(channel_id)

    async def retry_dms(self, user_id: int) -> None:
        """A player has changed their preferences, so their DMs get another try."""
        ids = [each.id for each in await self._host.summaries.playing(user_id)]
        for match in await self._host.matches.readable(ids):
            delivery = await self._matches.loaded(match.id)
            await delivery.readdress(partial(_reopened, match.seat_for(user_id)))
            delivery.show(match)

    async def retry_lost(self, guild_id: int | None, changed_id: int | None = None) -> None:
        """Try again the lost channels that now look usable: anywhere, in a server, or in one."""

        def usable(server_id: int, channel_id: int) -> bool:
            guild = self.transport.client.get_guild(server_id)
            channel = guild and guild.get_channel_or_thread(channel_id)
            concerned = changed_id in (None, channel_id, getattr(channel, "parent_id", None))
            return bool(guild and concerned and permissions.usable_channel(guild, channel))

        for kind in self.kinds:
            await kind.retry_lost(guild_id, usable)

    async def note_press(self, match: Match, reply: Reply, turn: int) -> None:
        """A press tells what its message shows, and that its channel is there."""
        delivery = await self._matches.loaded(match.id)
        found_again = delivery.address.lost_at and reply.channel_id == delivery.address.channel_id
        if turn > match.turn:  # the database was put back to an earlier day
            delivery.redraw |= {post.message_id for post in delivery.posts.values()}
        if found_again or turn > match.turn:
            delivery.retry_channel = bool(delivery.address.lost_at)
            delivery.show(match)

    async def take_up_hand(self, reply: Reply) -> None:
        """Any press on a private hand whose token was lost, as in a crash, brings it up to date."""
        if not (reply.pressed and reply.pressed.flags.ephemeral):
            return
        marks = {presenter.hand_action for presenter in self._presenters.values()}
        if mark := next((it for it in controls_on(reply.pressed) if it.action in marks), None):
            match = await self._host.matches.get(mark.match_id)
            outbox = Outbox(match.seat_for(reply.user.id), private=True)
            known = self._matches[match.id].posts.get((outbox, HAND))
            if not (known and known.message_id == reply.pressed.id):
                await reply.acknowledge()  # or an answer in a new message would take the token
                await self.redraw_hand(reply, match)

    async def note_deleted(self, message_id: int) -> None:
        for kind in self.kinds:
            await kind.note_deleted(message_id)

    async def note_channel_deleted(self, guild_id: int, channel_id: int) -> None:
        """Lobbies there lapse, and matches find out that their tables are gone."""
        for status in (Status.LOBBY, Status.RUNNING):
            found = await self._host.summaries.open_in(guild_id, status, MOST_IN_A_CHANNEL)
            addresses = await self._host.addresses.of([each.id for each in found])
            there = [id_ for id_, at in addresses.items() if at.channel_id == channel_id]
            for it in await self._host.matches.readable(there):
                if isinstance(it, Lobby):
                    await self._host.lobbies.lapse(it.id)
                else:
                    await self._matches[it.id].note_deleted(lambda post: post.audience == CHANNEL)

    def _find_who_is_cut_off(self) -> None:
        """Matches in play that have nothing to send would not notice that Discord is down."""
        if self.transport.accepted_at <= self._host.play_time.now() - QUIET_SECONDS:
            for delivery in self._matches.alive:
                self._host.tasks.start(delivery.try_ways)

    def _put_private_hands_away(self) -> None:
        for delivery in self._matches.alive:
            delivery.refresh_private_hands()

    async def _show_deadlines(self, seconds: float) -> None:
        self._matches.catch_up(await self._host.summaries.shifted(seconds))


def _reopened(seat: int, address: Address) -> Address:
    return replace(
        address,
        closed_dms=tuple(other for other in address.closed_dms if other != seat),
        text_only=tuple(other for other in address.text_only if other != seat),
    )
