"""Keeping a player or a match out of the standings, and rating what is left again."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from data import erasures, moderation, results
from data.database import Database, Transaction
from data.models import Uncounted
from engine.errors import phrase
from host.errors import Refusal
from host.match import turns
from host.match.values import Match
from host.play import booking
from host.play.matches import Matches
from host.runtime.part import Part

NO_SUCH_MATCH = phrase("There is no such match here. Pick one from the list as you type.")

VOID_TIMER, RERATE_TIMER = "void", "rerate"
VOIDS_A_BATCH = 25
BATCH_PAUSE = 3
"""Each void has its messages redrawn, and live tables must not queue behind thousands."""
MATCHES_A_SLICE = 25


@dataclass(eq=False)
class Moderation(Part):
    _matches: Matches

    def __post_init__(self) -> None:
        self.is_barred = partial(moderation.is_barred, self._db)
        self.voidable = partial(moderation.voidable, self._db)
        self.voidable_in_tournaments = partial(moderation.voidable_in_tournaments, self._db)
        self._timers.handlers |= {VOID_TIMER: self._void_batch, RERATE_TIMER: self._rerate}

    async def set_bar(self, guild_id: int, user_id: int, *, barred: bool) -> bool:
        """False if it was so already. Results stay, so lifting a bar restores them all."""
        async with self._db.transaction() as tx:
            if await moderation.is_barred(tx, guild_id, user_id) == barred:
                return False
            await moderation.set_bar(tx, guild_id, user_id, barred=barred)
            if await moderation.is_barred(tx, guild_id, user_id) != barred:
                raise Refusal("That player has no results on this server. Bar them once they do.")
        return True

    async def void(self, guild_id: int, match_id: int) -> Match:
        """A running match is stopped first. A daily attempt only leaves this server's board."""
        match = await self._matches.get(match_id)
        if await self.check(guild_id, match):
            await moderation.void_listing(self._db, guild_id, match_id)
            await self._matches.refresh(match_id)
            return match

        def void(match: Match) -> Match:
            _require_unvoided(match)
            if match.result is None:
                return replace(turns.close(match), ruled_out=Uncounted.VOIDED)
            result = replace(match.result, uncounted=Uncounted.VOIDED, rated_seats=())
            return replace(match, result=result)

        match = await self._matches.change(match_id, void, self._strike)
        self._matches.forget([match_id])
        return match

    async def check(self, guild_id: int, match: Match) -> bool:
        """Refuse a match that this server cannot void. True if it is on the daily board here."""
        voided = await moderation.listing_is_void(self._db, guild_id, match.id)
        if voided is None and match.guild_id != guild_id:
            raise Refusal(NO_SUCH_MATCH)
        _require_unvoided(match, voided_here=bool(voided))
        return voided is not None

    async def void_all(self, guild_id: int, user_id: int, newest_id: int) -> int:
        """Void a player's matches up to this one, in the background. Gives their number."""
        async with self._db.transaction() as tx:
            await self._timers.soon(tx, VOID_TIMER, 0)
            return await moderation.void_all(tx, guild_id, user_id, newest_id)

    async def _void_batch(self, _: int) -> None:
        for match_id in await moderation.voidings(self._db, VOIDS_A_BATCH):
            with suppress(Refusal):  # void already, or unreadable, which `check` reports
                await self.void((await self._matches.get(match_id)).guild_id or 0, match_id)
            await moderation.drop_voiding(self._db, match_id)
        if await moderation.voidings(self._db, 1):
            await self._timers.set(VOID_TIMER, 0, self._play_time.now() + BATCH_PAUSE)
        else:
            await self._timers.set(RERATE_TIMER, 0, 0)

    async def _strike(self, tx: Transaction, match: Match) -> None:
        assert match.result
        ladder = booking.ladder_of(match)
        await results.strike(tx, ladder, match.id)
        await results.show_ratings(tx, ladder, filter(None, (it.user_id for it in match.seats)))
        await results.rerate_from(tx, ladder, match.result.finish)
        if not await moderation.voidings(tx, 1):  # else once, after the last of them
            await self._timers.soon(tx, RERATE_TIMER, 0)

    async def _rerate(self, _: int) -> None:
        ladders = await results.reratings(self._db)
        while (rated := await rerate_slice(self._db)) is not None:
            self._matches.forget(rated)
            ladders |= await results.reratings(self._db)
        for ladder in ladders:  # earlier results too, which counted its seals while it ran
            for match_id in await results.latest_from(self._db, ladder, 0):
                await self._matches.refresh(match_id)


def _require_unvoided(match: Match, *, voided_here: bool = False) -> None:
    if voided_here or match.uncounted is Uncounted.VOIDED:
        raise Refusal("{match} is already void.", match=match.name)


async def rerate_slice(db: Database) -> list[int] | None:
    """Rate a few matches again, so that moves pass between. Gives their ids, or None when done."""
    async with db.transaction() as tx:
        if await erasures.under_way(tx):  # one person has two ids; the erasure's end asks again
            return None
        for ladder, finish in (await results.reratings(tx)).items():
            rated = await booking.rate_from(tx, ladder, finish, MATCHES_A_SLICE)
            await results.rerated(tx, ladder)
            if rated:
                await results.rerate_from(tx, ladder, max(rated) + 1)
            return list(rated.values())
    return None
