"""The delivery of a lobby, and of the match that it becomes."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cogs.core.faults import DISCORD_FAULTS
from cogs.core.presenter import Presenters
from cogs.core.reply import Reply
from cogs.core.screen import Part
from cogs.delivery import notices
from cogs.delivery.delivery import Delivery
from cogs.delivery.plan import FATE, INVITED, LobbyPlanner, Planner, has_dm_hand
from cogs.delivery.state import CHANNEL, HAND, OPENING, TABLE, Outbox, Plan, Wanted
from cogs.delivery.transport import Transport
from host import Lobby, Match, Source
from render.language import speaking

Footer = Callable[[Match, int], Awaitable[Sequence[Part]]]
"""What the source of a match adds under a seat's hand."""

LAST_EDIT = 30
"""How many seconds before its token expires a private hand is put away."""
STUCK_SECONDS = 6
ASK_AGAIN_SECONDS = 60
"""Someone who has not asked again for their hand in so long may have gone."""


class MatchDelivery(Delivery):
    def __init__(
        self,
        transport: Transport,
        presenters: Presenters,
        footers: Mapping[Source, Footer],
        on_table_moved: Sequence[Callable[[int], object]],
        id_: int,
    ) -> None:
        super().__init__(id_, transport.host.posts, transport)
        self._presenters = presenters
        self._footers = footers
        self._on_table_moved = on_table_moved
        self.drafts: dict[Outbox, tuple[int, str]] = {}
        """The move being composed on a hand, with the turn that it is for."""
        self._offers_by_dm = False

    def show(self, match: Lobby | Match) -> None:
        self.revision = max(self.revision, match.revision)
        seats = match.people
        if isinstance(match, Lobby):
            offered = match.terms.rematch_of and match.terms.invited_id
            seats = (*(() if match.status.open else seats), *([INVITED] if offered else []))
        self.dispatch([*self._private, *map(Outbox, (*seats, CHANNEL))])

    def offer_by_dm(self) -> None:
        """Send this rematch to whoever it invites."""
        self._offers_by_dm = True
        self.dispatch([Outbox(INVITED)])

    def refresh_private_hands(self) -> None:
        self.dispatch(self._private)

    async def refresh(self) -> None:
        self.show(await self.host.matches.find(self.id))

    async def plan(self, outbox: Outbox) -> Plan:
        match, seat = await self.host.matches.find(self.id), outbox.audience
        presenter, over = self._presenters[match.game.name], not match.status.open
        if seat == CHANNEL:
            if isinstance(match, Lobby):
                wanted = await self._lobby_planner(match).in_channel()
            else:
                wanted = list(Planner(self.host.snapshot(match), presenter, self).in_channel())
            settings = await self.host.servers.settings(match.guild_id)
            found = Plan(wanted, settings.language or self.address.language, over=over)
        elif isinstance(match, Lobby):
            found = await self._lobby_planner(match).in_dm(seat, offering=self._offers_by_dm)
        else:
            player = match.seats[seat]
            with speaking(language := player.preferences.reads):
                wanted = await self._for_seat(match, outbox)
            urgent, user_id = not self.can_wait(outbox), player.reachable_id or 0
            found = Plan(wanted, language, user_id, player.preferences, over, urgent)
        if self.address.settled and not outbox.private:
            settled = [replace(each, follows=False, optional=True) for each in found.wanted]
            return replace(found, wanted=settled)
        return found

    def can_wait(self, outbox: Outbox) -> bool:
        """A DM gives way too, while its reader is playing from a private hand."""
        if outbox.private or outbox.audience == CHANNEL:
            return super().can_wait(outbox)
        return self._private_hand_lasts(outbox.audience) > 0 and not self.replies

    async def sync(self, outbox: Outbox) -> None:
        before, lasted = self._table, self._private_hand_lasts(outbox.audience)
        if outbox.private:
            watch = partial(self._keep_clock, stuck=[outbox])
            self.host.tasks.later((self, outbox, "stuck"), STUCK_SECONDS, watch)
        try:
            await super().sync(outbox)
        finally:
            self.host.tasks.cancel((self, outbox, "stuck"))
        if await self._owes_hand(outbox):
            raise ConnectionError("a private hand was asked for, and could not be shown")
        if outbox.audience == CHANNEL and self._table != before:
            self.refresh_private_hands()
            for listener in self._on_table_moved:
                listener(self.id)
        if outbox.private and max(lasted, seconds := self._private_hand_lasts(outbox.audience)) > 0:
            self.dispatch_later(outbox, max(seconds, 0) + 1)

    async def try_ways(self) -> None:
        """Make a call that shows whether Discord would let whoever is to move see their move."""
        if match := await self._timed():
            boxes = {box for box in self._boxes(match) if not box.private}
            boards = (self.posts.get((box, name)) for box in boxes for name in (TABLE, HAND))
            if shown := {post.message_id for post in boards if post}:
                self.redraw |= shown
                self.dispatch(boxes)
            else:
                await self.transport.probe(match.seats[match.awaited[0]].user_id or 0)

    async def before_timeout(self, match: Match) -> None:
        """Hold the clock unless Discord takes a call now, and whoever is late had a way to move."""
        await self.load()
        ways, deadline = self._boxes(match), match.clock.deadline or 0
        if self.transport.accepted_at < deadline:
            await self.try_ways()
        if work := [self.busy[box] for box in ways if box in self.busy]:
            await asyncio.wait(work, timeout=STUCK_SECONDS)
        await self._keep_clock(stuck=ways)
        if self.transport.accepted_at < deadline:
            await self.host.hold(self.id, self.transport.accepted_at)

    async def on_idle(self) -> None:
        await self._keep_clock()
        match = await self.host.matches.find(self.id)
        if not (self.busy or self.failures) and self.transport.rush.count():
            # Nobody waits for the record, so all of this second's can share one transaction.
            await asyncio.sleep(-self.host.steady() % 1)
        await super().on_idle()
        if not (match.status.open or self.busy or self.failures or self.address.lost_at):
            await self.readdress(lambda at: replace(at, settled=True))

    async def on_refused(self, outbox: Outbox, channel_id: int) -> None:
        match = await self.host.matches.find(self.id)
        if isinstance(match, Match) or outbox.audience != CHANNEL:
            await super().on_refused(outbox, channel_id)
            return
        self.deleted.clear()  # its message may yet take the line that closes it
        self.refused.add((Outbox(0), FATE))  # its opener is told the true cause instead
        await self.host.lobbies.lapse(match.id)
        opener = match.seats[0]
        if opener.reachable_id and opener.preferences.dms and not self.replies:
            with speaking(opener.preferences.reads), suppress(*DISCORD_FAULTS):
                screen, nonce = notices.refused_lobby(match.name), f"lobby{match.id}"
                await self.transport.tell(opener.reachable_id, screen, nonce)

    async def on_unanswered(self, reply: Reply, outbox: Outbox, name: str) -> None:
        if name == HAND and not outbox.private:
            self.answer(reply, Outbox(outbox.audience, private=True), HAND)
        elif name != OPENING:  # which a hand follows in any case
            await super().on_unanswered(reply, outbox, name)

    @property
    def _private(self) -> set[Outbox]:
        return {outbox for outbox, _ in self.posts if outbox.private}

    @property
    def _table(self) -> int:
        """Its message's id, or 0 while there is none to be seen."""
        table = self.post(CHANNEL, TABLE)
        return table.message_id if table and not self.address.lost_at else 0

    def _lobby_planner(self, lobby: Lobby) -> LobbyPlanner:
        presenter = self._presenters[lobby.game.name]
        return LobbyPlanner(self.host, self.host.summaries.of(lobby), presenter, self)

    async def _for_seat(self, match: Match, outbox: Outbox) -> list[Wanted]:
        seat, presenter = outbox.audience, self._presenters[match.game.name]
        if not (user_id := match.seats[seat].reachable_id):
            return []
        seen = self.host.snapshot(match, seat)
        if seat not in match.awaited:
            seen = replace(seen, another_waits=await self.host.summaries.any_awaits(user_id))
        footer = self._footers.get(match.source)
        turn, draft = self.drafts.get(outbox, (match.turn, ""))
        below = await footer(match, seat) if footer else ()
        planner = Planner(seen, presenter, self, draft if turn == match.turn else "", below)
        if not outbox.private:
            no_show = match.is_absent(seat) and not match.running  # who gets one notice
            return [replace(it, follows=it.follows and not no_show) for it in planner.in_dm(seat)]
        # Once its token has gone it cannot be edited, so it must not be left looking playable.
        asked = (outbox, HAND) in self.replies
        if match.running and not asked and self._private_hand_lasts(seat) <= 0:
            return [Wanted(HAND, partial(notices.put_away, seen, presenter), live=True)]
        hand = self.posts.get((outbox, HAND))
        beside = hand is not None and hand.channel_id == self.address.channel_id
        buried = bool(hand and beside and hand.message_id < self._table)
        return [replace(planner.hand(), follows=buried)]

    def _private_hand_lasts(self, seat: int) -> float:
        """For how many more seconds the hand can be edited: none, if the bot is stopping."""
        hand = self.posts.get((Outbox(seat, private=True), HAND))
        if hand is None or self.host.tasks.closing:
            return 0
        return self.transport.token_lasts(hand.message_id) - LAST_EDIT

    async def _timed(self) -> Match | None:
        """The match, if its clock is counting against somebody."""
        match = await self.host.matches.find(self.id)
        if isinstance(match, Match) and match.awaited and match.clock.allowed and self.loaded:
            return match
        return None

    async def _owes_hand(self, outbox: Outbox) -> bool:
        """Whether whoever is to move asked for a hand in vain, and may still be waiting for it."""
        if (missed_at := self.missed.get(outbox)) is None:
            return False
        to_move = (match := await self._timed()) and outbox.audience in match.awaited
        if not to_move or self.transport.tapped_at > missed_at + ASK_AGAIN_SECONDS:
            del self.missed[outbox]
        return outbox in self.missed

    async def _keep_clock(self, stuck: Collection[Outbox] = ()) -> None:
        """Hold it while a mover has no way to move. Outboxes in `stuck` are not waited for."""
        if not (match := await self._timed()):
            return
        failing = {box: since for box, since in self.passes.items() if box in stuck}
        failing |= {box: f.since for box, f in self.failures.items() if f.serious or box in stuck}
        for seat in match.awaited:
            ways = self._ways(match, seat)
            shut = [min(times) for way in ways if (times := [failing[b] for b in way & {*failing}])]
            # A way that has not been tried is open only if Discord has taken some call since.
            if len(shut) == len(ways) or (shut and self.transport.accepted_at <= max(shut)):
                await self.host.hold(self.id, max(shut, default=self.host.play_time.now()))
                return
        if match.clock.held and not self.busy:
            await self.host.hold(self.id, None)

    def _boxes(self, match: Match) -> set[Outbox]:
        return {box for seat in match.awaited for way in self._ways(match, seat) for box in way}

    def _ways(self, match: Match, seat: int) -> list[set[Outbox]]:
        """Each way in which a player can be shown their move, as the outboxes that it needs."""
        address, presenter = self.address, self._presenters[match.game.name]
        ways = [] if address.lost_at else [{Outbox(CHANNEL), Outbox(seat, private=True)}]
        if has_dm_hand(match, seat, address, presenter):
            return [*ways, {Outbox(seat)}] if address.public else [{Outbox(seat)}]
        return ways
