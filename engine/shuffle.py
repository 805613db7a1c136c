"""Shuffles that a seed fixes for ever, whatever Python's `random` does in future.

Stored matches and published records depend on every detail here; docs/records.md specifies it.
"""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count
from typing import TypeVar

T = TypeVar("T")

SEED_BYTES = 32


def seed_hash(seed: bytes) -> str:
    """The public commitment to a secret seed."""
    return sha256(seed).hexdigest()


def shuffled(items: Iterable[T], seed: bytes, label: str) -> tuple[T, ...]:
    """Fisher-Yates over at most 256 items. Each label gives an independent shuffle."""
    pile = list(items)
    if len(pile) > 256:
        raise ValueError("a shuffle draws single bytes, so it takes at most 256 items")
    stream = _stream(seed, label)
    for last in range(len(pile) - 1, 0, -1):
        choices = last + 1
        fair = 256 - 256 % choices  # bytes from here up would favour the low positions
        pick = next(byte for byte in stream if byte < fair) % choices
        pile[last], pile[pick] = pile[pick], pile[last]
    return tuple(pile)


def _stream(seed: bytes, label: str) -> Iterator[int]:
    for block in count():
        yield from sha256(seed + f"{label}:{block}".encode()).digest()
