"""`python -m training CHECKPOINT`: train the value network, or carry on from the checkpoint."""

import argparse
import os
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("checkpoint", type=Path, help="the weights are written beside it, as .npz")
    parser.add_argument("--generations", type=int, default=1100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    # Each process keeps to one core, and the libraries read this as they load.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    from training.learner import train

    train(arguments.checkpoint, arguments.generations, arguments.seed)


if __name__ == "__main__":
    main()
