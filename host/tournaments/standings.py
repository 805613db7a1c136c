"""Who is ahead in a tournament: by points, then Buchholz, then margin."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from data.tournament_models import Entrant, Pairing, Presence, Settlement, Stage, Tournament

DRAW = 0.5
"""Jaipur has none, but FIDE's tie-break rules reckon with one."""


@dataclass(frozen=True, slots=True)
class Rank:
    entrant: Entrant
    place: int
    """Shared by those who are level on everything."""
    absent: bool
    """The tournament is over, and they never showed up."""
    points: int
    buchholz: float
    """The sum of their opponents' points."""
    margin: int

    @property
    def medal(self) -> bool:
        return self.place <= 3 and self.points > 0 and not self.absent


def points(tournament: Tournament) -> Counter[int]:
    """By entrant: one for each win or bye."""
    return Counter(each.winner for each in tournament.pairings if each.winner is not None)


def standings(tournament: Tournament) -> list[Rank]:
    """Those who left keep the place that they earned. Those who were removed have none."""
    scored, cards = points(tournament), defaultdict[int, list[Pairing]](list)
    for pairing in tournament.pairings:
        for player in pairing.players:
            cards[player].append(pairing)
    buchholz = (_old_buchholz if tournament.old_scoring else _buchholz)(tournament, cards)
    final = tournament.stage is Stage.FINISHED and not tournament.old_scoring
    merits = {
        each: (
            each.showed_up or not final,
            scored[each.number],
            buchholz.get(each.number, 0),
            sum(p.margin if p.winner == each.number else -p.margin for p in cards[each.number]),
        )
        for each in tournament.entrants
        if each.presence is not Presence.REMOVED
    }
    places: dict[object, int] = {}
    return [
        Rank(each, places.setdefault(merit, row), not merit[0], *merit[1:])
        for row, (each, merit) in enumerate(
            sorted(merits.items(), key=lambda item: item[1], reverse=True), 1
        )
    ]


def medallists(tournament: Tournament) -> list[Rank]:
    return [rank for rank in standings(tournament) if rank.medal]


def _buchholz(tournament: Tournament, cards: dict[int, list[Pairing]]) -> dict[int, float]:
    """With unplayed rounds as in article 16 of FIDE's tie-break regulations (C.07, March 2026)."""
    scored, rounds = points(tournament), tournament.round
    adjusted = {n: scored[n] + DRAW * _rounds_gone(n, card, rounds) for n, card in cards.items()}
    sums = {}
    for player, card in cards.items():
        met = [(p, adjusted[n]) for p in card if p.decision for n in p.players if n != player]
        unpaired = rounds - sum(each.second is not None for each in card)
        # 16.4: an unplayed round is a game against a dummy with the player's own score, capped.
        own = scored[player]
        sums[player] = unpaired * min(own, DRAW * rounds) + sum(
            min(own, theirs) if _is_forfeit(pairing) else theirs for pairing, theirs in met
        )
    return sums


def _rounds_gone(player: int, card: Sequence[Pairing], rounds: int) -> int:
    """16.3: the rounds that a player sat out and never came back from count as draws for others."""
    present = (p.round for p in card if p.winner == player or not _is_forfeit(p))
    later = range(max(present, default=0) + 1, rounds + 1)
    return len(set(later) - {pairing.round for pairing in card})


def _is_forfeit(pairing: Pairing) -> bool:
    return pairing.unplayed or pairing.decision is Settlement.VOID


def _old_buchholz(tournament: Tournament, cards: dict[int, list[Pairing]]) -> dict[int, float]:
    """A bye, a void and a round that was sat out add nothing."""
    scored, uncounted = points(tournament), (None, Settlement.VOID)
    return {
        player: sum(
            scored[n] for p in card if p.decision not in uncounted for n in p.players if n != player
        )
        for player, card in cards.items()
    }
