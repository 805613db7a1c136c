"""Short match names that are easy to say and to type."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count
from random import Random

_chance = Random()

_COLOURS = """
    amber azure brass bronze cedar clove copper coral crimson desert dusky ebony emerald golden
    henna honey indigo ivory jade jasmine lemon lotus mango marble mint monsoon ochre onyx opal
    pearl plum rose royal ruby saffron sandy scarlet silken teal topaz velvet violet
"""
_THINGS = """
    anklet arch awning banyan bazaar bell caravan cobra courtyard crane dome drum dune falcon
    flute fort fountain garden gate heron kite lake lantern lattice minaret mirror oasis palace
    parrot pavilion peacock sitar stepwell sundial tabla tent terrace tiger tower turban
"""
_NAME = re.compile(f"({'|'.join(_COLOURS.split())})({'|'.join(_THINGS.split())})([0-9]*)")
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
"""Letters whose accent Unicode does not take apart."""


def candidates() -> Iterator[str]:
    """Names to try in turn, with a longer number after every few that are taken."""
    for attempt in count():
        name = f"{_chance.choice(_COLOURS.split())}-{_chance.choice(_THINGS.split())}"
        digits = attempt // 3
        yield f"{name}-{_chance.randrange(10**digits)}" if digits else name


def letters(typed: str) -> str:
    """Text without the case, accents, spacing and punctuation that people vary."""
    spelled = unicodedata.normalize("NFKD", typed).casefold().translate(_PLAIN)
    # Composed again, so that marks which make another letter, as in Japanese, still count.
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", _ACCENTS.sub("", spelled))))


def name_letters(typed: str) -> str:
    """What to search the matches' names for."""
    return letters(as_name(typed))


def as_name(typed: str) -> str:
    """A name however it is spaced or punctuated, or the last one in a line that we wrote."""
    for part in reversed(typed.split("·")):  # an opponent, who comes first, may be "Ruby Tiger"
        if found := _NAME.search(letters(part)):
            return "-".join(filter(None, found.groups()))
    return "-".join(typed.casefold().split())
