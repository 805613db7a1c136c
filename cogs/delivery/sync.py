"""One pass over one outbox: post what is missing, edit what is behind, delete what is over.

A transient fault is raised, for a retry. A lasting refusal steps down to the next thing
that can work: a fresh message for an edit, text for pictures, and another audience for this one.
"""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2s
from typing import Any

import discord

from cogs.core.faults import DISCORD_FAULTS, is_transient, token_expired
from cogs.core.presenter import Presenter
from cogs.core.screen import Part, Screen
from cogs.delivery import plan
from cogs.delivery.plan import Wanted
from cogs.delivery.state import CHANNEL, HAND, OPENING, Delivery, Outbox
from cogs.delivery.traffic import SCROLLED_AWAY, Traffic
from cogs.delivery.transport import Transport
from host import Address, Host, Lobby, Match, Post, Summary
from render.language import speaking, tr

log = logging.getLogger(__name__)

Footer = Callable[[Match, int], Awaitable[Sequence[Part]]]
"""What the source of a match adds under a seat's hand."""


class ChannelRefused(Exception):
    """The outbox's channel will not take a message that play depends on."""


async def readdress(host: Host, delivery: Delivery, change: Callable[[Address], Address]) -> None:
    async with delivery.readdressing:
        changed = change(delivery.address)
        await host.addresses.update(delivery.match_id, delivery.address, changed)
        delivery.address = changed


