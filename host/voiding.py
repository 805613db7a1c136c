"""Taking a match out of the standings, and rating those after it again."""

import asyncio
from collections import deque
from dataclasses import replace

from data import results
from data.database import Database, Transaction
from data.models import Uncounted
from host import booking, turns
from host.errors import Refusal
from host.match import Match
from host.matches import Matches
from host.ratings import rate_from
from host.timers import Timers

RERATE_TIMER = "rerate"
MATCHES_A_SLICE = 50
TABLES_REDRAWN = 100
"""How many of the latest matches have their messages edited to show a changed rating."""


class Voiding:
    def __init__(self, db: Database, matches: Matches, timers: Timers) -> None:
        self._db = db
        self._matches = matches
        self._timers = timers
        timers.handlers[RERATE_TIMER] = self._rerate

    async def void(self, guild_id: int, match_id: int) -> Match:
        """A running match is stopped first."""

        def void(match: Match) -> Match:
            require_voidable(match, guild_id)
            if match.result is None:
                return replace(turns.close(match), ruled_out=Uncounted.VOIDED)
            result = replace(match.result, uncounted=Uncounted.VOIDED, rated_seats=())
            return replace(match, result=result)

        match = await self._matches.change(match_id, void, self._strike)
        self._matches.forget([match_id])
        return match

    async def _strike(self, tx: Transaction, match: Match) -> None:
        assert match.result
        board = booking.board_of(match)
        await results.strike(tx, board, match.id)
        await results.show_ratings(
            tx, board, (seat.user_id for seat in match.seats if seat.user_id)
        )
        await results.rerate_from(tx, board, match.result.finish)
        await self._timers.soon(tx, RERATE_TIMER, 0)

    async def _rerate(self, _: int) -> None:
        latest: deque[int] = deque(maxlen=TABLES_REDRAWN)
        while (changed := await rerate_slice(self._db)) is not None:
            self._matches.forget(changed)
            latest += changed
            await asyncio.sleep(0)
        for match_id in dict.fromkeys(latest):
            await self._matches.refresh(match_id)


def require_voidable(match: Match, guild_id: int) -> None:
    if match.guild_id != guild_id:
        raise Refusal("No match of that name has been played on this server.")
    if match.uncounted is Uncounted.VOIDED:
        raise Refusal("{match} is already void.", match=match.name)


async def rerate_slice(db: Database) -> list[int] | None:
    """Short, so that moves pass between. Gives the matches changed, or None when done."""
    async with db.transaction() as tx:
        for board, finish in (await results.reratings(tx)).items():
            last, changed = await rate_from(tx, board, finish, MATCHES_A_SLICE)
            await results.rerated(tx, board)
            if last is not None:
                await results.rerate_from(tx, board, last + 1)
            return changed
    return None
