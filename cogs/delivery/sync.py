"""One pass over one outbox: post what is missing, edit what is behind, delete what is over.

A transient fault is raised, for a retry. A lasting refusal steps down to the next thing that can
work: a fresh message for an edit, text for pictures, and another audience for this one.
"""

import logging
from dataclasses import dataclass, replace
from hashlib import blake2s

import discord

from cogs.core.faults import DISCORD_FAULTS, is_transient, token_expired
from cogs.core.screen import Screen
from cogs.delivery.state import CHANNEL, SCROLLED_AWAY, Messages, Outbox, Plan, Wanted
from cogs.delivery.throttle import URGENT
from cogs.delivery.transport import Transport
from host import Post
from render.language import speaking

log = logging.getLogger(__name__)

OLD_MESSAGE_QUOTA = 30046
REPOSTING = "reposting"
"""Saved before a copy is sent, so that after a kill the same nonce gives that copy back."""


class ChannelRefused(Exception):
    """The outbox's channel will not take a message that play depends on."""


@dataclass
class Sync:
    transport: Transport
    messages: Messages
    outbox: Outbox
    plan: Plan
    after_fault: bool
    """The last pass failed, so a send may give back that pass's message, with older content."""

    async def run(self) -> None:
        """Raises `ChannelRefused` if the audience cannot be reached here."""
        with speaking(self.plan.language):
            for wanted in self.plan.wanted:
                URGENT.set(self.plan.urgent and not wanted.alert)
                await self._step_down(wanted)
                if wanted.thread and self.messages.address.wants_thread:
                    await self._move_to_thread(wanted)
        URGENT.set(False)
        await self._delete_unwanted()

    @property
    def _public(self) -> bool:
        return self.outbox.audience == CHANNEL

    async def _step_down(self, wanted: Wanted) -> None:
        messages, key, post = self.messages, (self.outbox, wanted.name), self._post(wanted)
        done = not (wanted.live and post.message_id) if post else wanted.optional
        if key not in messages.replies and (done or key in messages.refused):
            return
        # A private message is in the server, whose limits on pictures hold for it.
        place = CHANNEL if self.outbox.private and messages.address.public else self.outbox.audience
        screen = _as_text(wanted) if place in messages.address.text_only else wanted.screen()
        if self.plan.preferences and self.plan.preferences.text_board:
            screen = screen.as_text()
        if not (refusal := await self._try(wanted, screen)):
            return
        if screen.pictures and not (refusal := await self._try(wanted, _as_text(wanted))):
            await messages.readdress(lambda at: replace(at, text_only=(*at.text_only, place)))
            return
        log.info("Discord refused the %s of %s: %s", wanted.name, messages, refusal)
        if wanted.essential:
            raise ChannelRefused
        messages.refused.add(key)

    async def _try(self, wanted: Wanted, screen: Screen) -> Exception | None:
        """Gives the lasting refusal, if there is one."""
        try:
            if not await self._answer(wanted, screen):
                await (self._show_privately if self.outbox.private else self._show)(wanted, screen)
        except discord.HTTPException as error:
            if is_transient(error):
                raise
            return error
        return None

    async def _show(self, wanted: Wanted, screen: Screen) -> None:
        post = self._post(wanted)
        kept = (
            post is not None
            and post.message_id not in self.messages.deleted
            and not await self._out_of_place(wanted, screen, post)
            and await self._edit(wanted, screen, post)
        )
        gone = wanted.stays and post and post.message_id in self.messages.deleted
        if not (kept or gone or wanted.optional):
            await self._send(wanted, screen, post)

    async def _show_privately(self, wanted: Wanted, screen: Screen) -> None:
        if not (post := self._post(wanted)):
            return
        if wanted.follows and (moved := await self.transport.repost_by_token(post, screen)):
            await self._keep(replace(post, message_id=moved, shows=screen.digest), post)
        elif post.shows != screen.digest or post.message_id in self.messages.redraw:
            self.messages.redraw.discard(post.message_id)
            self.messages.file(self.outbox, post := replace(post, shows=""))
            edited = await self.transport.edit_by_token(post.message_id, screen)
            if edited:
                self._note_shown()
                if self._post(wanted) is post:  # else another was pressed meanwhile
                    self.messages.file(self.outbox, replace(post, shows=screen.digest))
            elif self.after_fault:
                self.messages.missed.setdefault(self.outbox, self.transport.host.steady())

    async def _out_of_place(self, wanted: Wanted, screen: Screen, post: Post) -> bool:
        if self._public and post.channel_id != self.messages.address.channel_id:
            return not wanted.optional
        if not wanted.follows:
            return False
        index = self.plan.wanted.index(wanted)
        above, below = self.plan.wanted[:index], self.plan.wanted[index + 1 :]
        fixed = (self._post(each) for each in above if not each.live)
        if any(other and other.message_id > post.message_id for other in fixed):
            return True
        alerting = any(each.alert and not self._post(each) for each in below)
        behind = post.shows != screen.digest
        if not (alerting or behind):
            return False
        if behind and (post.shows == REPOSTING or self.transport.rationed(post)):
            return True
        if self.plan.over:
            return False
        later = self.transport.traffic.since(post.channel_id, post.message_id)
        if self._public:
            return later >= SCROLLED_AWAY
        if later or not alerting:
            return later > 0
        newest = await self.messages.store.newest_in(post.channel_id, self.plan.user_id)
        return newest > post.message_id

    async def _edit(self, wanted: Wanted, screen: Screen, post: Post) -> bool:
        """False if the message can no longer be edited."""
        messages = self.messages
        if post.shows == screen.digest and post.message_id not in messages.redraw:
            return True
        messages.redraw.discard(post.message_id)
        messages.file(self.outbox, replace(post, shows=""))  # an edit that seems to fail may land
        try:
            await self.transport.edit(post, screen)
        except discord.HTTPException as error:
            # A fresh message gets round the quota, unless none may be posted.
            if is_transient(error) and (error.code != OLD_MESSAGE_QUOTA or wanted.optional):
                raise
            if wanted.stays and not isinstance(error, discord.NotFound):
                raise
            messages.deleted.add(post.message_id)
            return False
        self._note_shown()
        messages.file(self.outbox, replace(post, shows=screen.digest))
        return True

    async def _send(self, wanted: Wanted, screen: Screen, old: Post | None) -> None:
        async def send(channel_id: int) -> int:
            key = (self.messages.id, self.outbox, wanted.name, channel_id, old and old.message_id)
            return await self.transport.send(
                channel_id,
                replace(screen, pings=(), roles=()) if old else screen,
                nonce=blake2s(repr(key).encode(), digest_size=12).hexdigest(),
                silent=wanted.silent or old is not None,
            )

        if old and wanted.follows:
            self.messages.file(self.outbox, replace(old, shows=REPOSTING))
            await self.messages.save()
        if self._public:
            message_id = await send(channel_id := self.messages.address.channel_id)
        else:
            channel_id, message_id = await self.transport.send_dm(self.plan.user_id, send)
        unsure = wanted.live and self.after_fault
        shows = "" if unsure else screen.digest
        post = Post(self.outbox.audience, wanted.name, channel_id, message_id, shows)
        await self._keep(post, old)
        if unsure:
            await self._edit(wanted, screen, post)

    async def _answer(self, wanted: Wanted, screen: Screen) -> bool:
        """Post as the answer to the interaction that asked for it, if there is one."""
        key = (self.outbox, wanted.name)
        if (reply := self.messages.replies.pop(key, None)) is None:
            return False
        try:
            handle = await reply.send_exactly(screen, private=self.outbox.private)
        except DISCORD_FAULTS as error:
            log.debug("Could not answer a command in %s: %s", self.messages, error)
            if self.outbox.private:
                self.messages.missed[self.outbox] = self.transport.host.steady()
            if token_expired(error):
                return False
            by_channel = is_transient(error) and not self.outbox.private
            if by_channel and not (reply.unfinished and self._post(wanted)):
                self.transport.give_way(reply)
                return False
            if self.messages.replies.setdefault(key, reply) is not reply:
                self.transport.give_way(reply)
            if by_channel:  # the message that is there must not wait for the retry
                await self._show(wanted, screen)
            raise
        self.transport.lend(handle)
        where = (reply.channel_id, handle.message_id)
        post = Post(self.outbox.audience, wanted.name, *where, screen.digest)
        await self._keep(post, self._post(wanted))
        return True

    async def _keep(self, post: Post, old: Post | None) -> None:
        self._note_shown()
        if old and old.message_id != post.message_id:
            self.messages.retire(self.outbox, old)
        self.messages.file(self.outbox, post)
        if not self.outbox.private:
            # A press on it before we knew that it had landed made it look like a private hand.
            key = (Outbox(post.audience, private=True), post.name)
            if (twin := self.messages.posts.get(key)) and twin.message_id == post.message_id:
                del self.messages.posts[key]
            await self.messages.save()

    def _note_shown(self) -> None:
        self.transport.note_accepted()
        self.messages.missed.pop(self.outbox, None)

    async def _delete_unwanted(self) -> None:
        messages, names = self.messages, {each.name for each in self.plan.wanted}
        shut = self.plan.user_id and self.outbox.audience in messages.address.closed_dms
        for key, post in list(messages.posts.items()):
            if key[0] == self.outbox and post.name not in names:
                try:
                    if self.outbox.private:
                        await self.transport.delete_by_token(post.message_id)
                    elif post.message_id and not shut:
                        await self.transport.delete(post)
                except discord.HTTPException as error:
                    if is_transient(error):
                        raise
                messages.posts.pop(key, None)

    async def _move_to_thread(self, wanted: Wanted) -> None:
        post = self._post(wanted)
        thread_id = await self.transport.open_thread(post, wanted.thread) if post else None
        await self.messages.readdress(
            lambda at: replace(at, wants_thread=False, channel_id=thread_id or at.channel_id)
        )

    def _post(self, wanted: Wanted) -> Post | None:
        return self.messages.posts.get((self.outbox, wanted.name))


def _as_text(wanted: Wanted) -> Screen:
    return (wanted.text_screen or wanted.screen)().as_text()
