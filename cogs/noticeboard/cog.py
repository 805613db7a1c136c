"""Keeping every noticeboard current, with the calls that matches leave spare."""

from dataclasses import replace
from math import inf

import discord

from cogs.app.base import Cog, Services, listener
from cogs.delivery.delivery import Deliveries, Delivery
from cogs.delivery.state import CHANNEL, Outbox, Plan, Wanted
from cogs.noticeboard.screens import NoticeboardScreens
from host.match.clock import MINUTE
from host.play.booking import month_before, month_of
from render.language import speaking

STARTS_A_SECOND = 40
AT_ONCE = 6
"""Noticeboards being drawn together. With more, a move's pictures would queue behind theirs."""
HANDLED_SECONDS = 5
"""By when an interaction is taken to have made its change."""
BOARD = "board"
"""The noticeboard's own post. A month's podium is named for its month."""


class NoticeboardDelivery(Delivery):
    def __init__(self, guild_id: int, cog: Cog) -> None:
        super().__init__(guild_id, cog.host.noticeboards.posts, cog.courier.transport)
        self._cog = cog
        self._noticeboards = cog.host.noticeboards
        self.revision = 1
        self.synced_at = -inf
        self._month_waits = False

    async def put_up(self, channel_id: int, language: str | None) -> None:
        await self._noticeboards.put_up(self.id, channel_id)
        await self.load()
        await self.move_to(channel_id)
        await self.readdress(lambda at: replace(at, language=language))
        await self.refresh()

    async def take_down(self) -> None:
        await self._noticeboards.take_down(self.id)
        await self.refresh()

    async def plan(self, outbox: Outbox) -> Plan:
        since, month = self._noticeboards.up.get(self.id), month_of(self.host.now())
        waited, self._month_waits = self._month_waits, False
        ended = month_before(month) if since and since < month else None
        # An earlier month's podium stays in the channel, so it is forgotten and not deleted.
        for key in [key for key in self.posts if key[1][0].isdigit() and key[1] != ended]:
            del self.posts[key]
        if since is None:
            return Plan([])
        cog, channel_id = self._cog, self.address.channel_id
        screens = NoticeboardScreens(self.host, cog.presenters, cog.client, self.id, channel_id)
        language = (await self.host.servers.settings(self.id)).language or self.address.language
        with speaking(language):
            board = await screens.board(month)
            podium = await screens.month_end(ended) if ended else None
        wanted = [Wanted(BOARD, lambda: board, live=True, stays=True, silent=True)]
        if ended and podium:
            # It waits for one pass, which may find that the noticeboard has been deleted.
            self._month_waits = not (waited or self.post(CHANNEL, ended))
            its = replace(wanted[0], name=ended, screen=lambda: podium, optional=self._month_waits)
            wanted.append(its)
        return Plan(wanted, language)

    async def sync(self, outbox: Outbox) -> None:
        await super().sync(outbox)
        self.synced_at = self.host.steady()
        for post in [post for post in self.posts.values() if post.message_id in self.deleted]:
            if post.name == BOARD:
                del self.posts[outbox, BOARD]
                await self.take_down()
            else:
                self.file(outbox, replace(post, message_id=0))
        if self._month_waits:
            await self.refresh()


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
        boards.on_touch = self._queue_up
        self.host.tournaments.listeners.append(lambda it: boards.touch(it.guild_id))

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

    @listener
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        if (guild_id := channel.guild.id) in self._noticeboards.up:
            await self.deliveries[guild_id].note_deleted(lambda post: post.channel_id == channel.id)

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
