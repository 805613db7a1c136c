"""Editing a message without uploading again the pictures that it already has."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from cachetools import LRUCache

from cogs.core.faults import is_transient, token_expired
from cogs.core.screen import Held, Screen, held_by

log = logging.getLogger(__name__)

MESSAGES_REMEMBERED = 10_000

Edit = Callable[..., Awaitable[discord.Message | None]]
"""One route to a message. It gives the message as Discord then has it, if Discord says."""


class Attachments:
    def __init__(self) -> None:
        self._held: LRUCache[int, Held] = LRUCache(MESSAGES_REMEMBERED)
        self._keeping = True

    def note_sent(self, message: discord.Message) -> None:
        if held := held_by(message):
            self._held[message.id] = held

    def note_pressed(self, message: discord.Message) -> None:
        """What our own calls have told us is never older."""
        if message.id not in self._held:
            self.note_sent(message)

    def needs_upload(self, message_id: int, screen: Screen) -> bool:
        return len(self._kept(message_id, screen)) < len(screen.uploads)

    async def edit(self, message_id: int, screen: Screen, edit: Edit) -> None:
        """If Discord will not keep pictures, this edit and all later ones upload everything."""
        kept = self._kept(message_id, screen)
        # Unknown until Discord answers. An edit that overtakes this one puts its own in place.
        held = self._held[message_id] = {}

        async def attempt(arguments: dict[str, Any]) -> bool:
            """False if the answer lacks a picture."""
            if (message := await edit(**arguments)) is None:
                return True
            held.update(held_by(message))
            return all(picture.stem in held for picture in screen.pictures)

        try:
            if await attempt(await screen.to_edit(kept)) or not kept:
                return
            why = "its answer lacked one"
        except discord.HTTPException as error:
            if not kept or is_transient(error) or token_expired(error):
                raise
            why = str(error)
        finally:
            if overtaken := self._held.get(message_id) is not held:
                self._held[message_id] = {}  # either of the two may have landed last
        await attempt(await screen.to_edit())
        if self._keeping and not overtaken:  # else the other edit had dropped the picture
            self._keeping = False
            log.warning("Discord would not keep a picture (%s). Edits now upload them all", why)

    def _kept(self, message_id: int, screen: Screen) -> Held:
        held = self._held.get(message_id, {}) if self._keeping else {}
        return {each.stem: held[each.stem] for each in screen.pictures if each.stem in held}
