"""The words that a player may type in the current language, for the engine's readers."""

from collections.abc import Mapping

from engine.words import NUMBERS, Vocabulary, normalised
from render.language import trc


def vocabulary_of(words: Mapping[str, str]) -> Vocabulary:
    """From each English word's translations, which commas separate, and those of every game."""
    shared = {
        "the": trc("words to type and ignore, comma-separated: articles, of, my", "the"),
        "and": trc("words to type, comma-separated", "and"),
        **dict(zip(NUMBERS, _numbers(), strict=False)),
    }
    return {
        typed: english
        for english, translations in (shared | dict(words)).items()
        for translation in translations.split(",")
        if (typed := normalised(translation))
    }


def _numbers() -> tuple[str, ...]:
    return (
        trc("words to type, comma-separated", "one"),
        trc("words to type, comma-separated", "two"),
        trc("words to type, comma-separated", "three"),
        trc("words to type, comma-separated", "four"),
        trc("words to type, comma-separated", "five"),
        trc("words to type, comma-separated", "six"),
        trc("words to type, comma-separated", "seven"),
        trc("words to type, comma-separated", "eight"),
        trc("words to type, comma-separated", "nine"),
        trc("words to type, comma-separated", "ten"),
    )
