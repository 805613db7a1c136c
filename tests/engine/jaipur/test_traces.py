"""Rounds refereed by an independent engine, github.com/anicolao/jaipur."""

import gzip
import json
from collections import Counter
from pathlib import Path

import pytest

from engine.jaipur import Round, parse_move

TRACES = Path(__file__).parents[4] / "shared" / "traces" / "jaipur-rounds.jsonl.gz"


@pytest.mark.skipif(not TRACES.exists(), reason="the refereed rounds are not beside the checkout")
def test_refereed_rounds_replay_move_for_move():
    with gzip.open(TRACES, "rt") as lines:
        traces = [json.loads(line) for line in lines]
    assert len(traces) == 216
    for trace in traces:
        round_ = Round.deal(trace["deck"], {int(size): v for size, v in trace["bonus"].items()})
        for turn in trace["turns"]:
            assert len(set(round_.legal_moves())) == len(round_.legal_moves()) == turn["legal"]
            move = parse_move(turn["move"])
            assert str(move) == turn["move"]
            round_ = round_.play(move)
            assert Counter(round_.market) == turn["market"]
            assert turn["rupees"] == [
                sum(token.value for token in trader.tokens + trader.bonuses)
                for trader in round_.traders
            ]
        assert list(round_.result.rupees) == trace["final"]
        assert (round_.result.winner, round_.result.ending) == (trace["winner"], trace["end"])
