"""What is known of each person: preferences, locale, name on each server and last hands."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from cachetools import LRUCache

from data import matches as match_store
from data import players as store
from data.database import StoreError
from data.models import Preferences, Seat
from data.players import LastHand as LastHand
from host.match.clock import MINUTE
from host.match.values import Person
from host.play.matches import Matches
from host.runtime.part import Part

CACHED_PLAYERS = 5000


@dataclass(eq=False)
class Players(Part):
    _matches: Matches

    def __post_init__(self) -> None:
        self._preferences: LRUCache[int, Preferences] = LRUCache(CACHED_PLAYERS)
        self._seen: LRUCache[tuple[int, int | None], Person] = LRUCache(CACHED_PLAYERS)
        self._last_hands: LRUCache[tuple[int, str], dict[int, LastHand]] = LRUCache(CACHED_PLAYERS)
        self.servers_played_on = partial(store.servers_played_on, self._db)
        self.practice_record = partial(store.practice_record, self._db)
        self.dm_channel = partial(store.dm_channel, self._db)
        self.remember_dm_channel = partial(store.save_dm_channel, self._db)

    async def preferences(self, user_id: int) -> Preferences:
        if (found := self._preferences.get(user_id)) is None:
            found = await store.preferences(self._db, user_id)
            self._preferences[user_id] = found
        return found

    async def prefer(self, user_id: int, chosen: Preferences) -> None:
        """Save preferences. They hold at once in open matches."""
        await store.save_preferences(self._db, user_id, chosen)
        await self._spread(user_id)

    async def enrol(self, person: Person, guild_id: int | None) -> Seat:
        """A seat for someone who is about to play. Nothing is kept about those who never do."""
        if person.seen_in != guild_id:  # a name seen elsewhere never replaces a server's
            name, _ = await store.known_as(self._db, person.id, guild_id)
            person = replace(person, name=name or person.name)
        await self._keep_up(person, guild_id, enrol=True)
        return Seat(person.id, person.name, preferences=await self.preferences(person.id))

    async def name_on(self, guild_id: int | None, user_id: int) -> str | None:
        """Known only for someone who has played there, or has just used the bot there."""
        if seen := self._seen.get((user_id, guild_id)):
            return seen.name
        return (await store.known_as(self._db, user_id, guild_id))[0]

    def is_news(self, person: Person, guild_id: int | None) -> bool:
        return self._seen.get((person.id, guild_id)) != person

    async def notice(self, person: Person, guild_id: int | None) -> None:
        """Keep up with a player's name and locale, which only their own actions reveal."""
        # They may have another locale on another device.
        for key in [key for key in self._seen if key[0] == person.id]:
            if self._seen[key].locale != person.locale:
                del self._seen[key]
        self._seen[person.id, guild_id] = person  # at once, for news of what they are doing
        try:
            await self._keep_up(person, guild_id, enrol=False)
        except StoreError:
            self._seen.pop((person.id, guild_id), None)

    async def last_hands(self, user_id: int, game_name: str) -> dict[int, LastHand]:
        """By channel."""
        stored = await store.last_hands(self._db, user_id, game_name)
        return stored | self._last_hands.get((user_id, game_name), {})

    def note_hand(self, user_id: int, channel_id: int, game_name: str, hand: LastHand) -> None:
        """A player has used a hand. That holds at once, even if it cannot be saved."""

        async def save() -> None:
            with suppress(StoreError):
                await store.save_last_hand(self._db, user_id, channel_id, game_name, hand)

        hands = self._last_hands.setdefault((user_id, game_name), {})
        before, hands[channel_id] = hands.get(channel_id), hand
        # Saved once a minute at most, or every tap would cost a second transaction.
        if not before or _match_and_minute(before) != _match_and_minute(hand):
            self._tasks.start(save)

    def forget(self, user_id: int) -> None:
        self._preferences.pop(user_id, None)

    async def _keep_up(self, person: Person, guild_id: int | None, *, enrol: bool) -> None:
        name, locale = await store.known_as(self._db, person.id, guild_id)
        new = enrol and (locale is None or (guild_id is not None and name is None))
        renamed = name not in (None, person.name)
        moved = person.locale is not None and locale not in (None, person.locale)
        if not (new or renamed or moved):
            return
        async with self._db.transaction() as tx:
            if new:
                await store.enrol(tx, person.id, guild_id)
            await store.save_name_and_locale(tx, person.id, guild_id, person.name, person.locale)
        self.forget(person.id)
        if moved:
            await self._spread(person.id)

    async def _spread(self, user_id: int) -> None:
        self.forget(user_id)
        for match_id in await match_store.open_for(self._db, user_id):
            await self._matches.refresh(match_id)


def _match_and_minute(hand: LastHand) -> tuple[int, float]:
    return hand.match_id, hand.opened_at // MINUTE
