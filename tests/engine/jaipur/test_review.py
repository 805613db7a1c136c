import pickle
from dataclasses import replace
from functools import cache, partial
from itertools import count
from random import Random
from statistics import fmean

import pytest

from engine.jaipur import coach, parse_move
from engine.jaipur.cards import Card, without
from engine.jaipur.computer import budget, player
from engine.jaipur.computer.luck import luck_of, luck_of_deal
from engine.jaipur.game import JAIPUR, daily_move
from engine.jaipur.moves import Sell, Take
from engine.jaipur.review import COSTLY, Judgement, Review
from engine.log import Position
from tests.engine.jaipur.players import deal, greedy, with_gift

OPENING = Position.opening(JAIPUR, b"review", 2, {})
CAMELS = parse_move("camels")


@cache
def finished():
    position, rng = OPENING, Random(0)
    while not position.over:
        (seat,) = position.waiting_for
        position = position.play(seat, greedy(position.state.view(seat).round, rng))
    return position


@cache
def reviewed():
    thought = partial(coach.judge, coach.decisions(OPENING, finished()))
    return Review(tuple(pickle.loads(pickle.dumps(thought))(0)))


def judged(*chances):
    """A round of moves, each given as the chances of the move played and of the best."""
    moves = (
        Judgement(1, turn, turn % 2, CAMELS, chance, CAMELS, best, 0, None)
        for turn, (chance, best) in enumerate(chances)
    )
    return Review(tuple(moves))


def test_each_rounds_line_has_a_point_for_every_move_and_ends_at_its_result():
    for line, round_ in zip(reviewed().chances, finished().state.rounds, strict=True):
        assert len(line) == len(round_.history) + 1
        assert line[-1] == 1 - round_.result.winner


def test_the_line_is_level_while_each_player_keeps_their_own_opinion():
    (line,) = judged(*[(0.7, 0.7), (0.6, 0.6)] * 5).chances
    assert line[1:-1] == pytest.approx([0.55] * 9)


def test_a_review_is_the_same_once_stored():
    assert Review.from_json(reviewed().to_json()) == reviewed()


def test_spans_of_moves_add_up_to_the_whole_review():
    assert coach.judge(coach.decisions(OPENING, finished())[3:6], 0) == list(
        reviewed().judgements[3:6]
    )


def test_a_costly_move_leads_back_to_the_position_its_player_saw():
    move = reviewed().mistakes(1)[0]
    before = coach.decisions(OPENING, finished())[reviewed().judgements.index(move)].before
    view = before.view(1)
    assert (view.round_number, len(view.round.history)) == (move.round_number, move.turn)
    assert dict(coach.advise(view.round, move.played, 0))[move.played] < move.best_chance


def test_a_round_given_up_before_both_had_moved_is_left_out():
    first_round = len(finished().state.rounds[0].history)
    *whole, opener = reviewed().judgements[: first_round + 1]
    blunder = replace(opener, chance=0.1, best_chance=0.6, luck=0.3)
    alone, given_up = Review(tuple(whole)), Review((*whole, blunder))
    assert given_up.chances == alone.chances
    for measure in (Review.luck, Review.accuracy, Review.mistakes):
        assert measure(given_up, opener.seat) == measure(alone, opener.seat)


def test_only_the_worst_few_mistakes_are_listed_and_of_two_running_only_the_worse():
    costs = [0.2, 0.3, 0, 0.1, 0, 0.05, 0, 0.15, 0, COSTLY / 2]
    review = judged(*(pair for cost in costs for pair in ((0.6 - cost, 0.6), (0.5, 0.5))))
    assert [move.turn for move in review.mistakes(0)] == [2, 6, 14]
    assert review.mistakes(1) == []


