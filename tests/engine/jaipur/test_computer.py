from dataclasses import replace
from functools import cache
from itertools import count
from math import inf, nan
from random import Random

import numpy as np
import pytest

from engine.jaipur import Round, parse_move
from engine.jaipur.cards import Card, tidy, without
from engine.jaipur.computer import LEVELS, appraise, budget, choose_move, search
from engine.jaipur.computer.actions import counted
from engine.jaipur.computer.network import WEIGHTS
from engine.jaipur.computer.policy import MOST_EXCHANGES
from engine.jaipur.computer.worlds import Worlds, as_known
from engine.jaipur.moves import Exchange
from tests.engine.jaipur.players import (
    at_random,
    deal,
    greedy,
    level,
    own_view,
    positions,
    with_gift,
    with_trader,
)

QUICK = level("hard", 0)


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    """Only the planned work limits the search, however busy the machine is."""
    monkeypatch.setattr(budget, "perf_counter", lambda: 0.0)


@cache
def played(number, players=(QUICK, QUICK)):
    return list(positions(deal(f"test {number}"), players, Random(number)))


def with_other_secrets(round_: Round, rng):
    """The rival's unseen goods, the deck and the bonus stacks, dealt afresh."""
    rival = 1 - round_.to_move
    hand = round_.traders[rival].hand
    known = [*own_view(round_).known_goods(rival)]
    pool = [*round_.deck, *without(hand, known)]
    rng.shuffle(pool)
    hidden = [card for card in pool if card is not Card.CAMEL][: len(hand) - len(known)]
    return replace(
        with_trader(round_, rival, hand=tidy(known + hidden)),
        deck=without(tuple(pool), hidden),
        bonus_stacks={size: stack[::-1] for size, stack in round_.bonus_stacks.items()},
    )


@pytest.mark.parametrize("name", LEVELS)
def test_every_level_plays_whole_rounds_of_legal_moves(name):
    for opponent in (at_random, level(name, 0)):
        assert played(1, (level(name, 0.003), opponent))[-1].result


@pytest.mark.parametrize("name", LEVELS)
def test_hidden_cards_cannot_change_the_choice(name):
    for round_ in played(2)[:-1:7]:
        other = with_other_secrets(round_, Random(0))
        assert other != round_
        first, second = (choose_move(own_view(r), name, Random(5), 0.1) for r in (round_, other))
        assert first == second


def test_hidden_cards_cannot_change_an_appraisal():
    round_ = played(2)[4]
    other = with_other_secrets(round_, Random(0))
    assert appraise(own_view(round_), Random(5), 0.05) == appraise(own_view(other), Random(5), 0.05)


def test_memory_counts_the_hidden_herd_and_the_unseen_cards():
    for round_ in played(3, (at_random, greedy))[:-1]:
        (known,), rival = as_known(own_view(round_)), round_.traders[1 - round_.to_move]
        hidden = counted(rival.hand + (Card.CAMEL,) * rival.herd) - known["rival"]["shown"]
        assert hidden.min() == hidden[-1] == 0
        assert hidden.sum() == known["deck_counts"].sum() - known["deck_size"]
        assert known["deck_counts"].tolist() == (counted(round_.deck) + hidden).tolist()


def test_sampled_worlds_hold_exactly_the_unseen_cards():
    for round_ in played(3)[:-1:3]:
        rival = round_.traders[1 - round_.to_move]
        truth = counted(round_.deck + rival.hand + (Card.CAMEL,) * rival.herd)
        for world in Worlds(own_view(round_), np.random.default_rng(0)).sample(20):
            deck = np.bincount(world["deck"][: world["deck_size"]], minlength=len(Card))
            assert deck.tolist() == world["deck_counts"].tolist()
            assert (deck + world["rival"]["held"]).tolist() == truth.tolist()
            assert world["rival"]["held"][-1] == rival.herd


def test_the_rivals_moves_make_their_true_hand_likelier():
    gains = []
    for round_ in (round_ for number in range(6) for round_ in played(number)[1:20:3]):
        view, rival = own_view(round_), round_.traders[1 - round_.to_move]
        hidden = counted(rival.hand + (Card.CAMEL,) * rival.herd) - as_known(view)["rival"]["shown"]
        worlds = Worlds(view, np.random.default_rng(0))
        true = (worlds.hands == hidden).all(axis=1)
        counting = worlds.odds
        worlds.read_rival(budget.Budget(0.2))
        reading = worlds.odds
        gains.append(np.log((reading / reading.sum())[true] / (counting / counting.sum())[true]))
    assert np.mean(gains) > 0.3


