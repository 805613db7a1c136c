"""Tournaments as values, and what must hold of every one."""

from collections import Counter
from dataclasses import replace

from host import Pace
from host.tournaments import Entrant, Ruling, Settlement, Tournament, rounds, swiss


def field(size, **terms):
    entrants = tuple(Entrant(n, 10**18 + n, f"Player {n}", showed_up=True) for n in range(size))
    terms = {"id": size, "name": "Cup", "pace": Pace.LIVE, "entrants": entrants} | terms
    return Tournament(
        guild_id=1,
        channel_id=2,
        game_name="jaipur",
        options={"length": "round"},
        bank=900,
        **terms,
    )


def paired(tournament):
    return rounds.next_round(tournament, swiss.pair(tournament))


def giving(pairing, scorer):
    """The ruling that gives the point to this entrant, or to nobody."""
    return next(each for each in Ruling if pairing.favoured_by(each) == scorer)


def decided(tournament, rng):
    def decide(pairing):
        winner, margin = rng.choice(pairing.players), rng.randrange(30)
        return replace(pairing, decision=Settlement.PLAYED, winner=winner, margin=margin)

    pairings = (each if each.decision else decide(each) for each in tournament.pairings)
    return replace(tournament, pairings=tuple(pairings))


def unfairness(tournament):
    """Rematches, anyone paired twice in a round, and second byes while a rival has had none."""
    pairings = tournament.pairings
    meetings = Counter(frozenset(each.players) for each in pairings if each.second is not None)
    seats = Counter((each.round, player) for each in pairings for player in each.players)
    faults = [f"{key} twice" for key, count in (meetings + seats).items() if count > 1]
    byes = Counter()
    for bye in (each for each in pairings if each.second is None):
        if any(byes[player] < byes[bye.first] for round_, player in seats if round_ == bye.round):
            faults.append(f"an unfair bye in round {bye.round}")
        byes[bye.first] += 1
    return faults
