"""Who is ahead in a tournament: by points, then Buchholz, then margin."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from data.tournament_models import Entrant, Pairing, Settlement, Stage, Tournament

DRAW = 0.5
"""Jaipur has none, but FIDE's tie-break rules reckon with one."""


@dataclass(frozen=True, slots=True)
class Rank:
    entrant: Entrant
    place: int
    """Shared by those who are level on everything."""
    medal: bool
    """None is given before the end, or if nobody at all showed up."""
    absent: bool
    """The tournament is over, and they missed a deadline and never showed up."""
    points: int
    buchholz: float
    """The sum of their opponents' points."""
    margin: int


def points(tournament: Tournament) -> Counter[int]:
    """By entrant: one for each win or bye."""
    return Counter(each.scorer for each in tournament.pairings if each.scorer is not None)


def standings(tournament: Tournament) -> list[Rank]:
    """Those who left keep the place that they earned. Those who were removed have none."""
    scored = points(tournament)
    buchholz = _old_buchholz(tournament) if tournament.old_scoring else _buchholz(tournament)
    final = tournament.stage is Stage.FINISHED
    merits = {
        each: (
            each.showed_up or not (final and each.missed_round),
            scored[each.number],
            buchholz[each.number],
            sum(_margin(each.number, pairing) for pairing in tournament.cards[each.number]),
        )
        for each in tournament.entrants
        if not each.removed
    }
    contested = final and any(each.showed_up for each in tournament.entrants)
    places: dict[object, int] = {}
    ranks: list[Rank] = []
    for entrant, merit in sorted(merits.items(), key=lambda item: item[1], reverse=True):
        place, (came, won, _, _) = places.setdefault(merit, len(ranks) + 1), merit
        medal = contested and came and place <= 3 and won > 0
        ranks.append(Rank(entrant, place, medal, not came, *merit[1:]))
    return ranks


def medallists(tournament: Tournament) -> list[Rank]:
    return [rank for rank in standings(tournament) if rank.medal]


def _margin(player: int, pairing: Pairing) -> int:
    """A corrected result has none."""
    return 0 if pairing.ruling else pairing.margin * (1 if player == pairing.winner else -1)


def _buchholz(tournament: Tournament) -> dict[int, float]:
    """With unplayed rounds as in article 16 of FIDE's tie-break regulations (C.07, March 2026)."""
    scored, cards, rounds = points(tournament), tournament.cards, tournament.round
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
    present = (p.round for p in card if p.scorer == player or not _is_forfeit(p))
    later = range(max(present, default=0) + 1, rounds + 1)
    return len(set(later) - {pairing.round for pairing in card})


def _is_forfeit(pairing: Pairing) -> bool:
    return pairing.unplayed or _is_void(pairing)


def _is_void(pairing: Pairing) -> bool:
    return pairing.decision is Settlement.VOID and not pairing.ruling


def _old_buchholz(tournament: Tournament) -> dict[int, float]:
    """A bye, a void and a round that was sat out add nothing."""
    scored = points(tournament)
    return {
        player: sum(scored[n] for p in card if not _is_void(p) for n in p.players if n != player)
        for player, card in tournament.cards.items()
    }
