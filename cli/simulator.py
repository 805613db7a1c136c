"""SimCord as the demo and the tests need it, which takes some of its private parts."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager, redirect_stdout
from dataclasses import replace
from itertools import count
from typing import Any
from unittest.mock import patch

import discord
import simcord
from simcord import components, interactions

NEAR_SECONDS = 5.5  # under the six seconds of a second retry
_POLL_SECONDS = 0.02
_FOREVER = 1e9
_MOST_COMPONENTS = 40


class Simulator(simcord.Env):
    """An action lasts until its work is done, however slow the machine.

    SimCord has one limit for work and for timers, and sits out any timer that is due within it.
    Here the clock skips ahead to those that are near. The others wait for `advance_time`, or
    with `real_time` for their time to come.
    """

    def __init__(self, bot: discord.Client, *, real_time: bool, patience: float = _FOREVER) -> None:
        super().__init__(bot, shard_count=1, settle_timeout=patience)
        self._real_time = real_time
        self._near: list[Any] = []

    def as_bot(self) -> AbstractContextManager[None]:
        """For calling the bot's code directly: `settle` then waits for the work that sets off."""
        return self._bot_scope()

    def _schedule_timer(self, record: Any, *how: Any) -> None:
        if record.when <= self._virtual_time + NEAR_SECONDS:
            self._near.append(record)
        if self._real_time:
            super()._schedule_timer(record, *how)

    def _settlement_state(self) -> Any:
        return replace(super()._settlement_state(), advancing=True)  # so no timer is sat out

    async def _settle_internal(self, **how: Any) -> None:
        horizon = self._virtual_time + NEAR_SECONDS
        how.update(timeout=None, idle=_POLL_SECONDS)
        await super()._settle_internal(**how)
        while "_deadline" not in how and (due := self._next_near_timer()) <= horizon:
            assert self._loop
            await self._advance_to(due, self._loop.time() + self.settle_timeout)

    def _next_near_timer(self) -> float:
        now = self._virtual_time
        self._near = [it for it in self._near if it.when > now and not it.handle.cancelled()]
        return min((it.when for it in self._near), default=float("inf"))


@asynccontextmanager
async def simulating(bot: discord.Client, *, real_time: bool) -> AsyncIterator[Simulator]:
    """The bot, logged in to a simulator. It is closed afterwards, which SimCord never does."""
    env = Simulator(bot, real_time=real_time)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(bot.close)  # for a failed start
        stack.enter_context(_menus_cleared_by_edits())
        with redirect_stdout(None):  # the bot's invite link would lead nowhere
            await env.start()
            stack.push_async_callback(env.shutdown)
            stack.enter_context(env.time_context())
            stack.push_async_callback(bot.close)  # while its last edits can still be made
            await env.settle()
        yield env


def _menus_cleared_by_edits() -> AbstractContextManager[object]:
    """As on Discord. The preview remembers a choice by its menu's number, so edits renumber."""
    assign_ids, numbers = components._assign_ids, count(_MOST_COMPONENTS + 1)

    def renumber(tree: list[dict[str, Any]], taken: set[int]) -> None:
        assign_ids(tree, taken)
        for each in components.walk_components(tree):
            if "placeholder" in each:
                each["id"] = next(numbers)

    return patch.object(components, "_assign_ids", renumber)


def in_locales(locale_of: Callable[[int], str | None]) -> AbstractContextManager[object]:
    """Set the locale of each user's app, by id. SimCord says American English for all."""
    base_payload = interactions.base_payload

    def localised(*arguments: Any, user_id: int, **more: Any) -> tuple[Any, dict[str, Any]]:
        record, payload = base_payload(*arguments, user_id=user_id, **more)
        return record, payload | {"locale": locale_of(user_id) or payload["locale"]}

    return patch.object(interactions, "base_payload", localised)
