"""Entering what a match has come to in its server's standings, inside the move's transaction."""

from datetime import UTC, datetime

from data import results
from data.database import Transaction
from data.models import Rating
from data.results import Credit, Result
from host.match import Match
from host.ratings import rate


def month_of(time: float) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m}"


async def book(tx: Transaction, before: Match, after: Match, now: float) -> None:
    """Points count as soon as they are earned; wins and ratings when the match ends."""
    if after.guild_id is None or after.practice or after.voided or not after.progress:
        return
    users = {n: seat.user_id for n, seat in enumerate(after.seats) if seat.user_id is not None}
    month = month_of(now)
    points = after.position.state.points
    had = before.progress.state.points if before.progress else (0,) * len(points)
    if len(users) > 1:
        earned = (Credit(u, month, points[n] - had[n]) for n, u in users.items())
        await results.credit(tx, after, (credit for credit in earned if credit.points))
    if after.finish and not before.finish and (final := _results(after, users, month)):
        played = (Credit(r.user_id, month, wins=r.won, played=1) for r in final if r.ranked)
        await results.credit(tx, after, played)
        await results.record(tx, after, final)
        await _rerate(tx, after, set())


async def void(tx: Transaction, match: Match) -> None:
    await results.strike(tx, match)
    if match.finish:
        await _rerate(tx, match, {seat.user_id for seat in match.seats if seat.user_id})


def _results(match: Match, users: dict[int, int], month: str) -> list[Result]:
    position = match.position
    outcome = position.state.outcome
    if outcome is None or not position.state.under_way:
        return []
    quitters = {gone.seat for gone in position.departures if gone.early}
    # Whoever walked out places behind all who stayed, however well the computer did for them.
    places = {
        seat: outcome.places[seat] + (0 if seat in match.present else len(match.seats))
        for seat in users
    }
    return [
        Result(
            user_id,
            month,
            place=places[seat],
            won=places[seat] == 1,
            ranked=len(users) > 1,
            rated=seat not in quitters and len(users) - len(quitters) > 1,
            feats=dict(outcome.feats[seat]),
        )
        for seat, user_id in users.items()
    ]


async def _rerate(tx: Transaction, since: Match, affected: set[int]) -> None:
    """Rate a match, and again each later one that its players' ratings feed into."""
    latest: dict[int, Rating | None] = {}
    changes: list[tuple[int, int, Rating]] = []
    for finish, places in (await results.rated_since(tx, since)).items():
        if finish != since.finish and affected.isdisjoint(places):
            continue
        for user_id in places.keys() - latest.keys():
            latest[user_id] = await results.rating_before(tx, since, user_id, finish)
        rated = rate(places, latest)
        latest.update(rated)
        affected.update(rated)
        changes += [(user_id, finish, rating) for user_id, rating in rated.items()]
    await results.save_ratings(tx, since, changes)
    await results.show_ratings(tx, since, affected)
