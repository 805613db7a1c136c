"""Short match names that are easy to say and to type."""

import secrets
from collections.abc import Iterator
from itertools import count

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


def candidates() -> Iterator[str]:
    """Names to try in turn, with a longer number after every few that are taken."""
    for attempt in count():
        name = f"{secrets.choice(_COLOURS.split())}-{secrets.choice(_THINGS.split())}"
        digits = attempt // 3
        yield f"{name}-{secrets.randbelow(10**digits)}" if digits else name


def as_name(typed: str) -> str:
    """A name in any case, with spaces for hyphens, or at the head of a suggestion's label."""
    return "-".join(typed.partition("·")[0].casefold().split())
