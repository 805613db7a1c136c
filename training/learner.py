"""The training loop: other processes play the next generation while this one learns the last."""

from collections import deque
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from copy import deepcopy
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch

from training.model import Model
from training.selfplay import Lessons, Surveys, self_play

ACTORS = 2
ROUNDS_PER_ACTOR = 768
GENERATIONS_KEPT = 12
GENERATIONS_PER_SAVE = 20
STEPS_PER_GENERATION = 30
BATCH = 4096
SCOUT_BATCH = 160
LEARNING_RATE = 3e-3
COOLING_SHARE = 0.5
AVERAGING_RATE = 0.03


class Learner:
    """A model, and the running average of its weights, which is steadier and so is what plays."""

    def __init__(self, seed: int) -> None:
        torch.manual_seed(seed)
        self.model = Model()
        self.average = deepcopy(self.model).requires_grad_(False)
        self.optimiser = torch.optim.AdamW(self.model.parameters(), weight_decay=0.01, fused=True)
        self.recent: deque[list[torch.Tensor]] = deque(maxlen=GENERATIONS_KEPT * ACTORS)
        self.generation = 0

    def remember(self, lessons: Lessons, surveys: Surveys) -> None:
        self.recent.append([torch.from_numpy(column) for column in (*lessons, *surveys)])

    def learn(self, rate: float) -> float:
        """Take a generation's steps, and return the judge's mean loss."""
        self.optimiser.param_groups[0]["lr"] = rate
        columns = map(torch.cat, zip(*self.recent, strict=True))
        facts, leads, targets, moves, shortfalls, sizes = columns
        rows_of_turn = torch.arange(len(moves)).split(sizes.tolist())
        total = 0.0
        for batch in torch.randint(len(facts), (STEPS_PER_GENERATION, BATCH)):
            self.optimiser.zero_grad()
            loss = self.model.judge_loss(facts[batch], leads[batch], targets[batch])
            turns = torch.randint(len(sizes), (SCOUT_BATCH,)).tolist()
            rows = torch.cat([rows_of_turn[n] for n in turns])
            (loss + self.model.scout_loss(moves[rows], shortfalls[rows], sizes[turns])).backward()
            self.optimiser.step()
            for mean, now in zip(self.average.parameters(), self.model.parameters(), strict=True):
                mean.lerp_(now.detach(), AVERAGING_RATE)
            total += loss.item()
        return total / STEPS_PER_GENERATION

    def save(self, checkpoint: Path) -> None:
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        unfinished = checkpoint.with_suffix(".part")
        state = {name: getattr(self, name).state_dict() for name in _PARTS}
        state |= {"recent": list(self.recent), "generation": self.generation}
        torch.save(state | {"rng": torch.get_rng_state()}, unfinished)
        unfinished.replace(checkpoint)
        np.savez_compressed(checkpoint.with_suffix(".npz"), **self.average.weights())

    def restore(self, checkpoint: Path) -> None:
        state = torch.load(checkpoint, weights_only=True)
        for name in _PARTS:
            getattr(self, name).load_state_dict(state[name])
        self.recent.extend(state["recent"])
        self.generation = state["generation"]
        torch.set_rng_state(state["rng"])


_PARTS = ("model", "average", "optimiser")


def train(checkpoint: Path, generations: int, seed: int) -> None:
    learner = Learner(seed)
    if checkpoint.exists():
        learner.restore(checkpoint)
    with ProcessPoolExecutor(ACTORS, get_context("spawn")) as actors:
        while learner.generation < generations:
            playing = _start_playing(actors, learner, seed)
            left = 1 - learner.generation / generations
            rate = LEARNING_RATE * min(1, left / COOLING_SHARE)
            loss = learner.learn(rate) if learner.recent else float("nan")
            for played in playing:
                learner.remember(*played.result())
            learner.generation += 1
            if learner.generation % GENERATIONS_PER_SAVE == 0 or learner.generation == generations:
                learner.save(checkpoint)
                print(f"generation {learner.generation}: loss {loss:.4f}", flush=True)


def _start_playing(
    actors: Executor, learner: Learner, seed: int
) -> list[Future[tuple[Lessons, Surveys]]]:
    weights = learner.average.weights()
    return [
        actors.submit(self_play, weights, ROUNDS_PER_ACTOR, (seed, learner.generation, actor))
        for actor in range(ACTORS)
    ]
