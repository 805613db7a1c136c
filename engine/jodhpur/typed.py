"""Moves as people type them. A typed move does exactly what it says, or is refused."""

import re
from collections.abc import Iterator
from itertools import groupby

from engine.errors import AmbiguousMove, Series, UnreadableMove
from engine.jodhpur.cards import Booster, Lane
from engine.jodhpur.moves import Boost, Drive, Pick, Step
from engine.jodhpur.routes import listed_drive
from engine.jodhpur.views import RaceView
from engine.words import FIGURES, LETTER, Vocabulary, as_typed, closest, normalised, reworded

_THEN = ","
_OTHER_WORDS = {
    Step.FORWARD: "forwards fwd ahead straight advance",
    Step.OVERTAKE: "overtakes overtaking",
    Step.CHANGE: "changes switch swap",
    Step.REPAIR: "repairs fix mend",
    Booster.QUEEN: "q",
    Booster.KING: "k",
    Booster.FAN: "megafan",
    "stay": "wait stop",
    "x1": "once",
    "x2": "twice",
    _THEN: "then and",
    "": "lane lanes mega put the go move play space spaces step steps times",
}
_SYNONYMS = {
    **{word: meaning for meaning, words in _OTHER_WORDS.items() for word in words.split()},
    **FIGURES,
    "straight ahead": Step.FORWARD,
}
_KNOWN: dict[str, Lane | Booster | Step] = {
    str(each): each for kind in (Lane, Booster, Step) for each in kind
}
_WORD = re.compile(rf"{LETTER}+|[0-9]+|{_THEN}")


def typed_route(text: str, view: RaceView, vocabulary: Vocabulary) -> Pick | Drive:
    """A starting lane, or the listed route that ends where the typed one does."""
    words = _known_words(text, vocabulary, verbs=("drive", "start"))
    if lane := next((lane for lane in Lane if _bare(words) == [lane]), None):
        return Pick(lane)
    drive = _drive(words)
    if view.seat is not None and (points := view.to_spend(view.seat)):
        return listed_drive(view.road, view.seat, points, drive)
    return drive


def typed_boost(text: str, vocabulary: Vocabulary) -> Boost:
    words = _known_words(text, vocabulary, verbs=("boost",))
    match [_KNOWN.get(word, word) for word in _bare(words)]:
        case [Booster() as booster]:
            return Boost(booster)
        case [Booster() as booster, Step() as step] | [Booster() as booster, Step() as step, "1"]:
            return Boost(booster, step)
    raise UnreadableMove(
        "The boosters are {boosters}. The Mega Fan buys one step, like `fan forward`.",
        boosters=Series(tuple(Booster)),
    )


def _words(text: str, vocabulary: Vocabulary) -> list[str]:
    """English words and counts, with a comma wherever one leg of a route must end."""
    text = re.sub(r"(?<=[a-z])x(?=[0-9])", " x", reworded(normalised(text), vocabulary))
    text = re.sub(r"[;+&/>→、،]", _THEN, reworded(text, _SYNONYMS))
    # `forward x2` counts the step before it, and `2x forward` the one after, if there is one.
    text = re.sub(r"(?:\bx|\*)\s*([0-9]+)", r" \1,", text)
    text = re.sub(r"([0-9]+)\s*[x*](?=\s*[a-z])", r",\1 ", text)
    text = re.sub(r"([0-9]+)\s*x\b", r"\1", text)
    return _WORD.findall(text.strip(f" {_THEN}"))


def _known_words(text: str, vocabulary: Vocabulary, verbs: tuple[str, ...]) -> list[str]:
    """The words after any verb, or a refusal that offers the word nearest to a misspelt one."""
    words = _words(text, vocabulary)
    words = words[1:] if words and words[0] in verbs else words
    meanings = {word: word for word in _KNOWN} | {
        word: meaning for word, meaning in vocabulary.items() if meaning in _KNOWN
    }
    for word in words:
        if word.isalpha() and word not in _KNOWN and (near := closest(word, meanings)):
            raise UnreadableMove(
                "The race has no “{word}”. Did you mean “{meant}”?",
                word=as_typed(word, text, vocabulary),
                meant=_KNOWN[meanings[near]],
            )
    return words


def _bare(words: list[str]) -> list[str]:
    return [word for word in words if word != _THEN]


def _drive(words: list[str]) -> Drive:
    if _bare(words) == ["stay"]:
        return Drive()
    legs = (list(leg) for comma, leg in groupby(words, lambda word: word == _THEN) if not comma)
    if steps := tuple(step for leg in legs for step in _steps(leg)):
        return Drive(steps)
    raise _no_route()


def _steps(leg: list[str]) -> Iterator[Step]:
    """Counts follow their steps, as in our labels, unless the leg begins with one."""
    counts_first = leg[0].isdecimal()
    while leg:
        word, *leg = leg
        count = "1"
        if counts_first and word.isdecimal() and leg:
            count, (word, *leg) = word, leg
        elif not counts_first and leg and leg[0].isdecimal():
            count, *leg = leg
            # Seldom done twice, so in `change 2 forward` the count may well be the next step's.
            if word in (Step.CHANGE, Step.REPAIR) and leg and not leg[-1].isdecimal():
                raise AmbiguousMove(
                    "Which step does the {number} count? Put a comma between the steps.",
                    number=count,
                )
        if word not in tuple(Step) or not 1 <= int(count) <= 9:
            raise _no_route()
        yield from [Step(word)] * int(count)


def _no_route() -> UnreadableMove:
    return UnreadableMove(
        "That is not a move. A route is a starting lane, `stay`, or steps from {steps}, "
        "like `overtake, forward 2`.",
        steps=Series(tuple(Step)),
    )
