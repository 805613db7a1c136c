"""What delivery knows about one match while people are playing it."""

import asyncio
from dataclasses import dataclass, field
from typing import NamedTuple

from cogs.core.reply import Reply
from host import Address, Post

CHANNEL = -1
"""The audience of public posts. Any other audience is a seat."""

LOBBY, OPENING, TABLE, HAND = "lobby", "opening", "table", "hand"

_NOWHERE = Address(0, 0, public=False)


class Outbox(NamedTuple):
    """Messages that are delivered in order. One outbox never waits for another."""

    audience: int
    private: bool = False
    """An ephemeral hand, which lasts only while an interaction's token does."""


class Failure(NamedTuple):
    since: float
    """In play time."""
    tries: int = 0
    serious: bool = False
    """More than a hiccup."""
    retry_at: float = 0


@dataclass(eq=False)
class Delivery:
    match_id: int
    loaded: bool = False
    address: Address = _NOWHERE
    readdressing: asyncio.Lock = field(default_factory=asyncio.Lock)
    posts: dict[tuple[int, str], Post] = field(default_factory=dict)
    private_hands: dict[int, Post] = field(default_factory=dict)

    drafts: dict[Outbox, tuple[int, str]] = field(default_factory=dict)
    """The move being composed on a hand, with the turn that it is for."""
    replies: dict[tuple[Outbox, str], Reply] = field(default_factory=dict)
    """Commands whose answer is to be a fresh copy of that post."""
    redraw: set[int] = field(default_factory=set)
    """Messages to edit even if they seem current: a used menu keeps its choice until then."""
    deleted: set[int] = field(default_factory=set)
    refused: set[tuple[int, str]] = field(default_factory=set)
    """Messages that Discord will not take, and that play can do without."""
    in_channel: dict[int, float] = field(default_factory=dict)
    """Until when each seat has a private hand to play from, so that its DM can wait."""
    behind: set[int] = field(default_factory=set)
    """The seats whose DMs are waiting."""

    waiting: set[Outbox] = field(default_factory=set)
    busy: dict[Outbox, asyncio.Task[None]] = field(default_factory=dict)
    failures: dict[Outbox, Failure] = field(default_factory=dict)
    retry_channel: bool = False
    """The table's channel is lost, and worth another try."""
    revisits: int = 0
    revision: int = 0
    interrupted: bool = False
    """The last run of the bot stopped part-way through delivering this match."""

    @property
    def up_to_date(self) -> bool:
        return not (self.busy or self.failures or self.behind)

    def post(self, audience: int, name: str) -> Post | None:
        return self.posts.get((audience, name))

    def posts_for(self, audience: int) -> list[Post]:
        return [post for post in self.posts.values() if post.audience == audience]

    def file(self, post: Post) -> None:
        self.posts[post.audience, post.name] = post

    def drop(self, post: Post) -> None:
        self.posts.pop((post.audience, post.name), None)

    def draft(self, outbox: Outbox, turn: int) -> str:
        drafted_for, draft = self.drafts.get(outbox, (turn, ""))
        return draft if drafted_for == turn else ""
