from functools import cache
from itertools import accumulate
from pathlib import Path
from random import Random

import numpy as np
import pytest

from engine.jaipur import Round, parse_move
from engine.jaipur.cards import Card
from engine.jaipur.computer import appraise, budget, choose_move, repeatable_move
from engine.jaipur.computer.actions import action_of
from engine.jaipur.computer.endgame import Endgame
from engine.jaipur.computer.player import compare
from engine.jaipur.computer.worlds import Worlds
from tests.engine.jaipur import brute_force
from tests.engine.jaipur.players import deal, greedy, level, own_view, positions
from tests.engine.jaipur.positions import after

DECK = """
    leather gold spice cloth diamond gold camel leather leather camel diamond camel diamond
    diamond leather leather diamond cloth cloth spice camel spice cloth gold cloth diamond spice
    camel silver silver spice camel leather gold gold spice leather camel leather cloth cloth
    spice spice cloth gold camel leather silver silver silver leather silver
"""
BONUSES = {3: (3, 3, 2, 2, 1, 2, 1), 4: (4, 6, 5, 6, 5, 4), 5: (8, 10, 9, 8, 10)}
MOVES = """
    take diamond; take diamond;
    camels; exchange cloth,diamond,diamond for camel,camel,leather;
    sell 2 diamond; sell 3 diamond;
    sell 1 cloth; take leather;
    take leather; take spice;
    sell 2 leather; camels;
    exchange cloth,cloth,gold,spice for camel,camel,camel,camel; camels;
    take spice; take silver;
    sell 3 spice; exchange cloth,silver for leather,leather;
    take diamond; sell 2 cloth;
    take leather; exchange leather,spice for camel,camel;
    camels; exchange gold,gold for camel,spice;
    take leather; sell 3 gold;
    exchange leather,leather for cloth,cloth; sell 1 leather;
    sell 4 leather; exchange cloth,cloth,spice,spice for camel,camel,camel,camel;
    camels; exchange cloth,cloth for spice,spice;
    exchange spice,spice,spice for camel,camel,camel; sell 1 spice;
    sell 3 spice; sell 2 silver;
    camels
"""
TELLTALE = """
    camels; take gold; take cloth; sell 1 cloth; sell 1 spice; take leather; take silver;
    sell 1 leather; take cloth; camels; sell 4 cloth; exchange gold,spice for camel,camel;
    take spice; take gold; camels; exchange leather,silver for spice,spice; take spice; sell 3 gold;
    take silver; take gold; sell 3 silver; exchange spice,spice for camel,leather; sell 2 spice;
    take leather; take leather; sell 1 leather;
    exchange leather,leather,spice for camel,camel,camel; camels;
    exchange diamond,leather,leather for camel,camel,spice; sell 2 diamond; sell 5 leather;
    exchange cloth,silver for camel,spice; take spice; camels; take diamond;
    exchange gold,spice,spice for camel,camel,cloth; sell 1 spice; sell 2 gold; camels
"""
"""The rival's unknown card is a diamond one time in three by count, and surely by their moves."""
IN_DOUBT = (5, 14, 21, 35, 43, 52)
"""Rounds whose last turns hang on hidden cards or bonus tokens."""


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    monkeypatch.setattr(budget, "perf_counter", lambda: 0.0)


def tempted():
    """Four cloth would empty the third stack and win. A fifth, and its bonus, is in the market."""
    return after(Round.deal(DECK.split(), BONUSES), *map(str.strip, MOVES.split(";")))


@cache
def last_turns(number):
    """The last five positions of a round between two `normal` computers.

    The rounds are on file, since processors round the network differently and so play differently.
    """
    lines = Path(__file__).with_name("endgames.txt").read_text().splitlines()
    moves = dict(line.split(": ") for line in lines)[str(number)].split("; ")
    return list(accumulate(moves, after, initial=deal(f"endgame {number}")))[-5:]


