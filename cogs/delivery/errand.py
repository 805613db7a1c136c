"""One pass along one lane: post what is missing, edit what is behind, delete what is over."""

import logging
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import blake2s

import discord

from cogs.delivery import plan
from cogs.delivery.desk import CHANNEL, HAND, OPENING, Desk, Lane
from cogs.delivery.plan import Wanted
from cogs.delivery.traffic import SCROLLED_AWAY, Traffic
from cogs.delivery.transport import NEEDS_REPOST, UNREACHABLE, Transport, passing
from cogs.presenter import Presenter
from cogs.reply import DISCORD_FAULTS, worth_repeating
from cogs.screen import Screen
from host import Host, Match, Post

log = logging.getLogger(__name__)

OLD_SECONDS = 55 * 60  # Discord rations edits to messages over an hour old
LOST_CHANNEL_REST = 10 * 60  # refused calls count towards a ban, so they are not repeated at once


class _Unreachable(Exception):
    """The lane's own channel refuses the bot."""


@dataclass
class Errand:
    host: Host
    transport: Transport
    traffic: Traffic
    presenter: Presenter
    desk: Desk
    match: Match
    lane: Lane

    async def run(self) -> bool:
        """False if the lane's channel has just refused the bot."""
        if self.lane.private:
            await self._private_hand()
            return True
        lost_at = self.match.lost_at if self._public else None
        if lost_at and self.host.now() < lost_at + LOST_CHANNEL_REST:
            return True
        try:
            await self._converge()
        except _Unreachable:
            await self._give_up()
            return False
        if lost_at:
            await self.host.matches.amend(self.match.id, lost_at=None)
        return True

    @property
    def _public(self) -> bool:
        return self.lane.audience == CHANNEL

    async def _converge(self) -> None:
        wanted = plan.wanted(self.match, self.lane.audience, self.presenter, self.desk)
        for index, each in enumerate(wanted):
            await self._attempt(self._bring(each, wanted[:index], wanted[index + 1 :]))
            if each.name == OPENING and self._public and self.match.wants_thread:
                await self._move_to_thread()
        names = {each.name for each in wanted}
        for post in self.desk.posts_for(self.lane.audience):
            if post.name not in names:
                with suppress(_Unreachable):
                    await self._attempt(self.transport.delete(post))
                self.desk.drop(post)

    async def _attempt(self, step: Awaitable[None]) -> None:
        """A message that Discord will never take must not hold up the ones behind it."""
        try:
            await step
        except discord.HTTPException as error:
            if error.code in UNREACHABLE:
                raise _Unreachable from error
            if passing(error):
                raise
            if error.code not in NEEDS_REPOST:
                log.warning("Discord refused a message of match %s: %s", self.match.name, error)

    async def _bring(self, wanted: Wanted, above: list[Wanted], below: list[Wanted]) -> None:
        post = self._post(wanted.name)
        if (post and not wanted.live) or (not post and wanted.optional):
            return
        screen = wanted.screen()
        if await self._answer(wanted.name, screen, post):
            return
        kept = (
            post is not None
            and post.message_id not in self.desk.deleted
            and not (wanted.follows and await self._out_of_place(post, screen, above, below))
            and await self._edit(post, screen)
        )
        if not kept and not wanted.optional:
            await self._send(wanted, screen, post)

    async def _out_of_place(
        self, post: Post, screen: Screen, above: list[Wanted], below: list[Wanted]
    ) -> bool:
        if self._public and post.channel_id != self.match.channel_id:
            return True
        others = (self._post(each.name) for each in above if not each.live)
        if any(other and other.message_id > post.message_id for other in others):
            return True
        alerting = any(each.alert and not self._post(each.name) for each in below)
        if not (alerting or post.shows != screen.digest):
            return False
        if self._old(post) and not self.transport.handle(post.message_id):
            return True
        if not self.match.running:
            return False
        later = self.traffic.since(post.channel_id, post.message_id)
        if self._public:
            return later >= SCROLLED_AWAY
        if later or not alerting:
            return later > 0
        return await self.host.posts.newest_in(post.channel_id, self._user_id) > post.message_id

    async def _edit(self, post: Post, screen: Screen) -> bool:
        """False if the message can no longer be edited."""
        if post.shows == screen.digest and post.message_id not in self.desk.redraw:
            return True
        self.desk.redraw.discard(post.message_id)
        self.desk.file(replace(post, shows=""))  # an edit that seems to fail may yet land
        try:
            await self.transport.edit(post, screen, urgent=not self._public)
        except (discord.HTTPException, discord.RateLimited) as error:
            if not self._beyond_editing(post, error):
                raise
            self.desk.deleted.add(post.message_id)
            return False
        self.desk.file(replace(post, shows=screen.digest))
        return True

    def _beyond_editing(
        self, post: Post, error: discord.HTTPException | discord.RateLimited
    ) -> bool:
        if isinstance(error, discord.RateLimited):  # discord.py drops the edit quota's own code
            return self._old(post)
        left_behind = self._public and post.channel_id != self.match.channel_id
        return error.code in NEEDS_REPOST or (left_behind and not passing(error))

    def _old(self, post: Post) -> bool:
        posted_at = discord.utils.snowflake_time(post.message_id).timestamp()
        return self.host.now() - posted_at > OLD_SECONDS

    async def _send(self, wanted: Wanted, screen: Screen, old: Post | None) -> None:
        channel_id = await self._channel_id()
        key = (self.match.id, self.lane, wanted.name, channel_id, old and old.message_id)
        message_id = await self.transport.send(
            channel_id,
            replace(screen, pings=()) if old else screen,
            nonce=blake2s(repr(key).encode(), digest_size=12).hexdigest(),
            silent=old is not None,
            urgent=not self._public and not wanted.alert,
        )
        # After a fault the nonce may have given back an earlier attempt, with older content.
        unsure = wanted.live and (self.desk.interrupted or self.desk.failures[self.lane])
        shows = "" if unsure else screen.digest
        await self._keep(Post(self.lane.audience, wanted.name, channel_id, message_id, shows), old)
        if unsure:
            self.desk.waiting.add(self.lane)

    async def _answer(self, name: str, screen: Screen, old: Post | None) -> bool:
        """Post as the answer to the command that asked for it, if there is one."""
        if (reply := self.desk.replies.pop((self.lane, name), None)) is None:
            return False
        try:
            handle = await reply.send(screen, private=self.lane.private)
        except DISCORD_FAULTS as error:
            if self.lane.private and worth_repeating(error):  # there is no other way to send it
                self.desk.replies.setdefault((self.lane, name), reply)
                raise
            log.warning("Could not answer a command in match %s: %s", self.match.name, error)
            return False
        self.transport.lend(handle)
        post = Post(self.lane.audience, name, reply.channel_id, handle.message_id, screen.digest)
        if not self.lane.private:
            await self._keep(post, old)
            return True
        self.desk.private_hands[self.lane.audience] = post
        if old:
            await self.transport.delete_by_token(old.message_id)
        return True

    async def _keep(self, post: Post, old: Post | None) -> None:
        """The replaced message stays on file, under a name nobody wants, until it is deleted."""
        self.desk.file(post)
        if old and old.message_id != post.message_id:
            self.desk.file(replace(old, name=f"old-{old.message_id}"))
        await self.host.posts.save(self.match.id, (self.desk.posts or {}).values())

    async def _private_hand(self) -> None:
        seat, hands = self.lane.audience, self.desk.private_hands
        screen = self.presenter.hand(self.match, seat, self.desk.draft(self.lane, self.match.turn))
        if await self._answer(HAND, screen, hands.get(seat)) or not (post := hands.get(seat)):
            return
        if post.shows != screen.digest:
            edited = await self.transport.edit_by_token(post.message_id, screen)
            if edited and hands.get(seat) is post:
                hands[seat] = replace(post, shows=screen.digest)

    async def _move_to_thread(self) -> None:
        opening = self._post(OPENING)
        name = f"{self.presenter.title} · {self.match.name}"
        thread_id = await self.transport.open_thread(opening, name) if opening else None
        self.match = await self.host.matches.amend(
            self.match.id, wants_thread=False, channel_id=thread_id or self.match.channel_id
        )

    async def _give_up(self) -> None:
        seat, tried, now = self.lane.audience, self.match.channel_id, self.host.now()

        def mark(match: Match) -> Match:
            if not self._public:
                return match.with_seat(seat, dm_closed=True)
            return replace(match, lost_at=now) if match.channel_id == tried else match

        await self.host.matches.change(self.match.id, mark)

    async def _channel_id(self) -> int:
        if self._public or self.match.guild_id is None:
            return self.match.channel_id
        if (channel_id := await self.host.players.dm_channel(self._user_id)) is None:
            channel_id = await self.transport.open_dm(self._user_id)
            await self.host.players.remember_dm_channel(self._user_id, channel_id)
        return channel_id

    @property
    def _user_id(self) -> int:
        return self.match.seats[self.lane.audience].reachable_id or 0

    def _post(self, name: str) -> Post | None:
        return self.desk.post(self.lane.audience, name)
