from importlib import import_module

import numpy as np
import pytest

from engine.jaipur.computer.facts import Afterstates
from engine.jaipur.computer.network import RUPEES_PER_UNIT, Network
from training.selfplay import self_play

pytest.importorskip("torch", reason="needs the train extra")
learner = import_module("training.learner")


@pytest.fixture
def pupil(monkeypatch):
    monkeypatch.setattr(learner, "STEPS_PER_GENERATION", 2)
    monkeypatch.setattr(learner, "BATCH", 64)
    pupil = learner.Learner(seed=1)
    pupil.remember(*self_play(pupil.average.weights(), 8, (1,)))
    return pupil


def test_numpy_and_pytorch_agree(pupil):
    facts, leads, *_ = pupil.recent[0]
    network = Network(pupil.average.weights())
    positions = Afterstates(facts.numpy().T, leads.numpy())
    assert np.allclose(network.promise(positions), pupil.average.scout(facts)[:, 0], atol=1e-5)
    margins = leads + RUPEES_PER_UNIT * pupil.average.judge(facts)[:, 1]
    assert np.allclose(network.values(positions)[:, 1], margins, atol=1e-4)


def test_a_resumed_run_learns_exactly_the_same(pupil, tmp_path):
    pupil.learn(0.01)
    pupil.save(tmp_path / "run.pt")
    pupil.learn(0.01)
    resumed = learner.Learner(seed=2)
    resumed.restore(tmp_path / "run.pt")
    resumed.learn(0.01)
    np.testing.assert_equal(resumed.average.weights(), pupil.average.weights())