def test_a_second_look_clears_a_good_move_and_upholds_a_bad_one():
    made = coach.decisions(OPENING, finished())
    first_round = Review(tuple(m for m in reviewed().judgements if m.round_number == 1))
    bad = max(first_round.mistakes(0), key=lambda move: move.cost)
    judgements = [replace(move, chance=move.best_chance) for move in first_round.judgements]
    judgements[bad.turn] = bad
    good = next(move for move in judgements if move.seat == 0 and abs(move.turn - bad.turn) > 2)
    (best, _), *_, (poor, _) = coach.advise(made[good.turn].view, None, 0)
    judgements[good.turn] = replace(good, played=best, chance=0.1, best=poor, best_chance=0.9)
    rough = Review(tuple(judgements))
    assert len(rough.mistakes(0)) == 2
    confirmed = coach.confirm(made, rough, 0, 0.02)
    assert [(move.turn, move.best) for move in confirmed.mistakes(0)] == [(bad.turn, bad.best)]
    assert confirmed.mistakes(0) != [bad]
    assert (confirmed.judgements[good.turn].best, confirmed.judgements[good.turn].cost) == (best, 0)


def test_only_a_proof_gives_a_chance_of_all_or_nothing():
    early = coach.decisions(OPENING, finished())[10]
    for seat in (0, 1):
        rich = replace(
            early, before=replace(early.before, rounds=(with_gift(early.round, seat, 120),))
        )
        (move,) = coach.judge([rich], 0.02)
        assert 0 < min(move.best_chance, 1 - move.best_chance) < 0.001


def test_accuracy_falls_with_cost_and_is_not_padded_by_a_decided_round():
    slip = [(0.4, 0.5), (0.6, 0.6)]
    assert judged(*slip).accuracy(1) == 1
    assert judged(*slip).accuracy(0) < judged((0.48, 0.5), (0.5, 0.5)).accuracy(0) < 1
    assert judged(*slip, *[(0, 0), (1, 1)] * 5).accuracy(0) < 0.3


def test_one_players_luck_is_the_others_loss():
    assert reviewed().luck(0) == -reviewed().luck(1) != 0


def first_decision(wanted):
    return next(
        d for d in coach.decisions(OPENING, finished()) if d.round.history and wanted(d.played)
    )


def test_luck_averages_zero_over_the_cards_that_might_be_drawn():
    decision = first_decision(lambda move: isinstance(move, Take))
    deck = decision.round.deck
    lucks = {
        card: luck_of(replace(decision.round, deck=(card, *without(deck, [card]))), decision.played)
        for card in set(deck)
    }
    assert fmean(lucks[card] for card in deck) == pytest.approx(0, abs=1e-5)
    assert lucks[Card.DIAMOND] < lucks[Card.LEATHER]  # the rival has first pick


def test_a_high_bonus_token_is_good_luck_and_a_low_one_bad():
    decision = first_decision(lambda move: isinstance(move, Sell) and move.count == 3)
    stacks = decision.round.bonus_stacks
    low, high = (
        luck_of(replace(decision.round, bonus_stacks={**stacks, 3: stack}), decision.played)
        for stack in ((1, 3), (3, 1))
    )
    assert high == pytest.approx(-low)
    assert high > 0


def test_the_luck_of_a_deal_changes_sides_with_the_hands():
    start = deal("luck")
    assert luck_of_deal(start) == pytest.approx(
        -luck_of_deal(replace(start, traders=start.traders[::-1])), abs=1e-5
    )
    assert luck_of_deal(start) != 0


def test_the_daily_opponent_ignores_the_clock(monkeypatch):
    monkeypatch.setattr(player, "_REPEATABLE_SECONDS", 0.04)
    views = [each.before for each in coach.decisions(OPENING, finished())[:24:2]]
    views = [state.view(state.waiting_for[0]) for state in views]
    replies = []
    for seconds_per_step in (0, 60):
        monkeypatch.setattr(budget, "perf_counter", partial(next, count(step=seconds_per_step)))
        replies.append([daily_move(view, b"today") for view in views])
    assert replies[0] == replies[1]


def test_a_review_is_the_same_on_a_busy_machine(monkeypatch):
    final, judged = finished(), []
    for seconds_per_step in (0, 60):
        monkeypatch.setattr(budget, "perf_counter", partial(next, count(step=seconds_per_step)))
        judged.append(coach.judge(coach.decisions(OPENING, final)[:4], 0.04))
    assert judged[0] == judged[1]
