"""What the rest of the bot asks of delivery."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from cogs.core import permissions
from cogs.core.faults import Outage
from cogs.core.presenter import Presenters
from cogs.core.reply import TOKEN_SECONDS, Reply
from cogs.delivery import plan
from cogs.delivery.state import CHANNEL, HAND, Delivery, Outbox
from cogs.delivery.sync import readdress
from cogs.delivery.traffic import Traffic
from cogs.delivery.transport import Transport
from cogs.delivery.worker import Worker
from host import Address, Gathering, Host, Lobby, Match, Post, Status
from render.language import tr

CATCH_UP_BATCH = 10
CATCH_UP_PAUSE = 6
POSTING_SECONDS = 2
MOST_IN_A_CHANNEL = 1000


class Courier:
    def __init__(
        self, client: discord.Client, host: Host, presenters: Presenters, outage: Outage
    ) -> None:
        self._client = client
        self._host = host
        self._presenters = presenters
        self._tasks = host.tasks
        self.transport = Transport(client, host)
        self.traffic = Traffic()
        self._worker = Worker(host, presenters, self.transport, self.traffic, outage)
        self.footers = self._worker.footers
        self.on_shown = self._worker.on_shown
        # A delivery lasts while work or a retry holds it, or while its tokens may be alive.
        self._deliveries: WeakValueDictionary[int, Delivery] = WeakValueDictionary()
        self._recent: TTLCache[int, Delivery] = TTLCache(5000, TOKEN_SECONDS, host.steady)
        self._backlog: dict[int, bool] = {}
        """Matches whose messages may be behind, and whether the last run left them so."""
        self._catching_up = False
        host.matches.listeners.append(self.deliver)
        host.privacy.listeners.append(self._forget)
        host.play_time.on_shift.append(
            lambda seconds: self._tasks.start(partial(self._show_deadlines, seconds))
        )

    async def prepare(self) -> None:
        self._backlog = dict.fromkeys(await self._host.posts.undelivered(), True)

    def catch_up(self, match_ids: Iterable[int]) -> None:
        """Deliver these, and whatever the last run left, a little at a time."""
        for id_ in match_ids:
            self._backlog.setdefault(id_, False)
        if not self._catching_up:
            self._catching_up = True
            self._tasks.start(self._catch_up)

    def deliver(self, match: Lobby | Match) -> None:
        delivery = self._delivery(match.id)
        self._backlog.pop(match.id, None)
        delivery.revision = max(delivery.revision, match.revision)
        self._worker.dispatch_all(delivery, match)

    def answer(self, reply: Reply, match: Gathering, outbox: Outbox, name: str) -> None:
        """Make the answer to a command the match's live message, in place of the one before."""
        delivery = self._delivery(match.id)
        delivery.drafts.pop(outbox, None)
        if overtaken := delivery.replies.get((outbox, name)):
            self._tasks.start(partial(overtaken.tell, tr("Done. The newest position is below.")))
        delivery.replies[outbox, name] = reply
        self._worker.dispatch(delivery, outbox)

    async def posted(self, match: Gathering) -> None:
        """Wait a little for a match's messages to reach its channel."""
        if work := self._delivery(match.id).busy.get(Outbox(CHANNEL)):
            await asyncio.wait([work], timeout=POSTING_SECONDS)

    def send_hand(self, reply: Reply, match: Match) -> None:
        """A fresh hand where the player is: the live one in their DM, a private one elsewhere."""
        seat = match.seat_for(reply.user.id)
        self.answer(
            reply, match, self._playing_from(match, seat, private=bool(reply.guild_id)), HAND
        )

    async def redraw_hand(self, reply: Reply, match: Match, draft: str = "") -> None:
        """Bring the pressed hand up to date, however old it is, showing a draft if there is one."""
        seat, delivery = match.seat_for(reply.user.id), await self._loaded(match.id)
        pressed = reply.pressed.id if reply.pressed else 0
        live = delivery.post(seat, HAND)
        outbox = self._playing_from(match, seat, private=not (live and live.message_id == pressed))
        delivery.drafts[outbox] = (match.turn, draft)
        if outbox.private:
            delivery.private_hands[seat] = Post(seat, HAND, reply.channel_id, pressed, shows="")
        else:
            delivery.redraw.add(pressed)
        self._worker.dispatch(delivery, outbox)

    async def address(self, match: Gathering) -> Address:
        return (await self._loaded(match.id)).address

    async def link(self, match: Gathering, seat: int | None = None, *, table: bool = False) -> str:
        """To the seat's hand if it has one and the `table` is not preferred."""
        return plan.link(match, await self._loaded(match.id), seat, table=table)

    async def move_table(self, match: Match, channel_id: int) -> None:
        """A player has asked for the table here, so whatever was refused gets another try."""

        def move(at: Address) -> Address:
            origin_id = at.origin_id if at.channel_id == channel_id else channel_id
            text_only = tuple(audience for audience in at.text_only if audience != CHANNEL)
            return replace(at, origin_id=origin_id, channel_id=channel_id, text_only=text_only)

        await readdress(self._host, await self._loaded(match.id), move)

    async def retry_dms(self, user_id: int) -> None:
        """A player has changed their preferences, so their DMs get another try."""
        ids = [each.id for each in await self._host.summaries.playing(user_id)]
        for match in await self._host.matches.readable(ids):
            await readdress(
                self._host,
                await self._loaded(match.id),
                partial(_reopened, match.seat_for(user_id)),
            )
            self.deliver(match)

    async def retry_lost(self, guild_id: int | None) -> None:
        """Give another try to lost tables, here or anywhere, whose channels have become usable."""
        found = []
        for match_id, server_id, channel_id in await self._host.addresses.lost(guild_id):
            if (guild := self._client.get_guild(server_id)) and permissions.usable(
                guild, channel_id
            ):
                self._delivery(match_id).retry_channel = True
                found.append(match_id)
        self.catch_up(found)

    async def note_press(self, match: Match, reply: Reply, turn: int) -> None:
        """A press tells what its message shows, and that its channel is there."""
        delivery = await self._loaded(match.id)
        found_again = delivery.address.lost_at and reply.channel_id == delivery.address.channel_id
        if turn > match.turn:  # the database was put back to an earlier day
            delivery.redraw |= {post.message_id for post in delivery.posts.values()}
        if found_again or turn > match.turn:
            delivery.retry_channel = bool(delivery.address.lost_at)
            self.deliver(match)
        elif not reply.guild_id and (seat := match.seat_of(reply.user.id)) in delivery.behind:
            self._worker.dispatch(delivery, self._playing_from(match, seat or 0, private=False))

    async def note_deleted(self, message_id: int) -> None:
        if match_id := await self._host.posts.match_of(message_id):
            for match in await self._host.matches.readable([match_id]):
                if match.status.open:
                    await self._replace(match, lambda post: post.message_id == message_id)

    async def note_channel_deleted(self, guild_id: int, channel_id: int) -> None:
        """Lobbies there lapse, and matches find out that their tables are gone."""
        for status in (Status.LOBBY, Status.RUNNING):
            ids = [
                each.id
                for each in await self._host.summaries.open_in(guild_id, status, MOST_IN_A_CHANNEL)
            ]
            addresses = await self._host.addresses.of(ids)
            there = [id_ for id_, at in addresses.items() if at.channel_id == channel_id]
            for it in await self._host.matches.readable(there):
                if isinstance(it, Lobby):
                    await self._host.lobbies.lapse(it.id)
                else:
                    await self._replace(it, lambda post: post.audience == CHANNEL)

    async def _replace(self, match: Lobby | Match, deleted: Callable[[Post], bool]) -> None:
        delivery = await self._loaded(match.id)
        gone = list(filter(deleted, delivery.posts.values()))
        for post in gone:
            delivery.deleted.add(post.message_id)
            delivery.file(replace(post, shows=""))
        try:
            if gone:
                await self._host.posts.note_deleted(match.id, [post.message_id for post in gone])
        finally:
            self.deliver(match)

    def _playing_from(self, match: Match, seat: int, *, private: bool) -> Outbox:
        in_channel = self._delivery(match.id).in_channel
        if private:
            in_channel[seat] = self._host.steady() + TOKEN_SECONDS
        else:
            in_channel.pop(seat, None)
        return Outbox(seat, private)

    async def _catch_up(self) -> None:
        batch = list(islice(self._backlog, CATCH_UP_BATCH))
        try:
            for match in await self._host.matches.readable(batch):
                self.deliver(match)
            for id_ in batch:
                self._backlog.pop(id_, None)
        finally:
            self._catching_up = bool(self._backlog)
            if self._backlog:
                self._tasks.later("catch up", CATCH_UP_PAUSE, self._catch_up)

    async def _show_deadlines(self, seconds: float) -> None:
        self.catch_up(await self._host.summaries.shifted(seconds))

    def _forget(self, match_ids: Sequence[int]) -> None:
        """What is in memory would be saved again, and with it the erased player's DM channel."""
        for id_ in match_ids:
            if delivery := self._deliveries.get(id_):
                delivery.loaded = False

    def _delivery(self, match_id: int) -> Delivery:
        delivery = self._deliveries.get(match_id) or Delivery(match_id)
        self._recent[match_id] = self._deliveries[match_id] = delivery
        delivery.interrupted |= self._backlog.get(match_id, False)
        return delivery

    async def _loaded(self, match_id: int) -> Delivery:
        return await self._worker.load(self._delivery(match_id))


def _reopened(seat: int, address: Address) -> Address:
    return replace(
        address,
        closed_dms=tuple(other for other in address.closed_dms if other != seat),
        text_only=tuple(other for other in address.text_only if other != seat),
    )
