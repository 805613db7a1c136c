"""What delivery knows about one match while people are playing it."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from cogs.reply import Reply
from host import Post

CHANNEL = -1
"""The audience of public posts. Any other audience is a seat."""

LOBBY, OPENING, TABLE, HAND = "lobby", "opening", "table", "hand"


class Lane(NamedTuple):
    """Messages that are delivered in order. One lane never waits for another."""

    audience: int
    private: bool = False
    """An ephemeral hand, which lasts only while an interaction's token does."""


@dataclass(eq=False)
class Desk:
    match_id: int
    posts: dict[tuple[int, str], Post] | None = None
    """None until they are loaded."""
    private_hands: dict[int, Post] = field(default_factory=dict)

    drafts: dict[Lane, tuple[int, str]] = field(default_factory=dict)
    """The move being composed on a hand, with the turn that it is for."""
    replies: dict[tuple[Lane, str], Reply] = field(default_factory=dict)
    """Commands whose answer is to be a fresh copy of that post."""
    redraw: set[int] = field(default_factory=set)
    """Messages to edit even if they seem current: a used menu keeps its choice until then."""
    deleted: set[int] = field(default_factory=set)

    waiting: set[Lane] = field(default_factory=set)
    busy: dict[Lane, asyncio.Task[None]] = field(default_factory=dict)
    failures: Counter[Lane] = field(default_factory=Counter)
    refusals: int = 0
    """How often the table's channel has turned the bot away."""
    revision: int = 0
    interrupted: bool = False
    """The last run of the bot stopped part-way through delivering this match."""

    def post(self, audience: int, name: str) -> Post | None:
        return (self.posts or {}).get((audience, name))

    def posts_for(self, audience: int) -> list[Post]:
        return [post for post in (self.posts or {}).values() if post.audience == audience]

    def file(self, post: Post) -> None:
        self.posts = (self.posts or {}) | {(post.audience, post.name): post}

    def drop(self, post: Post) -> None:
        (self.posts or {}).pop((post.audience, post.name), None)

    def draft(self, lane: Lane, turn: int) -> str:
        drafted_for, draft = self.drafts.get(lane, (turn, ""))
        return draft if drafted_for == turn else ""
