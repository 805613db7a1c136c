"""The messages that should be there, and those that are. docs/architecture.md has the words."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import discord
from cachetools import LRUCache

from cogs.core.reply import Reply
from cogs.core.screen import Screen
from host import Address, Post, Posts, Preferences

CHANNEL = -1
"""The audience of public posts. Any other is a person: a seat, or an entrant's number."""

LOBBY, OPENING, TABLE, HAND = "lobby", "opening", "table", "hand"
SCROLLED_AWAY = 8
_CHANNELS_WATCHED = 5000


class Outbox(NamedTuple):
    """Messages that are delivered in order. One outbox never waits for another."""

    audience: int
    private: bool = False
    """An ephemeral message, which only an interaction's token can reach."""


@dataclass(frozen=True, slots=True)
class Wanted:
    """A message that should be there."""

    name: str
    screen: Callable[[], Screen]
    text_screen: Callable[[], Screen] | None = None
    """For where pictures are refused. By default, their alt text stands in for them."""
    live: bool = False
    """Edited as things change. Any other message is posted once."""
    follows: bool = False
    """Posted afresh once it is old or has scrolled away."""
    optional: bool = False
    """Kept up to date if it is there, but never posted."""
    stays: bool = False
    """Never replaced, so that a pin holds. Once deleted, it is gone."""
    alert: bool = False
    silent: bool = False
    thread: str = ""
    """The name of a thread to hang on it, if the address wants one."""

    @property
    def essential(self) -> bool:
        """If it is refused, players must be reached some other way."""
        return (self.live or self.alert) and not self.optional


@dataclass(frozen=True, slots=True)
class Plan:
    """What one outbox should hold right now, from top to bottom."""

    wanted: Sequence[Wanted]
    language: str | None = None
    user_id: int = 0
    preferences: Preferences | None = None
    """Those of the outbox's reader, unless it is a channel."""
    over: bool = False
    """Nothing more will happen, so a message that has scrolled away may stay there."""
    urgent: bool = False
    """Someone is waiting for its live messages, so they overtake other calls."""


class Messages:
    """What is known of the messages of one match or tournament."""

    def __init__(self, id_: int, store: Posts) -> None:
        self.id = id_
        self.store = store
        self.loaded = False
        self.address = Address(0, 0, public=False)
        self.posts: dict[tuple[Outbox, str], Post] = {}
        self.replies: dict[tuple[Outbox, str], Reply] = {}
        """Interactions whose answer is to be a fresh copy of that post."""
        self.redraw: set[int] = set()
        """Messages to edit even if they seem current: a used menu keeps its choice until then."""
        self.deleted: set[int] = set()
        self.refused: set[tuple[Outbox, str]] = set()
        """Messages that Discord will not take, and that play can do without."""
        self.missed: dict[Outbox, float] = {}
        """When a private hand last failed to appear. Only a new interaction can show it."""
        self._readdressing = asyncio.Lock()

    def __str__(self) -> str:
        return f"{self.store.owner.name} {self.id}"

    def post(self, audience: int, name: str) -> Post | None:
        return self.posts.get((Outbox(audience), name))

    def file(self, outbox: Outbox, post: Post) -> None:
        self.posts[outbox, post.name] = post

    def retire(self, outbox: Outbox, post: Post) -> None:
        """Keep a replaced message on file, under a name that nobody wants, until it is deleted."""
        self.file(outbox, replace(post, name=f"old-{post.message_id}"))

    async def load(self) -> None:
        if not self.loaded:
            posts = await self.store.of(self.id)
            addresses = await self.store.addresses.of([self.id])
            if not self.loaded:  # another outbox may have got there first
                self.loaded = True
                self.posts = {(Outbox(post.audience), post.name): post for post in posts}
                self.address = addresses.get(self.id, self.address)

    async def save(self, delivered: int = 0) -> None:
        lasting = [post for (outbox, _), post in self.posts.items() if not outbox.private]
        await self.store.save(self.id, lasting, delivered)

    async def readdress(self, change: Callable[[Address], Address]) -> None:
        async with self._readdressing:
            changed = change(self.address)
            await self.store.addresses.update(self.id, self.address, changed)
            self.address = changed


class Traffic:
    """How far a message has scrolled, judged from the ids of those that came after it."""

    def __init__(self) -> None:
        self._recent: LRUCache[int, deque[int]] = LRUCache(_CHANNELS_WATCHED)

    def note(self, message: discord.Message, own_id: int) -> None:
        # Tables and hands don't count, or several matches would chase each other down the page.
        if message.author.id == own_id and (message.flags.components_v2 or not message.guild):
            return
        if not message.flags.ephemeral:
            recent = self._recent.setdefault(message.channel.id, deque(maxlen=SCROLLED_AWAY))
            recent.append(message.id)

    def since(self, channel_id: int, message_id: int) -> int:
        return sum(id_ > message_id for id_ in self._recent.get(channel_id, ()))
