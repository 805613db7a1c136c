"""The things that Discord keeps."""

import asyncio
import itertools
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

EPHEMERAL = 1 << 6
LOADING = 1 << 7
COMPONENTS_V2 = 1 << 15
TOKEN_PREFIX = "aW50ZXJhY3Rpb246"

_EPOCH_MS = 1_420_070_400_000
_serial = itertools.count()


def snowflake() -> int:
    return (int(time.time() * 1000) - _EPOCH_MS) << 22 | next(_serial) % (1 << 22)


class Refusal(Exception):
    """An error reply, with Discord's status and code."""

    def __init__(self, status: int, code: int, message: str, **extra: object) -> None:
        super().__init__(message)
        self.status = status
        self.body: Json = {"code": code, "message": message, **extra}


@dataclass(eq=False)
class Channel:
    """A server's text channel, or the DM with `recipient`."""

    guild: int | None = None
    recipient: int | None = None
    id: int = field(default_factory=snowflake)
    messages: dict[int, "Message"] = field(default_factory=dict)


@dataclass(eq=False)
class Message:
    channel: Channel = field(repr=False)
    only_for: int | None = None
    """The one user who sees an ephemeral message."""
    id: int = field(default_factory=snowflake)
    content: str = ""
    components: list[Json] = field(default_factory=list)
    attachments: list[Json] = field(default_factory=list)
    flags: int = 0
    deleted: bool = False

    def parts(self) -> Iterator[Json]:
        """Every component, however deeply nested."""
        return walk(self.components)

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.content, *(p.get("content") for p in self.parts())]))

    @property
    def controls(self) -> list[Json]:
        """The buttons and menus that can be used."""
        return [part for part in self.parts() if "custom_id" in part and not part.get("disabled")]


@dataclass(eq=False)
class Interaction:
    user: int
    channel: Channel
    source: Message | None = None
    """The message whose control was used."""
    id: int = field(default_factory=snowflake)
    token: str = field(default_factory=lambda: TOKEN_PREFIX + secrets.token_urlsafe(48))
    created: float = field(default_factory=time.monotonic)
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    delay: float | None = None
    """Seconds from the user's action to the first response, if one came in time."""
    original: Message | None = None
    replies: list[Message] = field(default_factory=list)
    choices: list[Json] = field(default_factory=list)

    @property
    def age(self) -> float:
        return time.monotonic() - self.created


def walk(components: list[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        if accessory := component.get("accessory"):
            yield accessory
