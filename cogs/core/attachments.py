"""Editing a message without uploading again the pictures that it already has."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from cogs.core.faults import is_transient, token_expired
from cogs.core.screen import Held, Screen, held_by

log = logging.getLogger(__name__)

MESSAGES_REMEMBERED = 10_000
INVALID_FORM = 50035
REFUSALS_TO_BELIEVE = 3

Edit = Callable[..., Awaitable[discord.Message | None]]
"""One route to a message. It gives the message as Discord then has it, if Discord says."""


class Attachments:
    def __init__(self) -> None:
        self._held: LRUCache[int, Held] = LRUCache(MESSAGES_REMEMBERED)
        self._editing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._refusals = 0
        """How many times in a row Discord has not kept a picture, but has taken it as an upload."""

    def note(self, message: discord.Message, *, edited: bool = False) -> None:
        """Learn its pictures. What a send or a press shows may since have been edited."""
        if (held := held_by(message)) and (edited or message.id not in self._held):
            self._held[message.id] = held

    def is_slow(self, message_id: int, screen: Screen) -> bool:
        """Whether this edit must upload, or wait for another."""
        kept = self._kept(message_id, screen)
        return message_id in self._editing or len(kept) < len(screen.uploads)

    async def edit(self, message_id: int, screen: Screen, edit: Edit) -> None:
        """If Discord will not keep the pictures, they are uploaded again."""
        # One at a time, or an edit could ask to keep a picture that another has just dropped.
        async with self._editing.setdefault(message_id, asyncio.Lock()):
            kept, to_blame = self._kept(message_id, screen), True
            try:
                if await self._attempt(message_id, screen, kept, edit) or not kept:
                    self._refusals = 0 if kept else self._refusals
                    return
            except discord.HTTPException as error:
                if not kept or is_transient(error) or token_expired(error):
                    raise
                to_blame = error.code == INVALID_FORM
            await self._attempt(message_id, screen, {}, edit)
            self._refusals += to_blame
            if to_blame and self._refusals == REFUSALS_TO_BELIEVE:
                log.warning("Discord would not keep a picture. Edits now upload them all")

    async def _attempt(self, message_id: int, screen: Screen, kept: Held, edit: Edit) -> bool:
        """False if the answer lacks a picture."""
        self._held[message_id] = {}  # unknown until Discord answers
        if (message := await edit(**await screen.to_edit(kept))) is None:
            return True
        held = self._held[message_id] = held_by(message)
        return all(picture.stem in held for picture in screen.pictures)

    def _kept(self, message_id: int, screen: Screen) -> Held:
        held = self._held.get(message_id, {}) if self._refusals < REFUSALS_TO_BELIEVE else {}
        return {each.stem: held[each.stem] for each in screen.pictures if each.stem in held}
