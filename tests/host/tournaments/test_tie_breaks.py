"""The manual's worked example of Buchholz with unplayed rounds."""

from dataclasses import replace

from host.tournaments import Pairing, Settlement, Stage
from host.tournaments.standings import standings
from tests.host.tournaments.fields import field

A, B, C, D, E = range(5)


def example(**terms):
    """E does not turn up to round 2, and is left out of round 3."""
    rounds = [[(A, B), (E, D), (C, None)], [(A, C), (B, E), (D, None)], [(D, A), (C, B)]]
    results = [(n, *pair) for n, pairs in enumerate(rounds, 1) for pair in pairs]
    pairings = [
        Pairing(number, round_, winner, loser, decision=Settlement.PLAYED, winner=winner)
        for number, (round_, winner, loser) in enumerate(results)
    ]
    pairings[4] = replace(pairings[4], decision=Settlement.FORFEIT, unplayed=True)
    pairings = (
        p if p.second is not None else replace(p, decision=Settlement.BYE) for p in pairings
    )
    return field(5, stage=Stage.FINISHED, round=3, rounds=3, pairings=tuple(pairings), **terms)


def table(tournament):
    return [(e.entrant.number, e.place, e.points, e.buchholz) for e in standings(tournament)]


def test_an_unplayed_round_counts_as_fides_capped_dummy():
    assert table(example()) == [
        (A, 1, 2, 1 + 2 + 2),
        (D, 1, 2, 1.5 + 1.5 + 2),  # E's missed last round is a draw; the bye is capped at 1½
        (C, 3, 2, 1.5 + 2 + 1),
        (B, 4, 1, 2 + 1 + 2),  # the forfeit is B's own 1, which is under E's 1½
        (E, 5, 1, 2 + 1 + 1),
    ]


def test_a_tournament_that_ended_under_the_old_scoring_keeps_its_places():
    assert table(example(old_scoring=True)) == [
        (A, 1, 2, 5),
        (C, 2, 2, 3),
        (D, 2, 2, 3),
        (B, 4, 1, 5),
        (E, 5, 1, 3),
    ]
