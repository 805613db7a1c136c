"""How far a message has scrolled, judged from the ids of those that came after it."""

from collections import deque

import discord
from cachetools import LRUCache

SCROLLED_AWAY = 8
_CHANNELS_WATCHED = 5000


class Traffic:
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