@dataclass
class Sync:
    host: Host
    transport: Transport
    traffic: Traffic
    presenter: Presenter[Any]
    delivery: Delivery
    match: Lobby | Match
    outbox: Outbox
    footer: Footer | None
    another_waits: bool = False
    footer_parts: Sequence[Part] = ()

    async def run(self) -> None:
        """Raises `ChannelRefused` if the audience cannot be reached here."""
        language = await self._language()
        if isinstance(self.match, Match) and self._seat not in (None, *self.match.awaited):
            self.another_waits = await self.host.summaries.any_awaits(self._user_id)
        with speaking(language):
            if self.footer and isinstance(self.match, Match) and self._seat is not None:
                self.footer_parts = await self.footer(self.match, self._seat)
            wanted = self._plan(as_text=self._text_only)
            for index, each in enumerate(wanted):
                await self._step_down(index, wanted)
                if each.name == OPENING and self._public and self.delivery.address.wants_thread:
                    await self._move_to_thread()
        if not self.outbox.private:
            await self._delete_all_but({each.name for each in wanted})

    @property
    def _public(self) -> bool:
        return self.outbox.audience == CHANNEL

    @property
    def _seat(self) -> int | None:
        return None if self._public else self.outbox.audience

    @property
    def _user_id(self) -> int:
        return self.match.seats[self.outbox.audience].reachable_id or 0

    @property
    def _place(self) -> int:
        """The audience whose limits on pictures hold here. A private hand is in the server."""
        return CHANNEL if self.outbox.private and self.match.guild_id else self.outbox.audience

    @property
    def _text_only(self) -> bool:
        return self._place in self.delivery.address.text_only

    async def _language(self) -> str | None:
        if not self._public:
            return self.match.seats[self.outbox.audience].preferences.reads
        settings = await self.host.servers.settings(self.match.guild_id)
        return settings.language or self.delivery.address.language

    def _plan(self, *, as_text: bool) -> list[Wanted]:
        seen: Summary
        if isinstance(self.match, Lobby):
            seen = self.host.summaries.of(self.match)
        else:
            seen = self.host.snapshot(self.match, self._seat)
            seen = replace(
                seen, text_board=seen.text_board or as_text, another_waits=self.another_waits
            )
        wanted = plan.wanted(seen, self.outbox, self.presenter, self.delivery)
        if self.delivery.address.settled and not self.outbox.private:
            return [replace(each, follows=False, optional=True) for each in wanted]
        return wanted

    def _draw(self, wanted: Wanted, *, as_text: bool) -> Screen:
        screen = wanted.screen()
        if wanted.name == HAND:
            screen = replace(screen, parts=(*screen.parts, *self.footer_parts))
        if as_text and wanted.follows:
            return screen.as_text().noting(
                tr("Discord refuses my pictures here, so this is the text board.")
            )
        prefers = self._seat is not None and self.match.seats[self._seat].preferences.text_board
        return screen.as_text() if as_text or prefers else screen

    async def _step_down(self, index: int, wanted: list[Wanted]) -> None:
        each, delivery = wanted[index], self.delivery
        key = (self.outbox.audience, each.name)
        post = self._post(each.name)
        asked = (self.outbox, each.name) in delivery.replies
        if not asked and (
            (post and not each.live) or (not post and each.optional) or key in delivery.refused
        ):
            return
        screen = self._draw(
            self._plan(as_text=True)[index] if self._text_only else each, as_text=self._text_only
        )
        if not (refusal := await self._try(screen, index, wanted)):
            return
        if screen.pictures:
            text = self._draw(self._plan(as_text=True)[index], as_text=True)
            if not (refusal := await self._try(text, index, wanted)):
                place = self._place
                await readdress(
                    self.host, delivery, lambda at: replace(at, text_only=(*at.text_only, place))
                )
                return
        log.info("Discord refused the %s of match %s: %s", each.name, self.match.name, refusal)
        if each.essential:
            raise ChannelRefused
        delivery.refused.add(key)

    async def _try(self, screen: Screen, index: int, wanted: list[Wanted]) -> Exception | None:
        """Gives the lasting refusal, if there is one."""
        try:
            if self.outbox.private:
                await self._show_privately(screen)
            else:
                await self._show(screen, wanted[index], wanted[:index], wanted[index + 1 :])
        except discord.HTTPException as error:
            if is_transient(error):
                raise
            return error
        return None

    async def _show(
        self, screen: Screen, wanted: Wanted, above: list[Wanted], below: list[Wanted]
    ) -> None:
        post = self._post(wanted.name)
        if await self._answer(wanted.name, screen, post):
            return
        kept = (
            post is not None
            and post.message_id not in self.delivery.deleted
            and not (wanted.follows and await self._out_of_place(post, screen, above, below))
            and await self._edit(post, screen)
        )
        if not kept and not wanted.optional:
            await self._send(wanted, screen, post)

    async def _show_privately(self, screen: Screen) -> None:
        seat, hands = self.outbox.audience, self.delivery.private_hands
        if await self._answer(HAND, screen, hands.get(seat)) or not (post := hands.get(seat)):
            return
        if post.shows == screen.digest:
            return
        if not await self.transport.edit_by_token(post.message_id, screen):
            self.delivery.in_channel.pop(seat, None)
        elif hands.get(seat) is post:
            hands[seat] = replace(post, shows=screen.digest)

    async def _out_of_place(
        self, post: Post, screen: Screen, above: list[Wanted], below: list[Wanted]
    ) -> bool:
        if self._public and post.channel_id != self.delivery.address.channel_id:
            return True
        others = (self._post(each.name) for each in above if not each.live)
        if any(other and other.message_id > post.message_id for other in others):
            return True
        alerting = any(each.alert and not self._post(each.name) for each in below)
        if not (alerting or post.shows != screen.digest):
            return False
        if self.transport.rationed(post):
            return True
        if not self.match.status.open:
            return False
        later = self.traffic.since(post.channel_id, post.message_id)
        if self._public:
            return later >= SCROLLED_AWAY
        if later or not alerting:
            return later > 0
        return await self.host.posts.newest_in(post.channel_id, self._user_id) > post.message_id

    async def _edit(self, post: Post, screen: Screen) -> bool:
        """False if the message can no longer be edited."""
        if post.shows == screen.digest and post.message_id not in self.delivery.redraw:
            return True
        self.delivery.redraw.discard(post.message_id)
        self.delivery.file(replace(post, shows=""))  # an edit that seems to fail may yet land
        try:
            await self.transport.edit(post, screen, urgent=not self._public)
        except discord.HTTPException as error:
            # discord.py waits out any other rate limit, so this is the quota for old messages.
            if is_transient(error) and error.status != 429:
                raise
            self.delivery.deleted.add(post.message_id)
            return False
        self.delivery.file(replace(post, shows=screen.digest))
        return True

    async def _send(self, wanted: Wanted, screen: Screen, old: Post | None) -> None:
        async def send(channel_id: int) -> int:
            key = (self.match.id, self.outbox, wanted.name, channel_id, old and old.message_id)
            return await self.transport.send(
                channel_id,
                replace(screen, pings=()) if old else screen,
                nonce=blake2s(repr(key).encode(), digest_size=12).hexdigest(),
                silent=wanted.silent or old is not None,
                urgent=not self._public and not wanted.alert,
            )

        if self._public:
            message_id = await send(channel_id := self.delivery.address.channel_id)
        else:
            channel_id, message_id = await self.transport.send_dm(self._user_id, send)
        # After a fault the nonce may have given back an earlier attempt, with older content.
        unsure = wanted.live and (
            self.delivery.interrupted or self.outbox in self.delivery.failures
        )
        shows = "" if unsure else screen.digest
        await self._keep(
            Post(self.outbox.audience, wanted.name, channel_id, message_id, shows), old
        )
        if unsure:
            self.delivery.waiting.add(self.outbox)

    async def _answer(self, name: str, screen: Screen, old: Post | None) -> bool:
        """Post as the answer to the command that asked for it, if there is one."""
        if (reply := self.delivery.replies.pop((self.outbox, name), None)) is None:
            return False
        try:
            handle = await reply.send_exactly(screen, private=self.outbox.private)
        except DISCORD_FAULTS as error:
            if token_expired(error) or (is_transient(error) and not self.outbox.private):
                log.debug("Could not answer a command in match %s: %s", self.match.name, error)
                self.delivery.in_channel.pop(self.outbox.audience, None)
                return False
            self.delivery.replies.setdefault((self.outbox, name), reply)
            raise
        self.transport.lend(handle)
        post = Post(self.outbox.audience, name, reply.channel_id, handle.message_id, screen.digest)
        if not self.outbox.private:
            await self._keep(post, old)
            return True
        self.delivery.private_hands[self.outbox.audience] = post
        if old:
            await self.transport.delete_by_token(old.message_id)
        return True

    async def _keep(self, post: Post, old: Post | None) -> None:
        """The replaced message stays on file, under a name nobody wants, until it is deleted."""
        self.delivery.file(post)
        if old and old.message_id != post.message_id:
            self.delivery.file(replace(old, name=f"old-{old.message_id}"))
        await self.host.posts.save(self.match.id, self.delivery.posts.values())

    async def _delete_all_but(self, names: set[str]) -> None:
        for post in self.delivery.posts_for(self.outbox.audience):
            if post.name not in names:
                try:
                    if (
                        self.outbox.audience not in self.delivery.address.closed_dms
                        or not self._user_id
                    ):
                        await self.transport.delete(post)
                except discord.HTTPException as error:
                    if is_transient(error):
                        raise
                self.delivery.drop(post)

    async def _move_to_thread(self) -> None:
        opening = self._post(OPENING)
        name = f"{self.presenter.title} · {self.match.name}"
        thread_id = await self.transport.open_thread(opening, name) if opening else None
        await readdress(
            self.host,
            self.delivery,
            lambda at: replace(at, wants_thread=False, channel_id=thread_id or at.channel_id),
        )

    def _post(self, name: str) -> Post | None:
        if self.outbox.private:
            return self.delivery.private_hands.get(self.outbox.audience)
        return self.delivery.post(self.outbox.audience, name)
