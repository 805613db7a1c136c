"""All the deliveries of one kind, and catching up with those that may be behind."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache

from cogs.core.reply import TOKEN_SECONDS
from cogs.delivery.delivery import Delivery
from host import Host, Posts, Unavailable

CATCH_UP_BATCH = 10
CATCH_UP_PAUSE = 6

DeliveryT = TypeVar("DeliveryT", bound=Delivery)


class Deliveries(Generic[DeliveryT]):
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
