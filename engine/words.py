"""What every reader of typed text does first: one spelling, in one language."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from itertools import groupby

from engine.errors import UnreadableMove

Vocabulary = Mapping[str, str]
"""Words and phrases, each as `normalised` spells it, and the English word that each stands for.

Of several words for one thing, the first is the one that the player is shown.
"""

ENGLISH_ONLY: Vocabulary = {}
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")
FIGURES: Vocabulary = {word: str(number) for number, word in enumerate(NUMBERS, 1)}
LETTER = r"[^\W\d_]"

LONGEST_TEXT = 200

_LONGEST_QUOTE = 20
_SYMBOLS = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "´": "'", "×": "x", "🔟": "10"})


def brief(text: str) -> str:
    """The text, if it is short enough to be worth reading."""
    if len(text) > LONGEST_TEXT:
        raise UnreadableMove(
            "That is over {limit} characters. A move is a few words.", limit=LONGEST_TEXT
        )
    return text


def normalised(text: str) -> str:
    """Text in lower case and ASCII digits, with no accents, keycaps or invisible characters."""
    chars = unicodedata.normalize("NFKD", brief(text).translate(_SYMBOLS)).casefold()
    kept = (c for c in chars if not unicodedata.category(c).startswith(("M", "Cf")))
    return " ".join("".join(str(unicodedata.decimal(c, c)) for c in kept).split())


def reworded(text: str, vocabulary: Vocabulary) -> str:
    """Plain text with each of the vocabulary's whole words and phrases replaced."""
    if not vocabulary:
        return text
    # Longest first, so that a phrase is found before its first word. `d'` may touch a letter.
    phrases = "|".join(map(re.escape, sorted(vocabulary, key=len, reverse=True)))
    whole = rf"(?<!{LETTER})(?:{phrases})(?:(?<!{LETTER})|(?!{LETTER}))"
    return re.sub(whole, lambda found: _set_apart(vocabulary[found[0]]), text)


def as_typed(word: str, text: str, vocabulary: Vocabulary) -> str:
    """A normalised word as `text` spelled it. Only letters, so quoting it repeats no markup."""
    runs = groupby(text, lambda char: unicodedata.category(char)[0] in "LM")
    words = ("".join(run) for letters, run in runs if letters)
    meant = (w for w in words if word in normalised(w) or word == vocabulary.get(normalised(w)))
    return next(meant, word)[:_LONGEST_QUOTE]


def closest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(word, list(known), n=1, cutoff=0.65)), None)


def _set_apart(word: str) -> str:
    """A figure must not run into the next, but `silk2` must still count its own card."""
    return f" {word} " if word.isdigit() else f" {word}"
