"""Keeping the messages of one match or tournament up to date, whatever goes wrong on the way."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache

from cogs.core.faults import DISCORD_FAULTS
from cogs.core.reply import TOKEN_SECONDS, Reply
from cogs.delivery.state import CHANNEL, Messages, Outbox, Plan
from cogs.delivery.sync import ChannelRefused, Sync
from cogs.delivery.transport import Transport
from host import Address, Host, Post, Posts, StoreError, Unavailable
from render.language import speaking, tr

log = logging.getLogger(__name__)

RETRY_SECONDS = (1, 6, 15, 30, 60, 300)
LOST_CHANNEL_REST = 10 * 60  # refused calls count towards a ban, so they are not repeated at once
REVISITS = 6
CATCH_UP_BATCH = 10
CATCH_UP_PAUSE = 6


class Failure(NamedTuple):
    since: float
    """The last moment, in play time, at which Discord was known to be taking calls."""
    tries: int = 0
    serious: bool = False
    """A retry has failed too."""
    retry_at: float = 0


class Delivery(Messages, ABC):
    """A subclass says which messages there should be. This makes Discord agree."""

    def __init__(self, id_: int, store: Posts, transport: Transport) -> None:
        super().__init__(id_, store)
        self.host = transport.host
        self.transport = transport
        self.revision = 0
        """The newest that every outbox has been asked to show."""
        self.interrupted = False
        """The last run of the bot stopped part-way through this delivery."""
        self.retry_channel = False
        """The channel is lost, and worth another try."""

        self.waiting: set[Outbox] = set()
        self.busy: dict[Outbox, asyncio.Task[None]] = {}
        self.failures: dict[Outbox, Failure] = {}
        self.passes: dict[Outbox, float] = {}
        """For each pass under way, what `Failure.since` will be if it fails."""
        self._revisits = 0

    @abstractmethod
    async def plan(self, outbox: Outbox) -> Plan:
        """What the outbox should hold now. Raises `Unavailable` if the subject is gone."""

    async def refresh(self) -> None:
        """Dispatch every outbox that may be behind."""
        self.dispatch([Outbox(CHANNEL)])

    async def on_idle(self) -> None:
        """An outbox has finished or failed. If all are done, store that for the next start."""
        if not (self.busy or self.failures):
            self.interrupted = False
            await self.save(self.revision)

    def can_wait(self, outbox: Outbox) -> bool:
        """Whether the outbox gives way in a rush, and then skips to the newest state."""
        return outbox.audience == CHANNEL and not self.replies

    async def on_refused(self, outbox: Outbox, channel_id: int) -> None:
        """Note that an audience refuses the bot, so that its people are reached some other way."""
        audience, now = outbox.audience, self.host.now()
        if outbox.private:
            self.posts = {key: post for key, post in self.posts.items() if key[0] != outbox}
        elif audience != CHANNEL:
            await self.readdress(lambda at: replace(at, closed_dms=(*at.closed_dms, audience)))
        elif channel_id in (self.address.channel_id, self.address.origin_id):
            await self.readdress(lambda at: replace(at, lost_at=now))
            self._revisit()
        await self.refresh()

    async def on_unanswered(self, reply: Reply, outbox: Outbox, name: str) -> None:
        """The outbox could not post what a command asked for, and the command still waits."""
        with speaking(reply.language):
            await reply.tell(tr("Discord won't let me post in this channel. Try another."))

    async def move_to(self, channel_id: int) -> None:
        """Someone has asked for the messages here, so whatever was refused gets another try."""

        def move(at: Address) -> Address:
            origin_id = at.origin_id if at.channel_id == channel_id else channel_id
            text_only = tuple(audience for audience in at.text_only if audience != CHANNEL)
            return replace(at, origin_id=origin_id, channel_id=channel_id, text_only=text_only)

        await self.readdress(move)
        self.retry_channel = bool(self.address.lost_at)

    def answer(self, reply: Reply, outbox: Outbox, name: str) -> None:
        """Make the answer to an interaction this message, in place of the one before."""
        if overtaken := self.replies.get((outbox, name)):
            self.transport.give_way(overtaken)
        self.replies[outbox, name] = reply
        self.dispatch([outbox])
        reply.answering.append(self.busy[outbox])

    async def note_deleted(self, deleted: Callable[[Post], bool]) -> None:
        await self.load()
        gone = {key: post for key, post in self.posts.items() if deleted(post)}
        for (outbox, _), post in gone.items():
            self.deleted.add(post.message_id)
            self.file(outbox, replace(post, shows=""))
        try:
            if gone:
                await self.store.note_deleted(self.id, [post.message_id for post in gone.values()])
        finally:
            await self.refresh()

    def dispatch(self, outboxes: Iterable[Outbox]) -> None:
        for outbox in outboxes:
            self.waiting.add(outbox)
            if outbox not in self.busy:
                self.busy[outbox] = self.host.tasks.start(partial(self._work, outbox))

    def dispatch_later(self, outbox: Outbox, seconds: float) -> None:
        """Dispatch the outbox after a delay, unless it is dispatched before then."""
        self.host.tasks.call_later((self, outbox), seconds, partial(self.dispatch, [outbox]))

    async def sync(self, outbox: Outbox) -> None:
        """One pass over an outbox. A transient fault is raised."""
        await self.load()
        asked = {key: reply for key, reply in self.replies.items() if key[0] == outbox}
        plan, channel_id = await self.plan(outbox), self.address.channel_id
        lost = outbox.audience == CHANNEL and bool(self.address.lost_at)
        if not lost or self.retry_channel or asked:
            self.retry_channel &= outbox.audience != CHANNEL
            try:
                unsure = self.interrupted or outbox in self.failures
                await Sync(self.transport, self, outbox, plan, unsure).run()
            except ChannelRefused:
                await self.on_refused(outbox, channel_id)
            except BaseException:
                self.retry_channel |= lost
                raise
            else:
                if lost:
                    self._revisits = 0
                    await self.readdress(lambda at: replace(at, lost_at=None))
                    await self.refresh()
        for key, reply in asked.items():
            if self.replies.get(key) is reply:
                await self.on_unanswered(self.replies.pop(key), *key)

    async def _work(self, outbox: Outbox) -> None:
        self.host.tasks.cancel((self, outbox))
        try:
            # Changes that come during a pass are met by one more, so versions between are skipped.
            while outbox in self.waiting:
                self.passes[outbox] = self.transport.accepted_at
                if self.can_wait(outbox):
                    await self.transport.throttle.wait_for_room()
                self.waiting.discard(outbox)
                await self.sync(outbox)
                self.failures.pop(outbox, None)
                self.transport.outage.mended((str(self), outbox))
        except Unavailable:
            self.transport.outage.mended((str(self), outbox))
            return
        except Exception as error:
            self._retry_later(outbox, error)
        finally:
            del self.busy[outbox]
            self.passes.pop(outbox, None)
        try:
            await self.on_idle()
        except Unavailable:
            return
        except StoreError as error:
            self._retry_later(outbox, error)

    def _revisit(self) -> None:
        """Try a lost channel again, ever less often. A change of permissions also brings a try."""

        async def revisit() -> None:
            self.retry_channel = True
            self.dispatch([Outbox(CHANNEL)])

        self._revisits += 1
        self.refused.clear()
        if self._revisits <= REVISITS:
            self.host.tasks.later((self, "lost"), LOST_CHANNEL_REST * self._revisits**2, revisit)

    def _retry_later(self, outbox: Outbox, error: Exception) -> None:
        now = self.host.steady()
        first = Failure(self.passes.get(outbox, self.transport.accepted_at))
        since, tries, _, retry_at = self.failures.get(outbox, first)
        serious = tries > 0
        if now >= retry_at - 0.1:  # a try that came early backs off no more
            retry_at, tries = now + RETRY_SECONDS[min(tries, len(RETRY_SECONDS) - 1)], tries + 1
        if isinstance(error, StoreError):  # it has done its own waiting, and stopped every clock
            retry_at, serious = max(retry_at, now + RETRY_SECONDS[1]), False
        elif not isinstance(error, DISCORD_FAULTS):
            log.error("Messages of %s are behind", self, exc_info=error)
        elif serious:
            self.transport.outage.broke((str(self), outbox), str(error) or type(error).__name__)
        self.failures[outbox] = Failure(since, tries, serious, retry_at)
        self.dispatch_later(outbox, retry_at - now)


DeliveryT = TypeVar("DeliveryT", bound=Delivery)


class Deliveries(Generic[DeliveryT]):
    """All those of one kind, and catching up with those that may be behind."""

    def __init__(self, host: Host, store: Posts, make: Callable[[int], DeliveryT]) -> None:
        self.store = store
        self._tasks = host.tasks
        self._make = make
        # A delivery lasts while work or a retry holds it, or while its tokens may be alive.
        self._alive: WeakValueDictionary[int, DeliveryT] = WeakValueDictionary()
        self._recent: TTLCache[int, DeliveryT] = TTLCache(5000, TOKEN_SECONDS, host.steady)
        self._backlog: dict[int, bool] = {}
        """Those whose messages may be behind, and whether the last run left them so."""
        self._catching_up = False

    def __getitem__(self, id_: int) -> DeliveryT:
        delivery = self._alive.get(id_) or self._make(id_)
        self._recent[id_] = self._alive[id_] = delivery
        if self._backlog.get(id_):
            self._backlog[id_], delivery.interrupted = False, True
        return delivery

    @property
    def alive(self) -> list[DeliveryT]:
        return list(self._alive.values())

    async def loaded(self, id_: int) -> DeliveryT:
        await (delivery := self[id_]).load()
        return delivery

    async def prepare(self) -> None:
        self._backlog = dict.fromkeys(await self.store.undelivered(), True)

    def catch_up(self, ids: Iterable[int] = ()) -> None:
        """Deliver these, and whatever the last run left, a little at a time."""
        for id_ in ids:
            self._backlog.setdefault(id_, False)
        if not self._catching_up:
            self._catching_up = True
            self._tasks.start(self._catch_up)

    async def note_deleted(self, message_id: int) -> None:
        if id_ := await self.store.open_owner_of(message_id):
            with suppress(Unavailable):
                await self[id_].note_deleted(lambda post: post.message_id == message_id)

    async def retry_lost(self, guild_id: int | None, usable: Callable[[int, int], bool]) -> None:
        """Try again the lost channels, here or anywhere, that pass `usable(server, channel)`."""
        lost = [id_ for id_, *where in await self.store.addresses.lost(guild_id) if usable(*where)]
        for id_ in lost:
            self[id_].retry_channel = True
        self.catch_up(lost)

    async def _catch_up(self) -> None:
        try:
            for id_ in list(islice(self._backlog, CATCH_UP_BATCH)):
                with suppress(Unavailable):
                    await self[id_].refresh()
                self._backlog.pop(id_, None)
        finally:
            self._catching_up = bool(self._backlog)
            if self._backlog:
                self._tasks.later((self, "catch up"), CATCH_UP_PAUSE, self._catch_up)
