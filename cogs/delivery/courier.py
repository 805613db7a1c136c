"""Running errands until every message of a match shows its newest state."""

import asyncio
import logging
from collections.abc import Mapping
from functools import partial
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from cogs.delivery import plan
from cogs.delivery.desk import CHANNEL, HAND, OPENING, TABLE, Desk, Lane
from cogs.delivery.errand import LOST_CHANNEL_REST, Errand
from cogs.delivery.traffic import Traffic
from cogs.delivery.transport import Transport
from cogs.presenter import Presenter
from cogs.reply import DISCORD_FAULTS, TOKEN_SECONDS, Reply
from host import Host, Match, MatchUnavailable, Post, StoreError
from host.tasks import Tasks

log = logging.getLogger(__name__)

RETRY_SECONDS = (1, 6, 15, 30, 60, 300)
REVISITS = 6
RESUME_BATCH = 10
RESUME_PAUSE = 6
ANNOUNCE_SECONDS = 2


class Courier:
    def __init__(
        self, client: discord.Client, host: Host, presenters: Mapping[str, Presenter], tasks: Tasks
    ) -> None:
        self._host = host
        self._presenters = presenters
        self._tasks = tasks
        self.transport = Transport(client, host.now)
        self.traffic = Traffic()
        # A desk lasts while an errand or a retry holds it, or while its tokens may be alive.
        self._desks: WeakValueDictionary[int, Desk] = WeakValueDictionary()
        self._recent: TTLCache[int, Desk] = TTLCache(5000, TOKEN_SECONDS, host.now)
        self._interrupted: dict[int, None] = {}
        host.matches.listeners.append(self.deliver)

    async def prepare(self) -> None:
        self._interrupted = dict.fromkeys(await self._host.posts.undelivered())

    async def resume(self) -> None:
        """Finish what the last run left undelivered, a little at a time."""
        self._tasks.later("resume", RESUME_PAUSE, self.resume)
        batch = list(self._interrupted)[:RESUME_BATCH]
        for match in await self._host.matches.readable(batch):
            self.deliver(match)
        for id_ in batch:
            self._interrupted.pop(id_, None)
        if not self._interrupted:
            self._tasks.cancel("resume")

    def deliver(self, match: Match) -> None:
        desk = self._desk(match.id)
        self._interrupted.pop(match.id, None)
        desk.revision = max(desk.revision, match.revision)
        seats = match.people if match.progress else ()
        for lane in (*map(Lane, seats), Lane(CHANNEL)):
            self._dispatch(desk, lane)
        for seat in desk.private_hands:
            self._dispatch(desk, Lane(seat, private=True))

    def answer(self, reply: Reply, match: Match, lane: Lane, name: str) -> None:
        """Make the answer to a command the match's live message, in place of the one before."""
        desk = self._desk(match.id)
        desk.drafts.pop(lane, None)
        if overtaken := desk.replies.get((lane, name)):
            self._tasks.start(partial(overtaken.tell, "Done. The newest position is below."))
        desk.replies[lane, name] = reply
        self._dispatch(desk, lane)

    async def announce(self, reply: Reply, match: Match) -> None:
        """Answer with a new match's opening message, and wait a little for its table to follow."""
        self.answer(reply, match, Lane(CHANNEL), OPENING)
        await self.posted(match)

    async def posted(self, match: Match) -> None:
        """Wait a little for a match's messages to reach its channel."""
        if errands := self._desk(match.id).busy.get(Lane(CHANNEL)):
            await asyncio.wait([errands], timeout=ANNOUNCE_SECONDS)

    def send_hand(self, reply: Reply, match: Match, seat: int) -> None:
        """A fresh hand where the player is: the live one in their DM, a private one elsewhere."""
        in_dm = reply.guild_id is None and plan.takes_dms(match, seat)
        self.answer(reply, match, Lane(seat, private=not in_dm), HAND)

    async def redraw_hand(self, reply: Reply, match: Match, seat: int, draft: str = "") -> None:
        """Bring the pressed hand up to date, however old it is, showing a draft if there is one."""
        desk = await self._loaded(self._desk(match.id))
        pressed = reply.pressed.id if reply.pressed else 0
        live = desk.post(seat, HAND)
        lane = Lane(seat, private=not (live and live.message_id == pressed))
        desk.drafts[lane] = (match.turn, draft)
        if lane.private:
            desk.private_hands[seat] = Post(seat, HAND, reply.channel_id, pressed, shows="")
        else:
            desk.redraw.add(pressed)
        self._dispatch(desk, lane)

    async def link(self, match: Match, name: str = TABLE) -> str:
        desk = await self._loaded(self._desk(match.id))
        post = desk.post(CHANNEL, name) if match.guild_id else desk.post(0, HAND)
        return plan.link(match, post)

    async def note_deleted(self, message_id: int) -> None:
        if match_id := await self._host.posts.match_of(message_id):
            for match in await self._host.matches.readable([match_id]):
                if match.status.open:
                    self._desk(match_id).deleted.add(message_id)
                    self.deliver(match)

    def _desk(self, match_id: int) -> Desk:
        desk = self._recent[match_id] = self._desks.setdefault(match_id, Desk(match_id))
        desk.interrupted |= match_id in self._interrupted
        return desk

    async def _loaded(self, desk: Desk) -> Desk:
        if desk.posts is None:
            posts = await self._host.posts.of(desk.match_id)
            if desk.posts is None:  # another lane may have got there first
                desk.posts = {(post.audience, post.name): post for post in posts}
        return desk

    def _dispatch(self, desk: Desk, lane: Lane) -> None:
        desk.waiting.add(lane)
        if lane not in desk.busy:
            desk.busy[lane] = self._tasks.start(partial(self._work, desk, lane))

    async def _work(self, desk: Desk, lane: Lane) -> None:
        self._tasks.cancel((desk, lane))
        try:
            # Changes that come during a pass are met by one more, so versions between are skipped.
            while lane in desk.waiting:
                desk.waiting.discard(lane)
                await self._errand(desk, lane)
                desk.failures.pop(lane, None)
        except MatchUnavailable:
            return
        except Exception as error:
            self._retry_later(desk, lane, error)
            return
        finally:
            del desk.busy[lane]
        if not desk.busy and not desk.failures:
            desk.interrupted = False
            await self._sign_off(desk, lane)

    async def _errand(self, desk: Desk, lane: Lane) -> None:
        await self._loaded(desk)
        match = await self._host.matches.get(desk.match_id)
        presenter = self._presenters[match.game_name]
        asked = {key: reply for key, reply in desk.replies.items() if key[0] == lane}
        errand = Errand(self._host, self.transport, self.traffic, presenter, desk, match, lane)
        if not await errand.run() and lane.audience == CHANNEL:
            self._revisit(desk)
        for key, reply in asked.items():
            if desk.replies.get(key) is reply:
                await self._answer_otherwise(desk.replies.pop(key), match, *key)

    async def _answer_otherwise(self, reply: Reply, match: Match, lane: Lane, name: str) -> None:
        """The lane could not post what a command asked for, and the command still waits."""
        if name == HAND:
            self.answer(reply, match, Lane(lane.audience, private=True), HAND)
        elif name != OPENING:  # which a hand follows in any case
            await reply.tell("Discord won't let me post in this channel. Try another.")

    def _revisit(self, desk: Desk) -> None:
        """Try a lost channel again, ever less often. A change of permissions also brings a try."""
        desk.refusals += 1
        if desk.refusals <= REVISITS:
            delay = LOST_CHANNEL_REST * desk.refusals**2 + 1
            self._tasks.later((desk, "lost"), delay, partial(self._retry, desk, Lane(CHANNEL)))

    async def _sign_off(self, desk: Desk, lane: Lane) -> None:
        try:
            await self._host.posts.save(desk.match_id, (desk.posts or {}).values(), desk.revision)
        except StoreError as error:
            self._retry_later(desk, lane, error)

    def _retry_later(self, desk: Desk, lane: Lane, error: Exception) -> None:
        expected = isinstance(error, (*DISCORD_FAULTS, StoreError))
        delay = RETRY_SECONDS[min(desk.failures[lane], len(RETRY_SECONDS) - 1)]
        if isinstance(error, StoreError):
            delay = max(delay, RETRY_SECONDS[1])  # the store has done its own waiting
        desk.failures[lane] += 1
        if expected and desk.failures[lane] > 1:  # more than a hiccup
            self._host.clock.excuse(desk.match_id, delay)
        log.warning(
            "Messages of match %s are behind (%r); trying again in %s s",
            *(desk.match_id, error, delay),
            exc_info=not expected,
        )
        self._tasks.later((desk, lane), delay, partial(self._retry, desk, lane))

    async def _retry(self, desk: Desk, lane: Lane) -> None:
        self._dispatch(desk, lane)