def test_a_first_opinion_allows_for_the_rivals_hidden_cards():
    chances = [appraise(own_view(deal(f"test {n}")), Random(0), 0)[0][1] for n in range(30)]
    assert 0.5 < np.mean(chances) < 0.7  # the starter has an edge, and no more


def test_hard_beats_greedy():
    assert sum(played(n, (QUICK, greedy))[-1].result.winner == 0 for n in range(20)) >= 17


def test_a_winning_end_is_taken_and_shown_as_certain():
    *_, before, end = played(5)
    view = own_view(with_gift(before, before.to_move, 60))
    last_move = end.history[-1].move
    assert dict(appraise(view, Random(0), 0.05, last_move))[last_move] == pytest.approx(1)
    assert appraise(view, Random(0), 0.05)[0][1] == pytest.approx(1)


@pytest.mark.parametrize("favoured", [0, 1])
def test_a_decided_round_is_still_played_for_rupees(favoured):
    gains = []
    for number in range(6):
        start = with_gift(deal(f"test {number}"), favoured, 100)
        *_, end = positions(start, (QUICK, greedy), Random(number))
        mine, theirs = end.result.rupees
        gains.append(mine - theirs + (100 if favoured else -100))
    assert sum(gains) > 0


@pytest.mark.parametrize("name", LEVELS)
def test_a_run_of_exchanges_is_broken(name):
    rng, round_ = Random(0), played(6)[8]
    while not all(isinstance(turn.move, Exchange) for turn in round_.history[-MOST_EXCHANGES:]):
        moves = round_.legal_moves()
        round_ = round_.play(rng.choice([m for m in moves if isinstance(m, Exchange)] or moves))
    for seed in range(5):
        assert not isinstance(choose_move(own_view(round_), name, Random(seed), 0.01), Exchange)


def test_appraisal_ranks_distinct_legal_moves_and_keeps_the_one_asked_about():
    for round_ in played(7)[:-1:5]:
        legal = round_.legal_moves()
        moves, chances = zip(*appraise(own_view(round_), Random(0), 0.03, legal[-1]), strict=True)
        assert legal[-1] in moves
        assert len(set(moves) & set(legal)) == len(moves) >= min(3, len(legal))
        assert [1, *chances, 0] == sorted([1, *chances, 0], reverse=True)


def test_the_clock_stops_a_search_on_a_slow_machine(monkeypatch):
    view, ticks = own_view(played(7)[0]), count(step=0.2)
    monkeypatch.setattr(budget, "perf_counter", lambda: next(ticks))
    assert appraise(view, Random(0), 1.0)
    assert next(ticks) < 1.3


def test_work_is_refused_before_it_overruns_its_share():
    allowance, done = budget.Budget(1), []
    whole = allowance.left
    with allowance.up_to(0.5):
        for step in range(5):
            allowance.spend(whole / 5)
            done.append(step)
    assert done == [0, 1]
    assert allowance.left == pytest.approx(whole * 3 / 5)


def test_judging_alike_positions_once_changes_nothing(monkeypatch):
    def appraisals():
        return [dict(appraise(own_view(r), Random(0), 0.05)) for r in played(7)[2:-1:9]]

    monkeypatch.setattr(search, "_MOVE_PRICE", 0)
    monkeypatch.setattr(search, "_MOST_WORLDS", 16)
    shared = appraisals()
    monkeypatch.setattr(search, "knowledge_keys", lambda rounds: np.arange(len(rounds)))
    assert appraisals() == [pytest.approx(chances, abs=1e-4) for chances in shared]


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="easy, normal, hard"):
        choose_move(own_view(played(1)[0]), "expert", Random(0))


@pytest.mark.parametrize("seconds", [-1, inf, nan])
def test_a_senseless_budget_is_refused(seconds):
    with pytest.raises(ValueError, match="number of seconds"):
        choose_move(own_view(played(1)[0]), "hard", Random(0), seconds)


def test_a_view_that_is_not_on_turn_is_refused():
    start, *_, end = played(1)
    for view in (start.view(1 - start.to_move), start.view(None), start.reveal()):
        with pytest.raises(ValueError, match="whose turn it is"):
            choose_move(view, "easy", Random(0))
    with pytest.raises(ValueError, match="round is over"):
        appraise(own_view(end), Random(0), 0.1)


def test_an_illegal_move_is_not_appraised():
    with pytest.raises(ValueError, match="not a legal move"):
        appraise(own_view(played(1)[0]), Random(0), 0.1, parse_move("sell 7 gold"))


def test_the_weights_are_small():
    assert WEIGHTS.stat().st_size < 2_000_000
