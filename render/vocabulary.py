"""The words that a player may type in the current language, for the engine's readers."""

from collections.abc import Mapping

from engine.words import Vocabulary, normalised
from render.language import trc


def vocabulary_of(words: Mapping[str, str]) -> Vocabulary:
    """From each English word's translations, which commas separate, and those of every game."""
    shared = {
        "the": trc("words to type and ignore, comma-separated: articles, of, my", "the"),
        "and": trc("words to type, comma-separated", "and"),
        "one": trc("words to type, comma-separated", "one"),
        "two": trc("words to type, comma-separated", "two"),
        "three": trc("words to type, comma-separated", "three"),
        "four": trc("words to type, comma-separated", "four"),
        "five": trc("words to type, comma-separated", "five"),
        "six": trc("words to type, comma-separated", "six"),
        "seven": trc("words to type, comma-separated", "seven"),
        "eight": trc("words to type, comma-separated", "eight"),
        "nine": trc("words to type, comma-separated", "nine"),
        "ten": trc("words to type, comma-separated", "ten"),
    }
    return {
        typed: english
        for english, translations in (shared | dict(words)).items()
        for translation in translations.split(",")
        if (typed := normalised(translation))
    }
