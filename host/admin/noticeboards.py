"""Which servers have a noticeboard, and when what one shows may have changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from data import servers as store
from data.addresses import NOTICEBOARD
from data.database import Transaction
from data.models import Source
from data.posts import Posts
from host.match.clock import DAY
from host.match.values import Match
from host.play.booking import month_of
from host.play.matches import Matches
from host.runtime.part import Part

MIDNIGHT_TIMER = "midnight"


@dataclass(eq=False)
class Noticeboards(Part):
    _matches: Matches

    def __post_init__(self) -> None:
        self.posts = Posts(self._db, NOTICEBOARD)
        self.up: dict[int, str] = {}
        """By server: the month in which its noticeboard went up."""
        self.on_touch: Callable[[int], object] = lambda guild_id: None
        """Told the id of a server whose noticeboard may be behind."""
        self._matches.listeners.append(lambda match: self.touch(match.guild_id))
        self._matches.on_finish.append(self._note_daily_result)
        self._timers.handlers[MIDNIGHT_TIMER] = self._turn_the_day

    async def load(self) -> None:
        self.up = await store.noticeboards(self._db)

    async def put_up(self, guild_id: int, channel_id: int) -> None:
        await self._await_midnight()
        async with self._db.transaction() as tx:
            await store.put_up_noticeboard(tx, guild_id, channel_id, month := month_of(self._now()))
        self.up[guild_id] = month

    async def take_down(self, guild_id: int) -> None:
        await store.take_down_noticeboard(self._db, guild_id)
        self.up.pop(guild_id, None)

    def touch(self, *guild_ids: int | None) -> None:
        for guild_id in self.up.keys() & guild_ids:
            self.on_touch(guild_id)

    async def touch_servers_of(self, tx: Transaction, user_id: int) -> None:
        tx.on_commit.append(partial(self.touch, *await store.of_member(tx, user_id)))

    async def _note_daily_result(self, tx: Transaction, match: Match) -> None:
        if match.source is Source.DAILY:  # which may be on the board of any of its player's servers
            await self.touch_servers_of(tx, match.seats[0].user_id or 0)

    async def _turn_the_day(self, _: int) -> None:
        self.touch(*self.up)
        if self.up:
            await self._await_midnight()

    async def _await_midnight(self) -> None:
        await self._timers.set(MIDNIGHT_TIMER, 0, (self._now() // DAY + 1) * DAY, calendar=True)
