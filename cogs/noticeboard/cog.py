"""Keeping every noticeboard current, with the calls that matches leave spare."""

from contextlib import suppress
from functools import partial

import discord

from cogs.app.base import Cog, Services, listener
from cogs.delivery.deliveries import Deliveries
from cogs.noticeboard.delivery import NoticeboardDelivery
from host import Unavailable
from host.match.clock import MINUTE

STARTS_A_SECOND = 40
AT_ONCE = 6
"""Or their pictures would queue ahead of a move's."""
HANDLED_SECONDS = 5


class NoticeboardCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._noticeboards = boards = self.host.noticeboards
        self.deliveries = Deliveries(
            self.host, boards.posts, lambda guild_id: NoticeboardDelivery(guild_id, self)
        )
        self._queue: dict[int, None] = {}
        self._in_hand: list[NoticeboardDelivery] = []
        self.courier.kinds.append(self.deliveries)
        boards.listeners.append(self._queue_up)
        self.host.tournaments.listeners.append(
            lambda id_: boards.up and self.host.tasks.start(partial(self._note_tournament, id_))
        )

    async def cog_load(self) -> None:
        await self._noticeboards.load()

    @listener
    async def on_ready(self) -> None:
        """Only those that differ from what they show are edited."""
        self._noticeboards.touch(*self._noticeboards.up)

    @listener
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Any command or press may change one: with a new name, a bar or a setting."""
        if (guild_id := interaction.guild_id or 0) in self._noticeboards.up:
            self._touch_in(HANDLED_SECONDS, guild_id, interaction.id)

    async def _note_tournament(self, id_: int) -> None:
        with suppress(Unavailable):
            self._noticeboards.touch((await self.host.tournaments.get(id_)).guild_id)

    def _queue_up(self, guild_id: int) -> None:
        if not self._queue:
            self.host.tasks.later(self, 1 / STARTS_A_SECOND, self._start_next)
        self._queue[guild_id] = None

    async def _start_next(self) -> None:
        self._in_hand = [each for each in self._in_hand if each.busy]
        throttle = self.courier.transport.throttle
        room = len(self._in_hand) < AT_ONCE and throttle.made_lately() < STARTS_A_SECOND
        while room and self._queue:
            del self._queue[guild_id := next(iter(self._queue))]
            delivery = self.deliveries[guild_id]
            rest = MINUTE if delivery.busy else delivery.synced_at + MINUTE - self.host.steady()
            if rest > 0:
                self._touch_in(rest, guild_id, guild_id)
            elif self.client.get_guild(guild_id):
                self._in_hand.append(delivery)
                await delivery.refresh()
                break
        if self._queue:
            self.host.tasks.later(self, 1 / STARTS_A_SECOND, self._start_next)

    def _touch_in(self, seconds: float, guild_id: int, key: object) -> None:
        self.host.tasks.call_later((self, key), seconds, lambda: self._noticeboards.touch(guild_id))
