"""The two networks, in NumPy: a judge that values positions, and a scout that shortlists them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from engine.jaipur.computer.actions import Floats, Ints
from engine.jaipur.computer.facts import FEATURES, Afterstates

WEIGHTS = Path(__file__).with_name("weights.npz")
RUPEES_PER_UNIT = 10
LOG_ODDS_PER_RUPEE = 0.15
"""The judge corrects this rule of thumb, and so stays sane at leads it has never met."""

_CACHED_NUMBERS = 65_536  # a batch of this size stays in the processor's cache

Weights = Mapping[str, Floats]


class Network:
    def __init__(self, weights: Weights) -> None:
        self._judge = _Evaluator(weights, "judge")
        self._scout = _Evaluator(weights, "scout")

    def values(self, positions: Afterstates) -> Floats:
        """For the mover, two columns: the chance of winning, and the final margin in rupees."""
        values = self._judge(positions.facts)
        log_odds = values[:, 0] + LOG_ODDS_PER_RUPEE * positions.lead
        values[:, 0] = (1 + np.tanh(log_odds / 2)) / 2  # a logistic that cannot overflow
        values[:, 1] = positions.lead + RUPEES_PER_UNIT * values[:, 1]
        return values

    def promise(self, positions: Afterstates) -> Floats:
        """A cheap guess at which of a turn's moves `values` will favour, as log-odds."""
        return self._scout(positions.facts)[:, 0]


@cache
def shipped() -> Network:
    with np.load(WEIGHTS, allow_pickle=False) as weights:
        return Network(weights)


class _Evaluator:
    """Each fact is encoded alone, and the sum of the encodings goes through a trunk.

    Every possible fact is encoded once, here, so a position costs eleven look-ups and the trunk.
    """

    def __init__(self, weights: Weights, name: str) -> None:
        self._table = np.concatenate(
            [_Perceptron(weights, f"{name}.{fact}")(rows) for fact, rows in FEATURES.items()]
        )
        self._trunk = _Perceptron(weights, f"{name}.trunk")

    def __call__(self, facts: Ints) -> Floats:
        batch, outputs = _CACHED_NUMBERS // self._table.shape[1], []
        for start in range(0, facts.shape[1], batch):
            first, *others = facts[:, start : start + batch]
            total = self._table.take(first, axis=0)
            for rows in others:
                total += self._table.take(rows, axis=0)
            outputs.append(self._trunk(_rectified(total)))
        return np.concatenate(outputs)


class _Perceptron:
    def __init__(self, weights: Weights, name: str) -> None:
        depth = sum(key.startswith(f"{name}.") for key in weights) // 2
        self._layers = [
            (weights[f"{name}.{n}.weight"].T.copy(), weights[f"{name}.{n}.bias"])
            for n in range(depth)
        ]

    def __call__(self, signal: Floats) -> Floats:
        for depth, (weight, bias) in enumerate(self._layers):
            signal = (_rectified(signal) if depth else signal) @ weight
            signal += bias
        return signal


def _rectified(signal: Floats) -> Floats:
    # NumPy is quicker at the maximum of two arrays than of an array and a number.
    np.maximum(signal, np.zeros(signal.shape, np.float32), out=signal)
    return signal
