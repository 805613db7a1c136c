import numpy as np

from engine.jaipur.cards import COPIES
from engine.jaipur.computer.network import WEIGHTS
from training.selfplay import deal, self_play


def test_a_deal_uses_every_card_once():
    rounds = deal(20, np.random.default_rng(0))
    held = rounds["mover"]["held"] + rounds["rival"]["held"]
    assert (held + rounds["market"] + rounds["deck_counts"] == list(COPIES.values())).all()


def test_self_play_follows_from_its_seed():
    with np.load(WEIGHTS) as weights:
        first, again, other = (self_play(weights, 8, (seed,))[0] for seed in (1, 1, 2))
    assert np.array_equal(first.facts, again.facts)
    assert np.array_equal(first.targets, again.targets)
    assert not np.array_equal(first.facts, other.facts)


def test_every_position_has_a_target_and_every_surveyed_turn_a_best_move():
    with np.load(WEIGHTS) as weights:
        lessons, surveys = self_play(weights, 16, (1,))
    assert len(lessons.facts) == len(lessons.targets)
    assert 0.4 < lessons.targets[:, 0].mean() < 0.6
    turns = np.split(surveys.shortfalls, surveys.sizes.cumsum()[:-1])
    assert all(turn.min() == 0 for turn in turns)
