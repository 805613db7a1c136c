"""Who is ahead in a tournament: by points, then Buchholz, then margin."""

from collections import Counter
from dataclasses import dataclass

from data.tournament_models import Entrant, Presence, Settlement, Tournament


@dataclass(frozen=True, slots=True)
class Rank:
    entrant: Entrant
    place: int
    """Shared by those who are level on everything."""
    points: int
    buchholz: int
    """The sum of their opponents' points."""
    margin: int


def points(tournament: Tournament) -> Counter[int]:
    """By entrant: one for each win or bye."""
    return Counter(each.winner for each in tournament.pairings if each.winner is not None)


def standings(tournament: Tournament) -> list[Rank]:
    """Those who left keep the place that they earned. Those who were removed have none."""
    scored, buchholz, margin = points(tournament), Counter[int](), Counter[int]()
    for pairing in tournament.pairings:
        if pairing.second is None or pairing.decision in (None, Settlement.VOID):
            continue
        for player, opponent in (pairing.players, pairing.players[::-1]):
            buchholz[player] += scored[opponent]
            margin[player] += pairing.margin if player == pairing.winner else -pairing.margin
    merits = {
        each: (scored[each.number], buchholz[each.number], margin[each.number])
        for each in tournament.entrants
        if each.presence is not Presence.REMOVED
    }
    places: dict[tuple[int, int, int], int] = {}
    return [
        Rank(each, places.setdefault(merits[each], row), *merits[each])
        for row, each in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1)
    ]


def medallists(tournament: Tournament) -> list[Rank]:
    """The first three places, but nobody without a point."""
    return [rank for rank in standings(tournament) if rank.place <= 3 and rank.points]
