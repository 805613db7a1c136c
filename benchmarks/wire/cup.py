"""A tournament's players, who tap on whatever hands reach their DMs, however long it takes."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from tests.standin import Channel, Message
from tests.standin.model import snowflake
from tests.standin.world import World
from tests.wire.audit import rows
from tests.wire.players import meanings, offers_on, pick, table_shown

PLAYERS = 5
PAUSE_SECONDS = 0.25


@dataclass
class Witness:
    """What was asked for and seen in one match."""

    match_id: int
    tried: defaultdict[int, set[str]] = field(default_factory=lambda: defaultdict(set))
    shown: set[tuple[int, str]] = field(default_factory=set)


class Cup:
    def __init__(self, world: World, channel: Channel, database: Path) -> None:
        self.matches: dict[int, Witness] = {}
        self._world, self._channel, self._database = world, channel, database
        self._users = [snowflake() for _ in range(PLAYERS)]
        self._hands: dict[tuple[int, int], Message] = {}
        """By user and match, since one round's last hand may arrive after the next one's first."""
        self._rng = Random(len(world.watchers))
        for user in self._users:
            world.watchers[world.dm(user).id].append(self._notice)

    @property
    def stage(self) -> str | None:
        name = str(self._users[0])
        found = rows(self._database, "SELECT stage FROM tournaments WHERE name = ?", name)
        return found[0][0] if found else None

    async def play(self) -> None:
        while (stage := self.stage) != "finished":
            await self._world.gateway.connected.wait()
            if stage is None:
                organiser = self._users[0]
                asked = self._world.slash(
                    organiser, self._channel, "tournament create", name=str(organiser), pace="live"
                )
                with suppress(TimeoutError):
                    await asyncio.wait_for(asked.acknowledged.wait(), 4)
                await asyncio.sleep(2)
            elif stage == "sign-up":
                for label in ("Join", "Start"):
                    self._press(label)
                    await asyncio.sleep(1)
            else:
                self._move()
                await asyncio.sleep(PAUSE_SECONDS)

    def _press(self, label: str) -> None:
        for message in list(self._channel.messages.values()):
            for button in message.controls:
                if button.get("label") == label:
                    for user in self._users if label == "Join" else self._users[:1]:
                        self._world.press(user, message, button)

    def _move(self) -> None:
        for (user, _), hand in self._hands.items():
            if offers := offers_on(user, hand):
                offer, meaning = pick(offers, self._rng), meanings(hand)[0]
                self.matches[meaning.match_id].tried[meaning.turn].add(offer.move)
                offer.tap(self._world)

    def _notice(self, message: Message) -> None:
        if message.attachments and (found := [m for m in meanings(message) if m.match_id]):
            match_id, user = found[0].match_id, message.channel.recipient
            witness = self.matches.setdefault(match_id, Witness(match_id))
            witness.shown.add((found[0].turn, table_shown(message)))
            if message.id >= self._hands.setdefault((user, match_id), message).id:
                self._hands[user, match_id] = message
