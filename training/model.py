"""The networks in PyTorch, layer for layer as `engine.jaipur.computer.network` runs them."""

from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from engine.jaipur.computer.facts import FEATURES
from engine.jaipur.computer.network import LOG_ODDS_PER_RUPEE, Weights

MARGIN_WEIGHT = 0.15
SCOUT_TEMPERATURE = 0.3  # rupees


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.judge = _TrainedEvaluator(encoder=96, trunk=(256, 128, 48, 2))
        self.scout = _TrainedEvaluator(encoder=32, trunk=(48, 32, 1))

    def judge_loss(self, facts: Tensor, leads: Tensor, targets: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16):
            logit, to_gain = self.judge(facts).float().unbind(dim=1)
        logit = logit + LOG_ODDS_PER_RUPEE * leads
        chance_loss = functional.binary_cross_entropy_with_logits(logit, targets[:, 0])
        return chance_loss + MARGIN_WEIGHT * functional.mse_loss(to_gain, targets[:, 1])

    def scout_loss(self, facts: Tensor, shortfalls: Tensor, sizes: Tensor) -> Tensor:
        """How far the scout's odds on each turn's moves are from the judge's preferences."""
        present = torch.arange(sizes.max()) < sizes[:, None]
        blank = torch.full(present.shape, -1e4)
        guessed = blank.masked_scatter(present, self.scout(facts))
        wanted = blank.masked_scatter(present, -shortfalls / SCOUT_TEMPERATURE)
        return functional.cross_entropy(guessed, wanted.softmax(dim=1))

    def weights(self) -> Weights:
        return {name: tensor.numpy().copy() for name, tensor in self.state_dict().items()}


class _TrainedPerceptron(nn.ModuleList):
    def __init__(self, *widths: int) -> None:
        super().__init__(nn.Linear(*pair) for pair in pairwise(widths))

    def forward(self, signal: Tensor) -> Tensor:
        for depth, layer in enumerate(self):
            signal = layer(signal.relu() if depth else signal)
        return signal


class _TrainedEvaluator(nn.ModuleDict):
    def __init__(self, encoder: int, trunk: tuple[int, ...]) -> None:
        super().__init__({"trunk": _TrainedPerceptron(*trunk)})
        for name, features in FEATURES.items():
            self[name] = _TrainedPerceptron(features.shape[1], encoder, trunk[0])

    def forward(self, facts: Tensor) -> Tensor:
        table = torch.cat([self[name](torch.from_numpy(rows)) for name, rows in FEATURES.items()])
        return self["trunk"](_SumOfRows.apply(table.float(), facts).relu())


class _SumOfRows(torch.autograd.Function):
    """`embedding_bag`, with a gradient that is itself a bag: twice as fast as PyTorch's own."""

    @staticmethod
    def forward(context: Any, table: Tensor, facts: Tensor) -> Tensor:
        context.facts, context.height = facts.numpy(), len(table)
        return functional.embedding_bag(facts.long(), table, mode="sum")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        rows = context.facts.ravel()
        users = torch.from_numpy(rows.argsort(kind="stable") // context.facts.shape[1])
        uses = np.bincount(rows, minlength=context.height)
        starts = torch.from_numpy(uses.cumsum() - uses)
        return functional.embedding_bag(users, gradient, starts, mode="sum"), None
