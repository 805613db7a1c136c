"""The one way in which a match begins, whatever brought its players together."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from secrets import token_bytes

from data import addresses
from data import matches as store
from data.database import Transaction
from data.models import Address, Seat, Source
from engine.log import Position
from engine.shuffle import SEED_BYTES
from host.match import names, verdicts
from host.match.clock import Clock
from host.match.values import Lobby, Match, Terms
from host.play.matches import Hook, Matches
from host.runtime.part import Part

COMPUTER = "Computer"


def new_seed() -> bytes:
    return token_bytes(SEED_BYTES)


@dataclass(eq=False)
class Seating(Part):
    _matches: Matches

    def __post_init__(self) -> None:
        self._last_id = 0
        self._given: deque[str] = deque(maxlen=500)
        """Names whose matches may not be in the store yet."""

    async def seat(
        self,
        terms: Terms,
        seats: Sequence[Seat],
        source: Source,
        place: Address | Lobby,
        *,
        seed: bytes | None = None,
        also: Hook[Match] | None = None,
    ) -> Match:
        """Begin a match at a new address, or in place of a locked lobby.

        The terms' computers fill what seats are left. `also` runs in the same transaction, and
        `Matches.on_finish` in the one that ends the match.
        """
        now, seed = self._now(), seed or new_seed()
        lobby = place if isinstance(place, Lobby) else None
        id_, name = (lobby.id, lobby.name) if lobby else await self.new_label()
        user_ids = [seat.user_id for seat in seats if seat.user_id is not None]
        seats = (*seats, *_computers(min(terms.computers, max(terms.game.seats) - len(seats))))
        clock = Clock(terms.turn_seconds, self._play_time.now(), used=(0,) * len(seats))
        match = Match(
            id=id_,
            name=name,
            terms=terms,
            seats=seats,
            source=source,
            seed=seed,
            position=Position.opening(terms.game, seed, len(seats), terms.options),
            clock=clock.drawing_on(terms.bank, awaited=()),
            created_at=lobby.created_at if lobby else now,
            seated_at=now,
            ruled_out=await verdicts.before_play(self._db, terms, source, user_ids, now),
        )

        async def place_it(tx: Transaction, seated: Match) -> None:
            if isinstance(place, Address):
                await addresses.insert(tx, seated.id, place)
            if also:
                await also(tx, seated)

        return await self._matches.commit(lobby, match, place_it)

    async def new_label(self) -> tuple[int, str]:
        """An id and a name. Ids follow the calendar, so after a restore none is used twice."""
        candidates = names.candidates()
        while await store.named(self._db, name := next(candidates)) or name in self._given:
            pass
        self._given.append(name)
        stored = await store.last_id(self._db)
        self._last_id = max(int(self._now() * 1000), stored + 1, self._last_id + 1)
        return self._last_id, name


def _computers(count: int) -> list[Seat]:
    labels = [f"{COMPUTER} {n}" for n in range(1, count + 1)] if count > 1 else [COMPUTER] * count
    return [Seat(None, label) for label in labels]
