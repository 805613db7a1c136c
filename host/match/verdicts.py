"""Whether a match counts, and its result. This is the one place where either is decided."""

from collections.abc import Sequence

from data import matches as store
from data.database import Reader
from data.models import Source, Uncounted
from host.match.clock import DAY
from host.match.values import Match, MatchResult, Terms

MOST_A_DAY = 10
"""Matches that count between the same two people on a server, in any 24 hours."""
MOST_GIVEN_UP_A_DAY = 2


async def before_play(
    db: Reader, terms: Terms, source: Source, user_ids: Sequence[int], now: float
) -> Uncounted | None:
    if terms.guild_id is None or not source.allows.standings:
        return Uncounted.PRACTICE
    if len(user_ids) < 2:
        return Uncounted.NO_RIVAL
    if not terms.rated:
        return Uncounted.UNRATED
    played = await store.counted_between(db, terms.guild_id, user_ids, now - DAY, now)
    return Uncounted.TOO_MANY if played >= MOST_A_DAY else None


def in_play(match: Match) -> Uncounted | None:
    """A match stops counting once too few people stayed for it to get under way."""
    return match.ruled_out or (Uncounted.EARLY if len(_contenders(match)) < 2 else None)


async def at_finish(db: Reader, match: Match, now: float) -> MatchResult:
    position = match.position
    given_up = len(match.present) < 2 and any(gone.scoreless for gone in position.departures[-1:])
    uncounted = in_play(match) or (Uncounted.CLOSED if position.closed else None)
    if given_up and not uncounted:
        user_ids = [match.seats[seat].user_id or 0 for seat in match.people]
        between = (match.guild_id or 0, user_ids, now - DAY, now)
        earlier = await store.counted_between(db, *between, given_up=True)
        uncounted = Uncounted.TOO_MANY_GIVEN_UP if earlier >= MOST_GIVEN_UP_A_DAY else None
    rated = () if uncounted else _contenders(match)
    finish = await store.next_finish(db)
    return MatchResult(position.places, uncounted, rated, given_up, finish, now)


def _contenders(match: Match) -> tuple[int, ...]:
    early = {gone.seat for gone in match.position.departures if gone.early}
    return tuple(seat for seat in match.people if seat not in early)
