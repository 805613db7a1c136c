"""Which messages a lobby should have right now: its invitation, and word of how it closed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from cogs.core.presenter import Presenter
from cogs.core.screen import Screen, plain
from cogs.delivery import notices, plan
from cogs.delivery.state import LOBBY, Messages, Plan, Wanted
from host import Host, Status, Summary
from render.language import speaking, tr
from render.text import bold, lines, listed

FATE = "fate"
INVITED = 1
"""The seat that whoever is challenged would take, and so the audience of their DM."""


@dataclass(frozen=True)
class LobbyPlanner:
    host: Host
    lobby: Summary
    presenter: Presenter[Any]
    messages: Messages

    async def in_channel(self) -> list[Wanted]:
        if self.lobby.status.open:
            return [Wanted(LOBBY, partial(self._invitation, await self._called()), live=True)]
        closed = partial(notices.closed_lobby, self.lobby, self.presenter)
        invited = await self._invited()
        return [
            Wanted(LOBBY, closed, live=True, optional=True),
            *(
                Wanted(f"{FATE}-{seat}", partial(self._mention, seat, invited))
                for seat in self._waiting()
                if not plan.takes_dms(self.lobby, seat, self.messages.address)
            ),
        ]

    async def in_dm(self, seat: int, *, offering: bool) -> Plan:
        """A rematch is posted to whoever is invited only while `offering`, but always kept true."""
        lobby, address = self.lobby, self.messages.address
        if seat == INVITED and (user_id := lobby.terms.invited_id or 0) > 0:
            wants = await self.host.players.preferences(user_id)
            due = offering and lobby.status.open and address.pings and wants.dms and wants.nudges
            offer = partial(notices.rematch_offer, lobby, self.presenter)
            wanted = Wanted(
                "offer", offer, live=True, optional=not due or seat in address.closed_dms
            )
            return Plan([wanted], wants.reads, user_id)
        if seat not in self._waiting() or not plan.takes_dms(lobby, seat, address):
            return Plan([])
        invited, player = await self._invited(), lobby.seats[seat]
        fate = Wanted(FATE, lambda: plain(self._fate(seat, invited)), alert=True)
        return Plan([fate], player.preferences.reads, player.reachable_id or 0)

    def _invitation(self, called: list[int]) -> Screen:
        address = self.messages.address
        screen = self.presenter.lobby(self.lobby, pings=address.pings).mentioning(address.role_id)
        if not called:
            return screen
        call = tr("{players}: once more?", players=listed([f"<@{id_}>" for id_ in called]))
        parts = (lines(str(screen.parts[0]), call), *screen.parts[1:])
        return replace(screen, parts=parts, pings=tuple(called) if address.pings else ())

    async def _called(self) -> list[int]:
        """For a rematch that is open to anyone: the last match's players who have yet to join."""
        terms = self.lobby.terms
        earlier = [terms.rematch_of] if terms.rematch_of and not terms.invited_id else []
        return [
            seat.reachable_id
            for match in await self.host.summaries.read(earlier)
            for seat in (match.seats[number] for number in match.present)
            if seat.reachable_id and self.lobby.seat_of(seat.reachable_id) is None
        ]

    def _waiting(self) -> Iterator[int]:
        """The seats that are to hear why it closed. Whoever withdrew it knows."""
        for number, seat in enumerate(() if self.lobby.status.open else self.lobby.seats):
            knows = number == 0 and self.lobby.status is Status.WITHDRAWN
            if seat.reachable_id and seat.preferences.nudges and not knows:
                yield number

    async def _invited(self) -> str | None:
        """By name if that is known, since a lock screen may show a mention as a number."""
        if (user_id := self.lobby.terms.invited_id) is None:
            return None
        if user_id < 0:
            return bold(tr("Anonymous"))
        name = await self.host.players.name_on(self.lobby.guild_id, user_id)
        return bold(name) if name else f"<@{user_id}>"

    def _fate(self, seat: int, invited: str | None) -> str:
        return notices.fate(self.lobby, seat, self.presenter, invited)

    def _mention(self, seat: int, invited: str | None) -> Screen:
        player = self.lobby.seats[seat]
        with speaking(player.preferences.reads):
            text = f"<@{player.reachable_id}> {self._fate(seat, invited)}"
        return plain(text, pings=[player.reachable_id or 0])
