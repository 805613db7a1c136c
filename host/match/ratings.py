"""Ratings: openskill's Plackett-Luce model, shown on a scale that starts at 1500."""

from collections.abc import Mapping
from itertools import groupby
from operator import itemgetter

from openskill.models import PlackettLuce

from data import results
from data.database import Transaction
from data.models import Rating
from data.results import Ladder

PROVISIONAL_GAMES = 5

_MODEL = PlackettLuce()
_START, _POINTS_PER_MU = 1500, 20
_NEWCOMER = Rating(_MODEL.mu, _MODEL.sigma, _START, change=0, games=0)


def provisional(games: int | None) -> bool:
    return (games or 0) < PROVISIONAL_GAMES


def rate(places: Mapping[int, int], before: Mapping[int, Rating]) -> dict[int, Rating]:
    """Each user's rating after a match, from their place in it and their rating before."""
    old = {user: before.get(user, _NEWCOMER) for user in sorted(places, key=places.__getitem__)}
    teams = _MODEL.rate(
        [[_MODEL.rating(rating.mu, rating.sigma)] for rating in old.values()],
        ranks=[places[user] for user in old],
    )
    after = {}
    for (user, was), (skill,) in zip(old.items(), teams, strict=True):
        shown = round(_START + (skill.mu - _MODEL.mu) * _POINTS_PER_MU)
        after[user] = Rating(skill.mu, skill.sigma, shown, shown - was.rating, was.games + 1)
    return after


async def rate_from(
    tx: Transaction, ladder: Ladder, finish: int, limit: int
) -> tuple[int | None, list[int]]:
    """Rate a ladder's next few matches. Gives the last one's finish, and those that changed."""
    rows = await results.rated_from(tx, ladder, finish, limit)
    latest = await results.ratings_before(tx, ladder, {row[2] for row in rows}, finish)
    changes = []
    for match_id, group in groupby(rows, itemgetter(0)):
        stored = {user_id: (place, rating) for _, _, user_id, place, rating in group}
        rated = rate({user_id: place for user_id, (place, _) in stored.items()}, latest)
        latest |= rated
        changes += [(match_id, user, new) for user, new in rated.items() if new != stored[user][1]]
    await results.save_ratings(tx, changes)
    await results.show_ratings(tx, ladder, {user_id for _, user_id, _ in changes})
    return rows[-1][1] if rows else None, list(dict.fromkeys(change[0] for change in changes))
