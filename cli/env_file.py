"""The `.env` file, read as people save it and rewritten without losing their lines."""

import io
import json
import os
import re
import tempfile
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes
from dotenv.parser import Binding, parse_stream

ENV_FILE = Path(".env")
_LATE_MARK = re.compile(rb"(?<!^)\xff\xfe")
_NEAR_MISS = re.compile(r"(?i)(.*[._])?env([. ].*)?")


def read(path: Path) -> list[Binding]:
    """Every line of the file, or none if there is no file. `$` is left as typed."""
    if not path.exists() or path.is_dir():
        return []
    # A line added by another shell's `>>` leaves a late byte order mark, NULs or an odd byte.
    raw = _LATE_MARK.sub(b"", path.read_bytes())
    text = from_bytes(
        raw + bytes(len(raw) % 2),
        cp_isolation=[json.detect_encoding(raw).removesuffix("-sig"), "cp1252", "latin_1"],
        # A token looks like noise, so the first encoding that fits is taken, however it reads.
        steps=1,
        chunk_size=1,
        threshold=inf,
        preemptive_behaviour=False,
    ).best()
    return list(parse_stream(io.StringIO(str(text).replace("\0", ""), newline=None)))


def near_misses() -> str:
    """A sentence to append, naming files that were probably meant to be `.env`, or nothing."""
    names = sorted(path.name for path in ENV_FILE.parent.glob("*") if _is_near_miss(path))
    if not names:
        return ""
    return f" Found {' and '.join(map(repr, names))}, but only a file named {ENV_FILE} is read."


def save(path: Path, name: str, value: str) -> None:
    """Set one value, leaving a file that only its owner can read."""
    line = f"{name}={value}\n"
    bindings = read(path)
    lines = [_blank_lines(b) + line if _names(b, name) else b.original.string for b in bindings]
    if not any(_names(binding, name) for binding in bindings):
        lines.append(line)
    text = "".join(each if each.endswith("\n") else f"{each}\n" for each in lines)

    # A temporary file is born with mode 600, so the secret is never readable by others.
    target = path.resolve()
    handle, temporary = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
        Path(temporary).replace(target)
    finally:
        Path(temporary).unlink(missing_ok=True)


def _names(binding: Binding, name: str) -> bool:
    return binding.key is not None and binding.key.upper() == name


def _blank_lines(binding: Binding) -> str:
    """The parser counts the blank lines above a setting as part of it."""
    text = binding.original.string
    return text.removesuffix(text.lstrip())


def _is_near_miss(path: Path) -> bool:
    if path == ENV_FILE or not _NEAR_MISS.fullmatch(path.name):
        return False
    try:
        # The example is always there, and counts only once someone has filled it in.
        return path.is_file() and (path.suffix != ".example" or any(b.value for b in read(path)))
    except OSError:
        return False
