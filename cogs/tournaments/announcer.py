"""Bringing a tournament's messages up to date, whatever goes wrong on the way."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from cachetools import LRUCache

from cogs.core.faults import DISCORD_FAULTS
from cogs.core.reply import Reply
from cogs.delivery.courier import Courier
from cogs.delivery.worker import LOST_CHANNEL_REST, RETRY_SECONDS, REVISITS
from cogs.tournaments import notices, screens
from cogs.tournaments.notices import Notice
from cogs.tournaments.posting import PostCache, Posting
from cogs.tournaments.words import LONGEST_TITLE, Links, round_name
from host import Address, Host, Lobby, Match, Source, StoreError
from host.tournaments import Pairing, Tournament
from host.tournaments.ledger import TournamentGone
from render.language import speaking
from render.text import visible

log = logging.getLogger(__name__)

TABLES_IN_THE_CHANNEL = 4
"""A round with more, and no thread for them, is played from the hands alone."""
CALL_PATIENCE = 8


class Announcer:
    def __init__(self, host: Host, courier: Courier) -> None:
        self._host = host
        self._courier = courier
        self._tournaments = host.tournaments
        self._caches: LRUCache[int, PostCache] = LRUCache(5000)
        self._waiting: set[int] = set()
        self._busy: dict[int, asyncio.Task[None]] = {}
        host.tournaments.listeners.append(self.wake)
        host.tournaments.direct(self._venue)
        host.play_time.on_shift.append(lambda _: host.tasks.start(self.catch_up))
        courier.on_shown.append(self._table_shown)

    def wake(self, id_: int) -> asyncio.Task[None]:
        self._waiting.add(id_)
        if id_ not in self._busy:
            self._busy[id_] = self._host.tasks.start(partial(self._work, id_))
        return self._busy[id_]

    def answer(self, reply: Reply, id_: int) -> None:
        """Make the answer to a command the tournament's live message."""
        self._cache(id_).reply = reply
        self.wake(id_)

    async def catch_up(self, guild_id: int | None = None) -> None:
        """Here or anywhere. A channel that refused the bot gets another try."""
        for id_ in await self._tournaments.posts.unsettled(guild_id):
            self._cache(id_).refused = None
            self._cache(id_).refused_notices.clear()
            self.wake(id_)

    async def note_deleted(self, message_id: int) -> None:
        if id_ := await self._tournaments.posts.tournament_of(message_id):
            self._cache(id_).shows.pop(message_id, None)
            self.wake(id_)

    async def links(self, pairings: Sequence[Pairing]) -> Links:
        links = {}
        for match in await self._host.summaries.read([p.match_id for p in pairings if p.match_id]):
            address = await self._courier.address(match)
            if address.public and not address.lost_at:
                links[match.id] = await self._courier.link(match, table=True)
        return links

    async def _work(self, id_: int) -> None:
        cache = self._cache(id_)
        try:
            # Changes that come during a pass are met by one more, so versions between are skipped.
            while id_ in self._waiting:
                self._waiting.discard(id_)
                await self._show(await self._tournaments.get(id_), cache)
                cache.tries = 0
        except TournamentGone:
            return
        except Exception as error:
            if not isinstance(error, (*DISCORD_FAULTS, StoreError)):
                log.exception("Messages of tournament %s are behind", id_)
            wait = RETRY_SECONDS[min(cache.tries, len(RETRY_SECONDS) - 1)]
            cache.tries, cache.sure = cache.tries + 1, False
            self._host.tasks.later((self, id_), wait, partial(self._retry, id_))
        finally:
            del self._busy[id_]

    async def _retry(self, id_: int) -> None:
        self.wake(id_)

    async def _show(self, tournament: Tournament, cache: PostCache) -> None:
        ends_at = self._host.play_time.on_calendar(tournament.ends_at)
        links = await self.links(tournament.current[: screens.TABLES_A_PAGE])
        # Named for its round, so that each round brings it down to where people are reading.
        live = partial(screens.live, tournament, ends_at, links)
        wanted = [
            *notices.before_live(tournament, ends_at),
            Notice(f"live-{tournament.round}", live, live=True),
            *notices.after_live(tournament, ends_at),
        ]
        posts = await self._tournaments.posts.of(tournament.id)
        refused = cache.refused
        posting = Posting(self._host, self._courier.transport, tournament, posts, cache)
        with speaking(await self._language(tournament)):
            await posting.run(wanted)
        cache.sure = True
        if not posting.resting:
            cache.revisits = 0
        elif cache.refused != refused and cache.revisits < REVISITS:
            cache.revisits += 1
            rest = LOST_CHANNEL_REST * cache.revisits**2 + 1
            self._host.tasks.later((self, tournament.id), rest, partial(self._retry, tournament.id))
        await self._tournaments.posts.delivered(tournament.id, tournament.revision)

    async def _venue(self, tournament: Tournament) -> Address:
        """One thread for the whole round if threads are on, hung on the round's call."""
        await asyncio.wait([self.wake(tournament.id)], timeout=CALL_PATIENCE)
        channel_id, thread_id = tournament.channel_id, None
        call = (await self._tournaments.posts.of(tournament.id)).get(notices.call_name(tournament))
        settings = await self._host.servers.settings(tournament.guild_id)
        if call and call.message_id and settings.threads:
            with speaking(await self._language(tournament)), suppress(*DISCORD_FAULTS):
                round_ = round_name(tournament.round)
                thread_id = await self._courier.transport.open_thread(
                    call.post,
                    f"{visible(tournament.name, LONGEST_TITLE)} · {round_}",
                )
        few = sum(each.second is not None for each in tournament.current) <= TABLES_IN_THE_CHANNEL
        public = bool(thread_id) or few
        return Address(channel_id, thread_id or channel_id, tournament.language, public=public)

    def _table_shown(self, match: Lobby | Match) -> None:
        """A table may have been posted afresh, which leaves its link behind."""

        async def relink() -> None:
            if (its := await self._tournaments.of_match(match.id)) and its.stage.open:
                self.wake(its.id)

        if isinstance(match, Match) and match.source is Source.TOURNAMENT:
            self._host.tasks.start(relink)

    async def _language(self, tournament: Tournament) -> str | None:
        settings = await self._host.servers.settings(tournament.guild_id)
        return settings.language or tournament.language

    def _cache(self, id_: int) -> PostCache:
        return self._caches.setdefault(id_, PostCache())
