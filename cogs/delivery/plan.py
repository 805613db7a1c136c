"""Which messages a match should have right now. Delivery makes Discord agree with this."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from cogs.core.presenter import Presenter
from cogs.core.screen import Screen
from cogs.delivery import notices
from cogs.delivery.state import CHANNEL, HAND, LOBBY, OPENING, TABLE, Delivery, Outbox
from host import Address, Alert, Gathering, Post, Snapshot, Summary


@dataclass(frozen=True, slots=True)
class Wanted:
    name: str
    screen: Callable[[], Screen]
    live: bool = False
    """Edited as the match goes on. Any other message is posted once."""
    follows: bool = False
    """Posted afresh once it is old or has scrolled away."""
    optional: bool = False
    """Kept up to date if it is there, but never posted."""
    alert: bool = False
    silent: bool = False

    @property
    def essential(self) -> bool:
        """If it is refused, players must be reached some other way."""
        return (self.live or self.alert) and not self.optional


def link(match: Gathering, delivery: Delivery, seat: int | None, *, table: bool = False) -> str:
    """To the seat's hand if it has one, unless the `table` is preferred and is there."""
    hand = None if seat is None else delivery.post(seat, HAND)
    public = delivery.post(CHANNEL, TABLE) or delivery.post(CHANNEL, LOBBY)
    post: Post | None = (public or hand) if table else (hand or public)
    if post is None:
        return (
            f"https://discord.com/channels/{match.guild_id or '@me'}/{delivery.address.channel_id}"
        )
    server = match.guild_id if post.audience == CHANNEL else "@me"
    return f"https://discord.com/channels/{server}/{post.channel_id}/{post.message_id}"


def takes_dms(match: Gathering, seat: int, address: Address) -> bool:
    player = match.seats[seat]
    welcome = player.preferences.dms or match.guild_id is None
    return bool(player.reachable_id) and welcome and seat not in address.closed_dms


def has_dm_hand(match: Gathering, seat: int, address: Address, presenter: Presenter[Any]) -> bool:
    needed = presenter.has_hands or address.lost_at or match.seats[seat].preferences.text_board
    return bool(needed) and takes_dms(match, seat, address)


def wanted(
    it: Summary, outbox: Outbox, presenter: Presenter[Any], delivery: Delivery
) -> list[Wanted]:
    """In the order that they should stand in. A match comes as its audience's snapshot."""
    address = delivery.address
    if not isinstance(it, Snapshot):
        if it.status.open:
            return [Wanted(LOBBY, partial(presenter.lobby, it, pings=address.pings), live=True)]
        return [_closed_lobby(it, presenter)]
    if outbox.private:
        return [_hand(it, outbox, presenter, delivery)]
    if outbox.audience == CHANNEL:
        return list(_in_channel(it, presenter, delivery)) if it.guild_id else []
    if takes_dms(it, outbox.audience, address):
        return list(_in_dm(it, outbox.audience, presenter, delivery))
    return []


def _in_channel(
    match: Snapshot[Any], presenter: Presenter[Any], delivery: Delivery
) -> Iterator[Wanted]:
    address = delivery.address
    if address.public:
        yield Wanted(OPENING, partial(notices.opening, match, presenter))
        yield from _sheets(match, presenter, silent=False)
        yield Wanted(TABLE, partial(presenter.table, match), live=True, follows=True)
    # A big round's results are in its live message. An alert of each would bury that for good.
    crowded = match.source.allows.refereed and not (address.public or match.running)
    for seat in match.people:
        playing = match.running and seat in match.present
        if seat in address.closed_dms and presenter.has_hands and playing and address.public:
            yield Wanted(f"closed-dm-{seat}", partial(notices.closed_dm, match, seat))
        if match.seats[seat].reachable_id and not (takes_dms(match, seat, address) or crowded):
            yield from _alert(match, seat, presenter, delivery)
    # Last, since it may be old, and Discord can keep an old message's edit waiting.
    yield _closed_lobby(match, presenter)


def _in_dm(
    match: Snapshot[Any], seat: int, presenter: Presenter[Any], delivery: Delivery
) -> Iterator[Wanted]:
    address = delivery.address
    if not address.public and match.source.allows.spectators:
        yield Wanted(OPENING, partial(notices.opening, match, presenter))
    if address.lost_at and not presenter.has_hands and match.running and seat in match.present:
        yield Wanted("lost-table", partial(notices.lost_table, match))
    if has_dm_hand(match, seat, address, presenter):
        yield from _sheets(match, presenter, silent=True)
        yield _hand(match, Outbox(seat), presenter, delivery)
    yield from _alert(match, seat, presenter, delivery)


def _hand(
    match: Snapshot[Any], outbox: Outbox, presenter: Presenter[Any], delivery: Delivery
) -> Wanted:
    def screen() -> Screen:
        hand = presenter.hand(match, delivery.draft(outbox, match.turn))
        lost = delivery.address.lost_at and delivery.address.public
        if lost and presenter.has_hands and match.running:
            return hand.noting(notices.lost_table_note(match))
        return hand

    return Wanted(HAND, screen, live=True, follows=True)


def _sheets(match: Snapshot[Any], presenter: Presenter[Any], *, silent: bool) -> Iterator[Wanted]:
    for number, sheet in enumerate(presenter.sheets(match), 1):
        yield Wanted(f"sheet-{number}", sheet, silent=silent)


def _closed_lobby(it: Summary, presenter: Presenter[Any]) -> Wanted:
    return Wanted(LOBBY, partial(notices.closed_lobby, it, presenter), live=True, optional=True)


def _alert(
    match: Snapshot[Any], seat: int, presenter: Presenter[Any], delivery: Delivery
) -> Iterator[Wanted]:
    def screen() -> Screen:
        return notices.alert(match, seat, presenter, link(match, delivery, match.seat))

    if alert := match.seats[seat].pending_alert:
        # Time that was given makes for a new deadline, and so for new alerts.
        again = f"+{match.clock.extra:.0f}" if match.clock.extra else ""
        name = f"nudge-{seat}-{match.turn}-{alert}{again}"
        gives_deadline = alert < Alert.CLAIM and bool(again or alert > Alert.NUDGE)
        yield Wanted(name, screen, alert=True, live=gives_deadline)
