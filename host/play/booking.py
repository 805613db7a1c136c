"""Entering what a match has come to in its server's standings, inside the move's transaction."""

from datetime import UTC, date, datetime, timedelta
from itertools import groupby

from data import results
from data.database import Transaction
from data.models import Uncounted
from data.results import Credit, Ladder, Placing
from host.match.ratings import rate
from host.match.values import Match, MatchResult


def month_of(time: float) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m}"


def month_before(month: str) -> str:
    return f"{date.fromisoformat(f'{month}-01') - timedelta(days=1):%Y-%m}"


def ladder_of(match: Match) -> Ladder:
    return Ladder(match.guild_id or 0, match.game.name)


async def book(tx: Transaction, before: Match, after: Match, now: float) -> None:
    """Points count as soon as they are earned; wins and ratings when the match ends."""
    if after.uncounted in (None, Uncounted.CLOSED):
        had, has = before.position.state.points, after.position.state.points
        earned = (
            Credit(user_id, month_of(now), now, has[seat] - had[seat])
            for seat, user_id in _users(after).items()
            if has[seat] != had[seat]
        )
        await results.credit(tx, ladder_of(after), after.id, earned)
    # A match with no rival is on no ladder, but may hold a personal best.
    if after.result and not before.result and after.uncounted in (None, Uncounted.NO_RIVAL):
        await _book_result(tx, after, after.result, now)


async def rate_from(tx: Transaction, ladder: Ladder, finish: int, limit: int) -> dict[int, int]:
    """Rate a ladder's next few matches. Gives their ids, by finish."""
    rows = await results.rated_from(tx, ladder, finish, limit)
    user_ids = {row["user_id"] for row in rows}
    latest = await results.ratings_before(tx, ladder, user_ids, finish)
    for match_id, placings in groupby(rows, lambda row: row["match_id"]):
        rated = rate({row["user_id"]: row["place"] for row in placings}, latest)
        await results.save_ratings(tx, match_id, rated)
        latest |= rated
    await results.show_ratings(tx, ladder, user_ids)
    return {row["finish"]: row["match_id"] for row in rows}


async def _book_result(tx: Transaction, match: Match, result: MatchResult, now: float) -> None:
    outcome, ladder = match.position.state.outcome, ladder_of(match)
    if outcome is None or result.places is None:
        return
    placings = [
        Placing(
            user_id,
            month_of(now),
            place=result.places[seat],
            won=result.places[seat] == 1,
            ranked=result.uncounted is None,
            rated=seat in result.rated_seats,
            feats=dict(outcome.feats[seat]),
        )
        for seat, user_id in _users(match).items()
    ]
    played = (Credit(p.user_id, p.month, now, wins=p.won, played=1) for p in placings if p.ranked)
    await results.credit(tx, ladder, match.id, played)
    await results.insert(tx, ladder, match.id, result.finish, placings)
    if result.rated_seats:
        await rate_from(tx, ladder, result.finish, limit=1)


def _users(match: Match) -> dict[int, int]:
    return {n: seat.user_id for n, seat in enumerate(match.seats) if seat.user_id is not None}
