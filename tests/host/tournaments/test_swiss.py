"""Pairing and standings, as values."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from host import Person, Refusal
from host.tournaments import Pairing, Settlement, Stage, entries, rounds, rulings
from host.tournaments.standings import medallists, points, standings
from tests.host.tournaments.fields import decided, field, paired, unfairness


def played(tournament, rng):
    """Each round as it was paired, with the points that it was paired on, and the end."""
    history = []
    while (tournament := paired(tournament)).stage is Stage.RUNNING:
        earlier = tuple(p for p in tournament.pairings if p.round < tournament.round)
        history.append((tournament.current, points(replace(tournament, pairings=earlier))))
        tournament = decided(tournament, rng)
    return history, tournament


@pytest.mark.parametrize("size", [*range(rounds.FEWEST_PLAYERS, 34), 64, 65, 127, 128])
def test_every_field_is_paired_fairly_to_its_last_round(size):
    history, end = played(rounds.start(field(size)), Random(size))
    assert 2 ** (len(history) - 1) < size <= 2 ** len(history)
    assert unfairness(end) == []
    starts = Counter()
    for pairings, scored in history:
        assert sorted(player for each in pairings for player in each.players) == list(range(size))
        tables = [each for each in pairings if each.second is not None]
        gaps = [abs(scored[each.first] - scored[each.second]) for each in tables]
        # Each group of equals can pass one player down, and a rematch avoided can pass two more.
        assert sum(gaps) <= len({scored[player] for player in range(size)}) + 1
        for each in tables:
            assert starts[each.first] <= starts[each.second]
            starts.update({each.first: 1, each.second: -1})
    assert max(map(abs, starts.values())) <= 3
    assert sum(abs(lead) <= 1 for lead in starts.values()) >= size / 2
    assert sum(rank.points == len(history) for rank in standings(end)) <= 1


@pytest.mark.parametrize("size", range(3, 13))
def test_a_small_field_never_pairs_itself_into_a_corner(size):
    for seed in range(8):
        start = rounds.start(field(size, id=seed, rounds=rounds.MOST_ROUNDS))
        history, end = played(start, Random(seed))
        assert len(history) == min(size - 1 + size % 2, rounds.MOST_ROUNDS)
        assert unfairness(end) == []


def test_it_ends_as_it_stands_when_those_left_have_all_met():
    tournament = decided(paired(rounds.start(field(4, rounds=3))), Random(1))
    for number in tournament.current[0].players:
        tournament = entries.leave(tournament, tournament.by_number[number].user_id)
    end = paired(tournament)
    assert (end.stage, end.round) == (Stage.FINISHED, 1)


def test_ties_go_by_buchholz_then_margin_and_are_otherwise_shared():
    results = [(0, 1, 5), (2, 3, 9), (4, 5, 9), (6, 7, 20), (1, 8, 1)]
    pairings = tuple(
        Pairing(n, 1, won, lost, decision=Settlement.PLAYED, winner=won, margin=margin)
        for n, (won, lost, margin) in enumerate(results)
    )
    ranks = standings(field(9, pairings=pairings))[:5]
    assert [(r.entrant.number, r.place, r.buchholz, r.margin) for r in ranks] == [
        (0, 1, 1, 5),
        (1, 2, 1, -4),
        (6, 3, 0, 20),
        (2, 4, 0, 9),
        (4, 4, 0, 9),
    ]
    assert medallists(field(3)) == []


@pytest.mark.parametrize(("planned", "last_chance"), [(2, 1), (3, 2), (4, 2), (7, 4)])
def test_latecomers_join_until_half_the_rounds_are_played(planned, last_chance):
    running = field(8, stage=Stage.RUNNING, rounds=planned, round=last_chance)
    assert entries.join(running, Person(1, "Late")).entrant(1)
    with pytest.raises(Refusal, match="too late"):
        entries.join(replace(running, round=last_chance + 1), Person(1, "Late"))


def test_a_full_field_and_a_removed_player_are_turned_away():
    with pytest.raises(Refusal, match="full, with 128"):
        entries.join(field(128), Person(1, "Late"))
    with pytest.raises(Refusal, match="removed you"):
        entries.join(rulings.remove(field(3), 0), Person(10**18, "Player 0"))
