"""The things that Discord keeps."""

import asyncio
import itertools
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum, IntFlag
from typing import Any

Json = dict[str, Any]

EPHEMERAL = 1 << 6
LOADING = 1 << 7
COMPONENTS_V2 = 1 << 15
INVALID_FORM = 50035
TOKEN_PREFIX = "aW50ZXJhY3Rpb246"

_EPOCH_MS = 1_420_070_400_000
_serial = itertools.count()


class Permission(IntFlag):
    VIEW = 1 << 10
    SEND = 1 << 11
    EMBED = 1 << 14
    ATTACH = 1 << 15
    READ_HISTORY = 1 << 16
    CREATE_THREADS = 1 << 35
    SEND_IN_THREADS = 1 << 38


INVITED = Permission(274_877_959_168)
"""What the bot's invite link asks for."""


class Kind(IntEnum):
    """Of an interaction."""

    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4


def snowflake() -> int:
    return (int(time.time() * 1000) - _EPOCH_MS) << 22 | next(_serial) % (1 << 22)


class Refusal(Exception):
    """An error reply, with Discord's status and code."""

    def __init__(self, status: int, code: int, message: str, **extra: object) -> None:
        super().__init__(message)
        self.status = status
        self.body: Json = {"code": code, "message": message, **extra}


class Invalid(Refusal):
    """The request broke a documented rule, so the fault is the bot's."""


def refuse_invalid(faults: list[str]) -> None:
    if faults:
        raise Invalid(400, INVALID_FORM, f"Invalid Form Body: {'; '.join(faults)}")


@dataclass(eq=False)
class Channel:
    """A server's text channel, a thread in `parent`, or the DM with `recipient`."""

    guild: int | None = None
    recipient: int | None = None
    id: int = field(default_factory=snowflake)
    messages: dict[int, "Message"] = field(default_factory=dict)
    name: str = "games"
    allowed: Permission = INVITED
    parent: "Channel | None" = None
    private: bool = False
    """A private thread that the bot has not been added to."""
    archived: bool = False
    locked: bool = False

    @property
    def permissions(self) -> Permission:
        """The bot's. A thread has those of its parent."""
        return (self.parent or self).allowed


@dataclass(eq=False)
class Message:
    channel: Channel = field(repr=False)
    only_for: int | None = None
    """The one user who sees an ephemeral message."""
    id: int = field(default_factory=snowflake)
    content: str = ""
    components: list[Json] = field(default_factory=list)
    attachments: list[Json] = field(default_factory=list)
    """All its files, whether or not a component shows them."""
    flags: int = 0
    deleted: bool = False

    def parts(self) -> Iterator[Json]:
        """Every component, however deeply nested."""
        return walk(self.components)

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.content, *(p.get("content") for p in self.parts())]))

    @property
    def pictures(self) -> list[Json | None]:
        """The file behind each picture, from the top. None is a picture that fails to load."""
        files = {f"attachment://{each['filename']}": each for each in self.attachments}
        items = (item for part in self.parts() for item in part.get("items", []))
        return [files.get(item["media"]["url"]) for item in items]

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
    kind: Kind = Kind.COMMAND
    id: int = field(default_factory=snowflake)
    token: str = field(default_factory=lambda: TOKEN_PREFIX + secrets.token_urlsafe(48))
    created: float = field(default_factory=time.monotonic)
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    delay: float | None = None
    """Seconds from the user's action to the first response, if one came in time."""
    original: Message | None = None
    replies: list[Message] = field(default_factory=list)
    choices: list[Json] = field(default_factory=list)
    requests: int = 0
    """How many the bot made with this token."""

    @property
    def age(self) -> float:
        return time.monotonic() - self.created


def walk(components: list[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        if accessory := component.get("accessory"):
            yield accessory
