"""The `.env` file, read as people save it and rewritten without losing their lines."""

import io
import os
import re
import tempfile
from math import inf
from pathlib import Path

from charset_normalizer import from_path
from dotenv.parser import Binding, parse_stream

ENV_FILE = Path(".env")
_NEAR_MISS = re.compile(r"(?i)(.*[._])?env([. ].*)?")


def read(path: Path) -> list[Binding]:
    """Every line of the file, or none if there is no file. `$` is left as typed."""
    if not path.exists() or path.is_dir():
        return []
    # A token looks like noise, so the first encoding that fits is taken, however it reads.
    text = from_path(
        path,
        cp_isolation=["utf_8", "utf_16", "cp1252", "latin_1"],
        steps=1,
        chunk_size=1,
        threshold=inf,
        preemptive_behaviour=False,
    ).best()
    # A line at a time, so that a quote which another program's line leaves open hides no other.
    lines = io.StringIO(str(text), newline=None)
    return [binding for line in lines for binding in parse_stream(io.StringIO(line))]


def near_misses() -> str:
    """A sentence to append, naming files that were probably meant to be `.env`, or nothing."""
    names = sorted(path.name for path in ENV_FILE.parent.glob("*") if _is_near_miss(path))
    if not names:
        return ""
    return f" Found {' and '.join(map(repr, names))}, but only a file named {ENV_FILE} is read."


def save(path: Path, name: str, value: str) -> None:
    """Set one value, leaving a file that only its owner can read."""
    others = [each.original.string for each in read(path) if (each.key or "").upper() != name]
    # A temporary file is born with mode 600, so the secret is never readable by others.
    target = path.resolve()
    handle, temporary = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.writelines(line.rstrip("\n") + "\n" for line in [*others, f"{name}={value}"])
        Path(temporary).replace(target)
    finally:
        Path(temporary).unlink(missing_ok=True)


def _is_near_miss(path: Path) -> bool:
    if path == ENV_FILE or not _NEAR_MISS.fullmatch(path.name):
        return False
    try:
        # The example is always there, and counts only once someone has filled it in.
        return path.is_file() and (path.suffix != ".example" or any(b.value for b in read(path)))
    except OSError:
        return False
