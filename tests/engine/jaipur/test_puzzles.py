from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from engine.jaipur import puzzles
from engine.jaipur.cards import BONUSES, COPIES, GOODS, Card, tidy, without
from engine.jaipur.puzzles import Puzzle
from engine.jaipur.scoring import Bonus
from tests.engine.jaipur.players import with_trader
from training.puzzles import FEWEST_MOVES, only_win

SAMPLE = range(0, len(puzzles.shipped()), 45)


@cache
def puzzle(number):
    return Puzzle.read(puzzles.shipped()[number])


def test_there_are_300_different_deals_and_most_are_won_on_a_later_turn():
    deals = {line.partition(":")[0] for line in puzzles.shipped()}
    turns = [len(line.partition("|")[2].split()) for line in puzzles.shipped()]
    assert len(deals) == len(turns) >= 300
    assert sum(count > 1 for count in turns) > 0.9 * len(turns)
    assert set(turns[: turns.count(1)]) == {1}


@pytest.mark.parametrize("number", SAMPLE)
def test_the_answer_is_the_only_move_proved_to_win(number):
    assert len(puzzle(number).view.legal_moves()) >= FEWEST_MOVES
    assert only_win(puzzle(number).view, Random(0)) == puzzle(number).answer
    assert puzzle(number).won.winner == puzzle(number).seat


def redealt(round_, rng):
    """With all that the mover cannot see dealt afresh: cards and bonus tokens."""
    view, rival = round_.view(round_.to_move), 1 - round_.to_move
    known, unseen = view.known_goods(rival), rng.sample(view.unseen(), len(view.unseen()))
    hidden = [card for card in unseen if card is not Card.CAMEL][: len(unseen) - view.deck_size]
    stacks = {size: view.unseen_bonuses(size) for size in BONUSES}
    for stack in stacks.values():
        rng.shuffle(stack)
    bonuses = tuple(Bonus(size, stacks[size].pop()) for size in view.traders[rival].bonus_sizes)
    return replace(
        with_trader(round_, rival, hand=tidy([*known, *hidden]), bonuses=bonuses),
        deck=without(tuple(unseen), hidden),
        bonus_stacks={size: tuple(stack) for size, stack in stacks.items()},
    )


def is_won(round_, seat):
    if round_.result:
        return round_.result.winner == seat
    if round_.to_move != seat:
        return all(is_won(round_.play(reply), seat) for reply in round_.legal_moves())
    endings = filter(round_.view(seat).ends_round, round_.legal_moves())
    return any(is_won(round_.play(move), seat) for move in endings)


@pytest.mark.parametrize("number", SAMPLE)
def test_by_the_rules_alone_the_answer_beats_every_reply_whatever_is_hidden(number):
    posed, rng = puzzle(number), Random(number)
    least, most = posed.rival_bonuses
    for _ in range(5):
        round_ = redealt(posed.start.rounds[0], rng)
        assert round_.view(posed.seat) == posed.view
        assert least <= sum(round_.reveal().traders[1 - posed.seat].bonus_values) <= most
        assert is_won(round_.play(posed.answer), posed.seat)


@pytest.mark.parametrize("number", SAMPLE)
def test_every_wrong_move_is_refuted_by_a_deal_that_fits_the_question(number):
    posed = puzzle(number)
    for tried in set(posed.view.legal_moves()) - {posed.answer}:
        end = posed.refutation(tried)
        turns = end.history[posed.start.turn :]
        assert turns[0].move == tried
        assert not end.result or end.result.winner != posed.seat
        if not end.result and not posed.at_once:
            assert len(turns) == 2 and not any(end.play(m).result for m in end.legal_moves())
        cards = [*end.deck, *end.market, *(card for each in end.traders for card in each.hand)]
        sold = {good: end.view(None).sold(good) for good in GOODS}
        herds = {Card.CAMEL: sum(each.herd for each in end.traders)}
        assert Counter(cards) + Counter(sold | herds) == COPIES


def test_the_answer_cannot_be_refuted(monkeypatch):
    monkeypatch.setattr(puzzles, "_MOST_DEALS", 5)
    with pytest.raises(ValueError, match="wins this puzzle"):
        puzzle(45).refutation(puzzle(45).answer)
