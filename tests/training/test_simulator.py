"""The simulator is a second statement of the rules, so it is held to the engine move for move."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from engine.jaipur.cards import BONUSES, GOODS, Card
from engine.jaipur.computer import actions, simulator
from engine.jaipur.computer.actions import KINDS, counted
from engine.jaipur.computer.facts import afterstates
from engine.jaipur.computer.worlds import Worlds
from engine.jaipur.scoring import Ending
from tests.engine.jaipur.players import deal


def imagined(round_):
    return Worlds(round_.view(round_.to_move), np.random.default_rng(0)).sample(1)


def mirrored(start):
    """A fresh round in the simulator, with its true secrets."""
    rounds, rival = imagined(start), start.traders[1 - start.to_move]
    rounds["rival"]["held"] = counted(rival.hand + (Card.CAMEL,) * rival.herd)
    rounds["deck"][0, : len(start.deck)] = [KINDS.index(card) for card in reversed(start.deck)]
    rounds["deck_counts"] = counted(start.deck)
    for number, size in enumerate(BONUSES):
        stack = start.bonus_stacks[size][::-1]
        rounds["bonus_luck"][0, number, : len(stack)] = stack - simulator.MEAN_BONUS[number]
    return rounds


def assert_same(record, round_):
    assert actions.cards_of(record["market"]) == round_.market
    assert record["stacks"].tolist() == [len(round_.stacks[good]) for good in GOODS]
    assert record["bonuses_left"].tolist() == [len(round_.bonus_stacks[n]) for n in BONUSES]
    assert record["deck_counts"].tolist() == counted(round_.deck).tolist()
    assert record["over"] == (round_.result is not None)
    for side, seat in (("mover", round_.to_move), ("rival", 1 - round_.to_move)):
        ours, trader = record[side], round_.traders[seat]
        assert actions.cards_of(ours["held"]) == trader.hand + (Card.CAMEL,) * trader.herd
        assert (ours["tokens"], ours["bonuses"]) == (len(trader.tokens), len(trader.bonuses))
        earned = sum(token.value for token in trader.tokens + trader.bonuses)
        assert ours["rupees"] + ours["luck"] == earned


def test_random_rounds_agree_with_the_engine_move_for_move():
    results = []
    for number in range(10):
        rng, round_ = Random(number), deal(f"test {number}")
        rounds = mirrored(round_)
        while not round_.result:
            index, legal = actions.legal_actions(rounds["market"], rounds["mover"]["held"])
            moves = [actions.move_of(action) for action in legal]
            assert Counter(moves) == Counter(round_.legal_moves())
            # The network is told the same in training as in play, where it has only a view.
            trained, played = (afterstates(r, index, legal) for r in (rounds, imagined(round_)))
            assert np.array_equal(trained.facts, played.facts)

            kind = type(rng.choice(list({type(move): move for move in moves}.values())))
            move = rng.choice([move for move in moves if isinstance(move, kind)])
            action = actions.action_of(move, round_.market.count(Card.CAMEL))
            rounds, round_ = simulator.play(rounds, np.array([action])), round_.play(move)
            assert_same(rounds[0], round_)
        last, rupees = 1 - round_.to_move, round_.result.rupees
        won = {last: 1, None: 0.5}.get(round_.result.winner, 0)
        assert simulator.outcome(rounds)[0].tolist() == [won, rupees[last] - rupees[1 - last]]
        results.append(round_.result)
    assert {result.ending for result in results} == {Ending.DECK, Ending.TOKENS}


@pytest.mark.parametrize(
    ("bonuses", "tokens", "won"), [(2, 0, 1), (0, 9, 0), (1, 6, 1), (1, 4, 0), (1, 5, 0.5)]
)
def test_equal_rupees_go_to_bonus_tokens_and_then_goods_tokens(bonuses, tokens, won):
    rounds = np.zeros(1, simulator.ROUND)
    rounds["mover"]["bonuses"], rounds["mover"]["tokens"] = 1, 5
    rounds["rival"]["bonuses"], rounds["rival"]["tokens"] = bonuses, tokens
    assert simulator.outcome(rounds)[0].tolist() == [won, 0]