def solved(round_, turns):
    view, moves = own_view(round_), round_.legal_moves()
    actions = np.array([action_of(move, view.market.count(Card.CAMEL)) for move in moves])
    endgame = Endgame(Worlds(view, np.random.default_rng(0)), budget.Budget(60))
    return dict(zip(moves, 1 - endgame.risks(actions, turns), strict=True))


def has_hidden_cards(round_):
    return len(list(brute_force.worlds(round_))) > 1


@pytest.mark.parametrize("seconds", [0, 0.01, 1])
def test_a_certain_win_is_not_risked_for_a_bigger_sale(seconds):
    round_, win = tempted(), parse_move("sell 4 cloth")
    assert after(round_, "take cloth", "sell 2 gold").result.winner != round_.to_move
    assert choose_move(own_view(round_), "hard", Random(0), seconds) == win
    best, second, *_ = appraise(own_view(round_), Random(0), seconds)
    assert best == (win, 1)
    assert second[1] < 1


def test_a_guarantee_from_counting_does_not_make_a_mistake_of_reading_the_rival():
    round_ = after(deal("mistakes 7"), *map(str.strip, TELLTALE.split(";")))
    gamble, played = parse_move("sell 2 silver"), parse_move("sell 2 spice")
    assert solved(round_, 3)[gamble] == pytest.approx(2 / 3)
    assert max(compare(own_view(round_), (gamble, played), Random(0), 0.06)) < 0.2


def test_the_daily_opponent_takes_a_certain_win_too():
    assert repeatable_move(own_view(tempted()), b"today") == parse_move("sell 4 cloth")


def test_no_win_on_the_spot_is_passed_up_however_far_ahead():
    chances = 0
    for number in range(12):
        *before, end = positions(deal(f"endgame {number}"), (level("hard", 0), greedy), Random(0))
        for round_ in before[-8:]:
            if round_.to_move == 0 and (wins := brute_force.immediate_wins(round_)):
                chances += 1
                assert end.history[len(round_.history)].move in wins
                assert appraise(own_view(round_), Random(0), 0.01)[0][0] in wins
    assert chances >= 5


@pytest.mark.parametrize("turns", [1, 3])
def test_every_guarantee_is_what_brute_force_finds(turns):
    in_doubt = set()
    for round_ in (round_ for number in IN_DOUBT for round_ in last_turns(number)[2:]):
        if turns > 1 and (len(round_.deck) > 7 or len(round_.legal_moves()) > 7):
            continue  # brute force would take too long
        for move, chance in solved(round_, turns).items():
            assert chance == pytest.approx(float(brute_force.guarantee(round_, move, turns)))
            if 0 < chance < 1:
                in_doubt.add(has_hidden_cards(round_))
    assert in_doubt == {True, False}


def test_a_win_in_five_turns_is_what_brute_force_finds():
    round_ = last_turns(82)[2]
    assert max(solved(round_, 3).values()) < 1
    chances = solved(round_, 5)
    assert set(chances.values()) == {0, 1}
    for move, chance in chances.items():
        assert chance == (brute_force.guarantee(round_, move, 5) == 1)
    assert chances[choose_move(own_view(round_), "hard", Random(0))] == 1


def test_a_win_that_no_reply_can_stop_is_taken_and_hinted_first():
    found = 0
    for round_ in (round_ for number in range(12) for round_ in last_turns(number)):
        wins = [move for move, chance in solved(round_, 3).items() if chance == 1]
        if wins and not brute_force.immediate_wins(round_):
            found += 1
            assert choose_move(own_view(round_), "hard", Random(0), 0.2) in wins
            move, chance = appraise(own_view(round_), Random(0), 0.1)[0]
            assert (move in wins, chance) == (True, 1)
    assert found >= 3


def test_a_move_that_ends_the_round_is_shown_with_its_exact_chance():
    chances = []
    for round_ in (last_turns(number)[-1] for number in IN_DOUBT):
        move = next(move for move in round_.legal_moves() if round_.play(move).result)
        chances.append(dict(appraise(own_view(round_), Random(0), 0.03, move))[move])
        assert chances[-1] == pytest.approx(float(brute_force.guarantee(round_, move, 1)))
    assert any(0 < chance < 1 for chance in chances)
