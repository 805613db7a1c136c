"""One pass over a tournament's messages: post the missing, edit the stale, delete the rest.

A transient fault is raised, for a retry. A lasting refusal steps down: to a fresh message for an
edit, to text for a picture, and to DMs for the channel.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import blake2s

import discord

from cogs.core.faults import DISCORD_FAULTS, is_transient
from cogs.core.reply import Reply
from cogs.core.screen import Screen
from cogs.delivery.transport import Transport
from cogs.delivery.worker import LOST_CHANNEL_REST
from cogs.tournaments.notices import Notice
from host import Host
from host.tournaments import Entrant, Location, Tournament
from render.language import speaking, tr

log = logging.getLogger(__name__)


@dataclass
class PostCache:
    """What is known of a tournament's messages. Forgetting it costs only an edit."""

    shows: dict[int, str] = field(default_factory=dict)
    """A digest of each live message's content."""
    told: set[tuple[str, int]] = field(default_factory=set)
    """The notices that have gone by DM, each with its entrant."""
    reply: Reply | None = None
    refused: tuple[int, float] | None = None
    """A channel that refused the bot, and until when it is left alone."""
    refused_notices: dict[str, float] = field(default_factory=dict)
    """The same, for a notice whose content was refused."""
    sure: bool = False
    """The last pass finished, so no nonce can give back a message with older content."""
    tries: int = 0
    revisits: int = 0


