"""The released Jaipur computer, taken from git history and called with today's views."""

import re
import sys
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from importlib import import_module
from io import BytesIO
from pathlib import Path
from random import Random
from subprocess import run
from tempfile import TemporaryDirectory
from time import process_time
from types import ModuleType
from typing import Any
from zipfile import ZipFile

from engine.jaipur import parse_move
from engine.jaipur.moves import Move
from engine.jaipur.views import RoundView

COMMIT = "a5fcb1c"


def choose_move(view: RoundView, level: str, rng: Random, budget: float) -> Move:
    return parse_move(str(_player().choose_move(_as_released(view), level, rng, budget)))


def appraise(view: RoundView, rng: Random, budget: float) -> list[tuple[Move, float]]:
    chances = _player().appraise(_as_released(view), rng, budget)
    return [(parse_move(str(move)), chance) for move, chance in chances]


@cache
def _player() -> ModuleType:
    """The whole engine is loaded as `released_engine`, beside today's."""
    command = ["git", "archive", "--format=zip", "--prefix=released_engine/", f"{COMMIT}:engine"]
    archive = run(command, cwd=Path(__file__).parents[1], capture_output=True)
    if archive.returncode:
        sys.exit(f"This needs a git clone that has commit {COMMIT}: try `git fetch --unshallow`.")
    with TemporaryDirectory() as folder:
        ZipFile(BytesIO(archive.stdout)).extractall(folder)
        for source in Path(folder).rglob("*.py"):
            source.write_bytes(
                re.sub(rb"from engine\b", b"from released_engine", source.read_bytes())
            )
        sys.path.append(folder)
        player = import_module("released_engine.jaipur.computer.player")
        sys.path.remove(folder)
    import_module("released_engine.jaipur.computer.budget").perf_counter = process_time
    return player


def _as_released(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_as_released, value))
    if not (isinstance(value, Enum) or is_dataclass(value)):
        return value
    kind = getattr(sys.modules[f"released_{type(value).__module__}"], type(value).__name__)
    if isinstance(value, Enum):
        return kind(value.value)
    return kind(**{field.name: _as_released(getattr(value, field.name)) for field in fields(kind)})
