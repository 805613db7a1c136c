"""The one rule for whatever Discord does not take: a fault either passes, or it lasts."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import TypeVar

import aiohttp
import discord

log = logging.getLogger(__name__)

T = TypeVar("T")

DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)

_OPENING_DMS_TOO_FAST = 40003  # a rate limit that comes as a 400
_BOT_TOKEN_REFUSED = (401, 0)  # an outage until the host mends it, and no channel's doing


def is_transient(error: BaseException) -> bool:
    """Whether the same call may well succeed later. Any other refusal is stepped round."""
    if not isinstance(error, discord.HTTPException):
        return True
    if (error.status, error.code) == _BOT_TOKEN_REFUSED:
        return True
    return error.status >= 500 or error.status == 429 or error.code == _OPENING_DMS_TOO_FAST


def token_expired(error: BaseException) -> bool:
    """For a call through an interaction's token: the token or its message is gone."""
    return isinstance(error, discord.HTTPException) and error.status in (401, 404)


async def twice(call: Callable[[], Awaitable[T]]) -> T:
    """Once more after a transient fault. Only for calls that cannot double a message."""
    try:
        return await call()
    except DISCORD_FAULTS as error:
        if not is_transient(error):
            raise
    return await call()


class Outage:
    """However many things an outage breaks, the log has a line for each of its ends."""

    def __init__(self) -> None:
        self._broken: set[Hashable] = set()
        self.on_begin: Callable[[], None] = lambda: None

    def broke(self, what: Hashable, why: object) -> None:
        if not self._broken:
            log.warning("An outage has begun (%s). The clocks that it affects are stopped", why)
            self.on_begin()
        self._broken.add(what)

    def mended(self, what: Hashable) -> None:
        if self._broken == {what}:
            log.info("The outage is over")
        self._broken.discard(what)
