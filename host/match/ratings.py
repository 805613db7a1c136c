"""Ratings: openskill's Plackett-Luce model, shown on a scale that starts at 1500."""

from collections.abc import Mapping

from openskill.models import PlackettLuce

from data.models import Rating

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
