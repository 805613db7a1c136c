import re
from dataclasses import replace
from functools import cache

import pytest

from engine.jaipur import parse_move
from engine.jaipur.cards import Card
from engine.jaipur.reasons import Fault, Reason
from render.jaipur import findings
from tests.engine.jaipur.players import dealt
from tests.render.jaipur import hint_checks as checks


@cache
def sample():
    """`python -m benchmarks.reviews hints` reads thousands."""
    return [listed for number in range(8) for listed in checks.hinted(number, budget=0)]


def hint(hand, market, *rated):
    best = [(parse_move(move), chance) for move, chance in rated]
    return findings.advice(dealt(hand, market), best, emoji=False).splitlines()[:-2]


def test_every_sentence_is_true_of_its_own_move_and_sets_it_apart():
    assert sum(bool(it.sentence) for listed in sample() for it in listed) > 300
    assert [each for listed in sample() for each in checks.untrue(listed)] == []


def test_the_checks_catch_a_fault_that_is_put_under_the_first_move():
    explained = [listed for listed in sample() if len(listed) > 1 and listed[1].sentence]
    for first, second, *_ in explained:
        assert checks.untrue([replace(first, sentence=second.sentence), second])


def test_four_in_five_clear_choices_come_with_a_reason():
    clear = [listed for listed in sample() if checks.is_clear(listed)]
    assert sum(map(checks.is_explained, clear)) >= 0.8 * len(clear) > 30


def test_each_reason_stands_under_the_move_that_it_is_about():
    rated = ("take diamond", 0.6), ("exchange cloth,diamond for leather,silver", 0.5)
    assert hint(
        "gold gold silver leather spice", "diamond cloth", *rated, ("sell 2 gold", 0.4)
    ) == [
        "1. **60%** Take 1 diamond",
        "2. **50%** Give 1 silver, 1 leather for 1 diamond, 1 cloth",
        "-# It puts 1 silver within the rival's reach.",
        "3. **40%** Sell 2 gold",
        "-# It leaves 1 diamond in the market for the rival.",
    ]


def test_the_first_move_is_told_only_what_is_true_of_it_alone():
    def under_first(*rated):
        return hint("gold gold cloth spice spice", "leather cloth", *rated)[1]

    assert under_first(("sell 2 gold", 0.6), ("sell 2 spice", 0.5)) == "-# It pays 12 rupees."
    assert under_first(("sell 1 cloth", 0.6), ("sell 1 spice", 0.5)).startswith("2.")
    assert "for certain" in under_first(("camels", 1), ("take cloth", 0.5))
    assert under_first(("camels", 1), ("take cloth", 1), ("sell 2 gold", 0.5)).startswith("2.")


@pytest.mark.parametrize(
    ("chances", "comment"),
    [
        ([0.004, 0, 0], "all but lost"),
        ([1, 1, 1], "Each of these wins"),
        ([0.999, 0.995, 0.99], "all but won"),
        ([0.504, 0.5, 0.499], "little to choose"),
        ([0.6, 0.5, 0.01], "^None$"),
    ],
)
def test_hints_that_look_alike_come_with_a_comment(chances, comment):
    assert re.search(comment, str(findings.comment(chances)))


@pytest.mark.parametrize("fault", Fault)
def test_every_reason_is_one_short_sentence(fault):
    assert re.fullmatch(r"[A-Z][^.{]{20,70}\.", findings.sentence(Reason(fault, (Card.GOLD,) * 3)))