@dataclass
class Posting:
    host: Host
    transport: Transport
    tournament: Tournament
    posts: dict[str, Location]
    cache: PostCache

    async def run(self, wanted: Sequence[Notice]) -> None:
        for notice in wanted:
            where = self.posts.get(notice.name)
            if notice.live and self.host.steady() < self.cache.refused_notices.get(notice.name, 0):
                continue
            if where is None:
                await self._post(notice, None)
            elif notice.live and where.message_id:
                await self._keep_up(notice, where)
        for name in self.posts.keys() - {notice.name for notice in wanted}:
            await self._delete(name)

    async def _keep_up(self, notice: Notice, where: Location) -> None:
        moved = where.channel_id != self.tournament.channel_id and self.tournament.stage.open
        if (moved or not await self._edit(notice.screen(), where)) and self.tournament.stage.open:
            await self._post(notice, where)

    async def _edit(self, screen: Screen, where: Location) -> bool:
        """False if the message can no longer be edited."""
        shows = self.cache.shows
        if shows.get(where.message_id) == screen.digest or self.resting:
            return True
        shows.pop(where.message_id, None)  # an edit that seems to fail may yet land
        for attempt in _with_fallback(screen):
            try:
                await self.transport.edit(where.post, attempt, urgent=False)
            except discord.HTTPException as error:
                # discord.py waits out any other rate limit, so this is the quota for old messages.
                if is_transient(error) and not (error.status == 429 and self.tournament.stage.open):
                    raise
            else:
                shows[where.message_id] = screen.digest
                return True
        return False

    async def _post(self, notice: Notice, old: Location | None) -> None:
        where = Location() if notice.personal and await self._send_dms(notice) else None
        reply, self.cache.reply = self.cache.reply, None
        where = where or await self._answer(reply, notice) or await self._send(notice, old)
        if where is None and reply:
            await self._call_off(reply)
        if where is None and not notice.to:
            return  # it waits for a channel that will have it
        if where is None:
            await self._send_dms(notice)
        if old and old != where:  # on file under a name that nobody wants, until it is deleted
            await self._file(f"old-{old.message_id}", old)
        await self._file(notice.name, where or Location())
        if where and where.message_id and notice.live:
            await self._edit(notice.screen(), where)

    async def _answer(self, reply: Reply | None, notice: Notice) -> Location | None:
        if reply is None:
            return None
        try:
            handle = await reply.send_exactly(screen := notice.screen(), private=False)
        except DISCORD_FAULTS as error:
            log.debug("Could not answer a command with a sign-up: %s", error)
            return None
        self.transport.lend(handle)
        self.cache.shows[handle.message_id] = screen.digest
        return Location(reply.channel_id, handle.message_id)

    async def _call_off(self, reply: Reply) -> None:
        """Nobody has seen the sign-up, and its organiser will want its name for another try."""
        with speaking(reply.language):
            await reply.tell(tr("Discord won't let me post in this channel. Try another."))
        await self.host.tournaments.cancel(self._id)

    async def _send(self, notice: Notice, old: Location | None) -> Location | None:
        """None if the channel refuses it."""
        if self.resting:
            return None
        channel_id, screen = self.tournament.channel_id, _addressed(notice)
        nonce = self._nonce(notice.name, channel_id, old)
        silent = notice.live and not notice.to
        for attempt in _with_fallback(screen):
            try:
                sent = await self.transport.send(
                    channel_id, attempt, nonce, silent=silent, urgent=False
                )
            except discord.HTTPException as error:
                if is_transient(error):
                    raise
                log.info("Discord refused %s of tournament %s: %s", notice.name, self._id, error)
                shut = error.status in (403, 404)  # any other refusal is of this message alone
            else:
                if self.cache.sure:
                    self.cache.shows[sent] = screen.digest
                return Location(channel_id, sent)
        until = self.host.steady() + LOST_CHANNEL_REST
        if shut:
            self.cache.refused = (channel_id, until)
        else:
            self.cache.refused_notices[notice.name] = until
        return None

    async def _send_dms(self, notice: Notice) -> bool:
        """Whether everyone was reached."""
        return all([await self._send_dm(notice, each) for each in notice.to if not each.erased])

    async def _send_dm(self, notice: Notice, entrant: Entrant) -> bool:
        preferences = await self.host.players.preferences(entrant.user_id)
        key = (notice.name, entrant.number)
        if preferences.dms and key not in self.cache.told:
            with speaking(preferences.reads):
                screen = replace(notice.screen(), pings=())
            attempts = _with_fallback(screen)
            for attempt in attempts[-1:] if preferences.text_board else attempts:
                nonce = self._nonce(*key)
                send = partial(
                    self.transport.send, screen=attempt, nonce=nonce, silent=False, urgent=False
                )
                try:
                    await self.transport.send_dm(entrant.user_id, send)
                except discord.HTTPException as error:
                    if is_transient(error):
                        raise
                else:
                    self.cache.told.add(key)
                    break
        return key in self.cache.told

    async def _delete(self, name: str) -> None:
        where = self.posts[name]
        try:
            if where.message_id:
                await self.transport.delete(where.post)
        except discord.HTTPException as error:
            if is_transient(error):
                raise
        self.cache.shows.pop(where.message_id, None)
        await self.host.tournaments.posts.drop(self._id, name)

    async def _file(self, name: str, where: Location) -> None:
        await self.host.tournaments.posts.file(self._id, name, where)
        self.posts[name] = where

    @property
    def _id(self) -> int:
        return self.tournament.id

    @property
    def resting(self) -> bool:
        """Refused calls count towards a ban, so they are not repeated at once."""
        channel_id, until = self.cache.refused or (0, 0)
        return channel_id == self.tournament.channel_id and self.host.steady() < until

    def _nonce(self, *key: object) -> str:
        return blake2s(repr((self._id, *key)).encode(), digest_size=12).hexdigest()


def _addressed(notice: Notice) -> Screen:
    screen = notice.screen()
    if not screen.plain:
        return screen
    pings = tuple(each.user_id for each in notice.to if not each.erased)
    text = f"{screen.parts[0]}\n-# {' '.join(f'<@{each}>' for each in pings)}"
    return replace(screen, parts=(text, *screen.parts[1:]), pings=pings) if pings else screen


def _with_fallback(screen: Screen) -> list[Screen]:
    """Then without its picture, which shows nothing that the text does not."""
    if not screen.pictures:
        return [screen]
    return [screen, replace(screen, parts=tuple(p for p in screen.parts if isinstance(p, str)))]
