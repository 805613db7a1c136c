"""A tournament's messages, and where its rounds are shown."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cogs.app.base import Cog
from cogs.core.faults import DISCORD_FAULTS
from cogs.core.finding import MOST_CHOICES
from cogs.core.reply import Reply
from cogs.core.screen import Screen
from cogs.delivery.delivery import Delivery
from cogs.delivery.state import CHANNEL, Outbox, Plan, Wanted
from cogs.tournaments import notices, screens
from cogs.tournaments.notices import Notice
from cogs.tournaments.words import LONGEST_TITLE, Links, round_name
from host import Address, Post
from host.tournaments import Entrant, Pairing, Stage, Tournament, rounds
from render.language import speaking
from render.text import visible

TABLES_IN_THE_CHANNEL = 4
"""A round with more, and no thread for them, is played from the hands alone."""
CALL_PATIENCE = 8


class TournamentDelivery(Delivery):
    """Its audiences are the channel and, by number, each entrant's DM."""

    _tournament: Tournament
    """As of the channel's last pass, which decides what is left for DMs."""

    def __init__(self, id_: int, cog: Cog) -> None:
        super().__init__(id_, cog.host.tournaments.posts, cog.courier.transport)
        self._cog = cog
        self._round: tuple[Stage, int] | None = None

    def announce(self) -> None:
        self.dispatch([Outbox(CHANNEL)])

    def open_sign_up(self, reply: Reply) -> None:
        """Make the answer to a command the tournament's first live message."""
        self.answer(reply, Outbox(CHANNEL), _live_name(0))

    async def venue(self, tournament: Tournament) -> Address:
        """One thread for the whole round if threads are on, hung on the round's call."""
        self.announce()
        await asyncio.wait([self.busy[Outbox(CHANNEL)]], timeout=CALL_PATIENCE)
        channel_id, thread_id = tournament.channel_id, None
        call = self.post(CHANNEL, notices.call_name(tournament))
        settings = await self.host.servers.settings(tournament.guild_id)
        if call and call.message_id and settings.threads:
            with speaking(settings.language or tournament.language), suppress(*DISCORD_FAULTS):
                name = f"{visible(tournament.name, LONGEST_TITLE)} · {round_name(tournament.round)}"
                thread_id = await self.transport.open_thread(call, name)
        few = sum(each.second is not None for each in tournament.current) <= TABLES_IN_THE_CHANNEL
        public = bool(thread_id) or few
        return Address(channel_id, thread_id or channel_id, tournament.language, public=public)

    async def sync(self, outbox: Outbox) -> None:
        await super().sync(outbox)
        if outbox.audience == CHANNEL:
            self.revision = self._tournament.revision
            owed = {to.number for each in self._notices() if self._by_dm(each) for to in each.to}
            told = {post.audience for post in self.posts.values()} - {CHANNEL}
            self.dispatch(map(Outbox, owed | told))

    async def plan(self, outbox: Outbox) -> Plan:
        if outbox.audience != CHANNEL:
            return await self._in_dm(self._tournament.by_number.get(outbox.audience))
        self._tournament = tournament = await self.host.tournaments.get(self.id)
        if self.address.channel_id != tournament.channel_id:
            await self.move_to(tournament.channel_id)
        before, self._round = self._round, (tournament.stage, tournament.round)
        if before and before != self._round and self.address.lost_at:
            self.retry_channel = True
        tables = await links(self._cog, tournament.current[:MOST_CHOICES])
        live = Wanted(
            _live_name(tournament.round),
            partial(screens.live, tournament, tables),
            live=True,
            optional=not tournament.stage.open,
            silent=bool(tournament.round),
        )
        wanted = [
            *await self._in_channel(notices.before_live(tournament)),
            live,
            *await self._in_channel(notices.after_live(tournament, self.address.role_id)),
        ]
        settings = await self.host.servers.settings(tournament.guild_id)
        return Plan(wanted, settings.language or tournament.language)

    async def on_refused(self, outbox: Outbox, channel_id: int) -> None:
        if self.replies:  # nobody has seen the sign-up, and its name is wanted for another try
            await self.host.tournaments.change(self.id, rounds.cancel)
        await super().on_refused(outbox, channel_id)

    def file(self, outbox: Outbox, post: Post) -> None:
        """A DM is recorded only so that it is sent once, without ids that identify its reader."""
        public = outbox.audience == CHANNEL
        super().file(outbox, post if public else replace(post, channel_id=0, message_id=0))

    def _notices(self) -> list[Notice]:
        """All but the role's mention, which never goes by DM."""
        return [*notices.before_live(self._tournament), *notices.after_live(self._tournament)]

    def _by_dm(self, notice: Notice) -> bool:
        refused = bool(self.address.lost_at) or (Outbox(CHANNEL), notice.name) in self.refused
        return (notice.personal or refused) and not self.post(CHANNEL, notice.name)

    async def _in_channel(self, among: Iterable[Notice]) -> list[Wanted]:
        """Each mentions only those who have not already had it by DM."""
        wanted = []
        for notice in among:
            untold = [e for e in notice.to if not (e.erased or self.post(e.number, notice.name))]
            by_dm = notice.personal and all([await self._takes_dms(each) for each in untold])
            screen = partial(_calling, notice, tuple(each.user_id for each in untold))
            optional = by_dm or notice.waits
            wanted.append(Wanted(notice.name, screen, live=notice.live, optional=optional))
        return wanted

    async def _in_dm(self, entrant: Entrant | None) -> Plan:
        if entrant is None or entrant.erased:
            return Plan([])
        preferences = await self.host.players.preferences(entrant.user_id)
        shut = not await self._takes_dms(entrant)
        theirs = [each for each in self._notices() if entrant in each.to and self._by_dm(each)]
        wanted = [Wanted(n.name, n.screen, alert=True, optional=shut or n.waits) for n in theirs]
        return Plan(wanted, preferences.reads, entrant.user_id, preferences)

    async def _takes_dms(self, entrant: Entrant) -> bool:
        if entrant.number in self.address.closed_dms:
            return False
        return (await self.host.players.preferences(entrant.user_id)).dms


async def links(cog: Cog, pairings: Sequence[Pairing]) -> Links:
    """The link to each of these matches' tables, where it has one."""
    found = {}
    for match in await cog.host.summaries.read([p.match_id for p in pairings if p.match_id]):
        address = await cog.courier.address(match)
        if address.public and not address.lost_at:
            found[match.id] = await cog.courier.link(match, table=True)
    return found


def _live_name(round_: int) -> str:
    """Named for its round, so that each round brings it down to where people are reading."""
    return f"live-{round_}"


def _calling(notice: Notice, user_ids: tuple[int, ...]) -> Screen:
    screen = notice.screen()
    if not (screen.plain and user_ids):
        return screen
    text = f"{screen.parts[0]}\n-# {' '.join(f'<@{each}>' for each in user_ids)}"
    return replace(screen, parts=(text, *screen.parts[1:]), pings=user_ids)
