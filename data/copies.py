"""The copies of a database that the bot makes for its own ends, none of which may stay for ever."""

import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

KEPT_SECONDS = 30 * 24 * 60 * 60


def tag(text: str) -> str:
    """A few letters that stand for the text in a file's name."""
    return sha256(os.fsencode(text)).hexdigest()[:8]


def let_expire(copy: Path) -> None:
    """Mark a file or folder beside the database for `expire`."""
    Path(f"{copy}.expires").touch()


def expire(database: Path, now: float) -> None:
    # An upgrade's copy is beside any link to the database, and a restore's beside the file.
    for mark in {*_beside(database, "*.expires"), *_beside(database.resolve(), "*.expires")}:
        copy = mark.with_suffix("")
        with suppress(FileNotFoundError):
            if now - copy.stat().st_mtime < KEPT_SECONDS:
                continue
            (shutil.rmtree if copy.is_dir() else os.unlink)(copy)
        mark.unlink()


@contextmanager
def scratch(database: Path) -> Iterator[Path]:
    """A private folder to work in. It is beside the database, to be found again after a kill."""
    clear_scratch(real := database.resolve())
    folder = TemporaryDirectory(prefix=f"{real.name}.scratch-", dir=real.parent)
    with folder, FileLock(Path(folder.name, "lock")):
        yield Path(folder.name)


def clear_scratch(database: Path) -> None:
    for folder in _beside(database.resolve(), "*.scratch-*"):
        with suppress(OSError), FileLock(folder / "lock", timeout=0):  # or it is in use
            shutil.rmtree(folder, ignore_errors=True)


def _beside(database: Path, pattern: str) -> list[Path]:
    return list(database.absolute().parent.glob(glob.escape(database.stem) + pattern))
