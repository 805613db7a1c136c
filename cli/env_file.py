"""The `.env` file, read as people save it and rewritten without losing their lines."""

import codecs
import io
import os
import tempfile
from pathlib import Path

from dotenv.parser import Binding, parse_stream

ENV_FILE = Path(".env")


def read(path: Path) -> list[Binding]:
    """Every line of the file, or none if there is no file. `$` is left as typed."""
    if not path.exists() or path.is_dir():
        return []
    return list(parse_stream(io.StringIO(_decode(path.read_bytes()), newline=None)))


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


def _decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    if b"\0" in raw[:2]:
        return raw.decode("utf-16-be" if raw[0] == 0 else "utf-16-le", errors="replace")
    # PowerShell's `>>` appends UTF-16 to a UTF-8 file: ASCII with a NUL after each letter.
    raw = raw.replace(b"\0", b"").replace(codecs.BOM_UTF16_LE, b"")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")
