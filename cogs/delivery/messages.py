"""What is known of the messages of one match or tournament."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from cogs.core.reply import Reply
from cogs.delivery.state import Outbox
from host import Address, Post, Posts


class Messages:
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
