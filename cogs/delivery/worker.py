"""Working through each outbox until it shows the newest state, whatever goes wrong on the way."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cogs.core.faults import DISCORD_FAULTS, Outage
from cogs.core.presenter import Presenters
from cogs.core.reply import Reply
from cogs.core.rush import Rush
from cogs.delivery import notices, plan
from cogs.delivery.state import CHANNEL, HAND, OPENING, Delivery, Failure, Outbox
from cogs.delivery.sync import ChannelRefused, Footer, Sync, readdress
from cogs.delivery.traffic import Traffic
from cogs.delivery.transport import Transport
from host import Host, Lobby, Match, MatchUnavailable, Source, StoreError
from render.language import speaking, tr

log = logging.getLogger(__name__)

RETRY_SECONDS = (1, 6, 15, 30, 60, 300)
HICCUP_SECONDS = 3
LOST_CHANNEL_REST = 10 * 60  # refused calls count towards a ban, so they are not repeated at once
REVISITS = 6
RUSH_MOVES_A_SECOND = 15


class Worker:
    def __init__(
        self,
        host: Host,
        presenters: Presenters,
        transport: Transport,
        traffic: Traffic,
        outage: Outage,
    ) -> None:
        self._host = host
        self._tasks = host.tasks
        self._presenters = presenters
        self._transport = transport
        self._traffic = traffic
        self._outage = outage
        self._rush = Rush(RUSH_MOVES_A_SECOND)
        self.footers: dict[Source, Footer] = {}
        self.on_shown: list[Callable[[Lobby | Match], None]] = []
        """Told whenever a match's messages in its channel have been brought up to date."""

    async def load(self, delivery: Delivery) -> Delivery:
        if not delivery.loaded:
            id_ = delivery.match_id
            posts, addresses = await self._host.posts.of(id_), await self._host.addresses.of([id_])
            if not delivery.loaded:  # another outbox may have got there first
                delivery.loaded = True
                delivery.posts = {(post.audience, post.name): post for post in posts}
                delivery.address = addresses.get(id_, delivery.address)
        return delivery

    def dispatch_all(self, delivery: Delivery, match: Lobby | Match) -> None:
        seats = match.people if isinstance(match, Match) else ()
        for seat in delivery.private_hands:
            self.dispatch(delivery, Outbox(seat, private=True))
        for audience in (*seats, CHANNEL):
            self.dispatch(delivery, Outbox(audience))

    def dispatch(self, delivery: Delivery, outbox: Outbox) -> None:
        delivery.waiting.add(outbox)
        if outbox not in delivery.busy:
            delivery.busy[outbox] = self._tasks.start(partial(self._work, delivery, outbox))

    async def _work(self, delivery: Delivery, outbox: Outbox) -> None:
        self._tasks.cancel((delivery, outbox))
        try:
            # Changes that come during a pass are met by one more, so versions between are skipped.
            while outbox in delivery.waiting:
                if outbox.audience == CHANNEL and not delivery.replies:
                    await self._transport.throttle.wait_for_room()
                delivery.waiting.discard(outbox)
                began = self._host.play_time.now()
                await self._sync(delivery, outbox)
                delivery.failures.pop(outbox, None)
                self._outage.mended((delivery.match_id, outbox))
        except MatchUnavailable:
            self._outage.mended((delivery.match_id, outbox))
            return
        except Exception as error:
            self._retry_later(delivery, outbox, error, began)
        finally:
            del delivery.busy[outbox]
        try:
            await self._wrap_up(delivery)
        except MatchUnavailable:
            return
        except StoreError as error:
            self._retry_later(delivery, outbox, error, began)

    async def _sync(self, delivery: Delivery, outbox: Outbox) -> None:
        await self.load(delivery)
        match = await self._host.matches.find(delivery.match_id)
        if self._can_wait(delivery, match, outbox):
            return
        asked = {key: reply for key, reply in delivery.replies.items() if key[0] == outbox}
        address, public = delivery.address, outbox.audience == CHANNEL
        if not (public and address.lost_at) or delivery.retry_channel or asked:
            delivery.retry_channel &= not public
            presenter = self._presenters[match.game.name]
            footer = self.footers.get(match.source) if isinstance(match, Match) else None
            try:
                await Sync(
                    self._host,
                    self._transport,
                    self._traffic,
                    presenter,
                    delivery,
                    match,
                    outbox,
                    footer,
                ).run()
            except ChannelRefused:
                await self._shut(delivery, match, outbox, address.channel_id)
            except BaseException:
                delivery.retry_channel |= public and bool(address.lost_at)
                raise
            else:
                if public and address.lost_at:
                    await readdress(self._host, delivery, lambda at: replace(at, lost_at=None))
                    self.dispatch_all(delivery, match)
                for listener in self.on_shown if public else ():
                    listener(match)
        for key, reply in asked.items():
            if delivery.replies.get(key) is reply:
                await self._answer_otherwise(delivery, delivery.replies.pop(key), *key)

    def _can_wait(self, delivery: Delivery, match: Lobby | Match, outbox: Outbox) -> bool:
        """A DM need not follow the moves of someone who is playing in the channel."""
        seat = outbox.audience
        if outbox.private or seat == CHANNEL:
            return False
        wait = delivery.in_channel.get(seat, 0) - self._host.steady()
        player, posts = match.seats[seat], delivery.posts_for(seat)
        tidy = delivery.post(seat, HAND) and not any(p.name.startswith("nudge") for p in posts)
        welcome = plan.takes_dms(match, seat, delivery.address)
        if wait > 0 and match.status.open and welcome and tidy and not player.pending_alert:
            delivery.behind.add(seat)
            self._tasks.later((delivery, outbox), wait + 1, partial(self._retry, delivery, outbox))
            return True
        delivery.behind.discard(seat)
        return False

    async def _shut(
        self, delivery: Delivery, match: Lobby | Match, outbox: Outbox, tried: int
    ) -> None:
        """Note that an audience refuses the bot, and reach its players some other way."""
        seat, now = outbox.audience, self._host.now()
        if isinstance(match, Lobby):
            delivery.deleted.clear()  # its message may yet take the line that closes it
            await self._host.lobbies.lapse(match.id)
            if not delivery.replies:
                await self._tell_opener(match)
            return
        if outbox.private:
            delivery.private_hands.pop(seat, None)
            delivery.in_channel.pop(seat, None)
        elif seat != CHANNEL:
            await readdress(
                self._host, delivery, lambda at: replace(at, closed_dms=(*at.closed_dms, seat))
            )
        elif delivery.address.channel_id == tried or delivery.address.origin_id == tried:
            await readdress(self._host, delivery, lambda at: replace(at, lost_at=now))
            self._revisit(delivery)
        self.dispatch_all(delivery, match)

    async def _tell_opener(self, lobby: Lobby) -> None:
        opener = lobby.seats[0]
        if opener.reachable_id and opener.preferences.dms:
            with speaking(opener.preferences.reads), suppress(*DISCORD_FAULTS):
                send = partial(
                    self._transport.send,
                    screen=notices.refused_lobby(lobby.name),
                    nonce=f"lobby{lobby.id}",
                    silent=False,
                    urgent=False,
                )
                await self._transport.send_dm(opener.reachable_id, send)

    async def _answer_otherwise(
        self, delivery: Delivery, reply: Reply, outbox: Outbox, name: str
    ) -> None:
        """The outbox could not post what a command asked for, and the command still waits."""
        if name == HAND and not outbox.private:
            delivery.replies[private := Outbox(outbox.audience, private=True), HAND] = reply
            self.dispatch(delivery, private)
        elif name != OPENING:  # which a hand follows in any case
            with speaking(reply.language):
                await reply.tell(tr("Discord won't let me post in this channel. Try another."))

    def _revisit(self, delivery: Delivery) -> None:
        """Try a lost channel again, ever less often. A change of permissions also brings a try."""

        async def revisit() -> None:
            delivery.retry_channel = True
            self.dispatch(delivery, Outbox(CHANNEL))

        delivery.revisits += 1
        delivery.refused.clear()
        if delivery.revisits <= REVISITS:
            self._tasks.later((delivery, "lost"), LOST_CHANNEL_REST * delivery.revisits**2, revisit)

    async def _wrap_up(self, delivery: Delivery) -> None:
        """Stop or restart the clock as need be, and record it once every message is up to date."""
        match = await self._host.matches.find(delivery.match_id)
        if isinstance(match, Match) and match.running and match.clock.allowed and delivery.loaded:
            since = self._cut_off_since(delivery, match)
            if (since is not None) != match.clock.held and (since is not None or not delivery.busy):
                await self._host.hold(match.id, since)
        if delivery.up_to_date and self._rush.count():
            # Nobody waits for the record, so all of this second's can share one transaction.
            await asyncio.sleep(-self._host.steady() % 1)
        if not delivery.up_to_date:
            return
        delivery.interrupted = False
        await self._host.posts.save(match.id, delivery.posts.values(), delivery.revision)
        ended = isinstance(match, Match) and not match.running
        if ended and not (delivery.busy or delivery.address.lost_at or delivery.address.settled):
            await readdress(self._host, delivery, lambda at: replace(at, settled=True))

    def _cut_off_since(self, delivery: Delivery, match: Match) -> float | None:
        """Since when, in play time, someone who is to move has had no way to."""
        address, presenter = delivery.address, self._presenters[match.game.name]
        for seat in match.awaited:
            ways = [] if address.lost_at else [Outbox(CHANNEL)]
            if plan.has_dm_hand(match, seat, address, presenter):
                ways = [*ways, Outbox(seat)] if address.public else [Outbox(seat)]
            failures = [f for way in ways if (f := delivery.failures.get(way)) and f.serious]
            if len(failures) == len(ways):
                return max((f.since for f in failures), default=self._host.play_time.now())
        return None

    def _retry_later(
        self, delivery: Delivery, outbox: Outbox, error: Exception, began: float
    ) -> None:
        now = self._host.steady()
        since, tries, _, retry_at = delivery.failures.get(outbox, Failure(began))
        serious = tries > 0 or self._host.play_time.now() - began > HICCUP_SECONDS
        if now >= retry_at - 0.1:  # a try that came early backs off no more
            retry_at, tries = now + RETRY_SECONDS[min(tries, len(RETRY_SECONDS) - 1)], tries + 1
        if isinstance(error, StoreError):  # it has done its own waiting, and stopped every clock
            retry_at, serious = max(retry_at, now + RETRY_SECONDS[1]), False
        elif not isinstance(error, DISCORD_FAULTS):
            log.error("Messages of match %s are behind", delivery.match_id, exc_info=error)
        elif serious:
            self._outage.broke((delivery.match_id, outbox), str(error) or type(error).__name__)
        delivery.failures[outbox] = Failure(since, tries, serious, retry_at)
        self._tasks.later(
            (delivery, outbox), retry_at - now, partial(self._retry, delivery, outbox)
        )

    async def _retry(self, delivery: Delivery, outbox: Outbox) -> None:
        self.dispatch(delivery, outbox)
