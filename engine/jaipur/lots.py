"""Reading a typed list of cards, such as `2 Gold + spices`, `gold x2, sp` or `2g 🌶️`."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from engine.errors import AmbiguousMove, Series, UnreadableMove
from engine.jaipur.cards import COPIES, EMOJI, Card, Cards, tidy
from engine.words import FIGURES, LETTER, Vocabulary, as_typed, closest, normalised, reworded

MOST_CARDS = max(COPIES.values())

_NAMES = {f"{card}s": card for card in Card} | {"clothes": Card.CLOTH}
"""Any beginning of these will do."""
_OTHER_NAMES = {
    Card.DIAMOND: "ruby rubies gem gems jewel jewels",
    Card.CLOTH: "silk silks fabric fabrics textile textiles",
    Card.SPICE: "pepper peppers chili chilies chilis chilli chillies",
    Card.LEATHER: "hide hides handbag handbags bag bags",
    Card.CAMEL: "dromedary dromedaries",
}
"""These are read only in full, so that `sil` is still silver and `g` is still gold."""
_IGNORED = "the my of card cards piece pieces coin coins bar bars please it them"
_SYNONYMS = {
    **{name: card for card, names in _OTHER_NAMES.items() for name in names.split()},
    **FIGURES,
    "a": "1",
    "an": "1",
    "both": "2",
    **dict.fromkeys(("every", "everything", "max", "maximum", "maximo", "maximal"), "all"),
    "or": "either",
    **dict.fromkeys(("pairs", "couple"), "pair"),
    **dict.fromkeys(_IGNORED.split(), ""),
}
_EMOJI_CODES = {
    Card.DIAMOND: "gem|gem_stone",
    Card.GOLD: "first_place|first_place_medal|1st_place_medal",
    Card.SILVER: "second_place|second_place_medal|2nd_place_medal",
    Card.CLOTH: "thread",
    Card.SPICE: "hot_pepper",
    Card.LEATHER: "handbag",
    Card.CAMEL: "dromedary_camel|camel",
}
# Discord sends a suggestion's label, price and warning and all, once it has been edited.
_PRICE = re.compile(r"\([^()]*rupee[^()]*\)|·\s+ends\s+round")
_PRICED_COUNT = re.compile(rf"\(\s*([0-9]+)\s+{LETTER}+\s+[0-9]")  # `(3 for 11 rupees)`
_PUNCTUATION = re.compile(r"""["'`“”„«»‹›「」()\[\]:_¿¡]|\*\*""")
_STOP = re.compile(r"[!?。—–]|(?<![0-9])\.|\.(?![0-9])|\s-\s")  # not in `2.5` or `-2`
_SEPARATOR = re.compile(r"[,;+&/、،]|\band\b")
_WORD = re.compile(rf"[0-9]+|{LETTER}+|\S")


class Lot(NamedTuple):
    card: Card
    number: int | Literal["all"] | None
    """None where the card is only named."""


def read_lots(text: str, vocabulary: Vocabulary, verb: str = "") -> list[Lot]:
    """The lots in a list, which may begin with its `verb` or, as in German, end with it."""
    initials = _initials(vocabulary)
    english = _english(text, vocabulary, initials).removeprefix(verb).removesuffix(verb)
    english = _WORD.sub(lambda found: _word_or_initial(found, initials), english)
    if "either" in _WORD.findall(english):
        raise UnreadableMove("That offers a choice of cards. Name only those that you mean.")
    parts = _SEPARATOR.split(english)
    words = _WORD.findall(" ".join(parts))
    if len(words) == 2 and any(map(_is_count, words)):  # `cloth, all`
        parts = [" ".join(parts)]
    counted = [lot for part in parts for lot in _counted(_words(part, vocabulary))]
    if not counted:
        raise UnreadableMove("No card is named. Write cards like `2 gold, spice`.")
    return [Lot(_card(word, text, vocabulary), count) for word, count in counted]


def priced_count(text: str) -> int | None:
    """How many cards the price in a suggestion's label is for."""
    found = _PRICED_COUNT.search(normalised(text))
    return int(found[1]) if found else None


def cards_starting(prefix: str, vocabulary: Vocabulary) -> Cards:
    """The names that the player is shown come before English and other words for the cards."""
    prefix = normalised(prefix)
    if prefix in tuple(Card):
        return (Card(prefix),)
    return _starting(prefix, _shown(vocabulary)) or _starting(prefix, _names(vocabulary))


def _starting(prefix: str, names: Mapping[str, Card]) -> Cards:
    return tidy({card for name, card in names.items() if name.startswith(prefix)})


def _names(vocabulary: Vocabulary) -> dict[str, Card]:
    return _NAMES | {name: Card(word) for name, word in vocabulary.items() if word in tuple(Card)}


def _shown(vocabulary: Vocabulary) -> dict[str, Card]:
    """A vocabulary's first word for each card."""
    first = {english: name for name, english in reversed(list(vocabulary.items()))}
    return {first[card]: card for card in Card if card in first}


def _initials(vocabulary: Vocabulary) -> Vocabulary:
    """The little words that also begin a card's name, as Spanish `e` does, in English."""
    shown = _shown(vocabulary)
    return {
        word: _SYNONYMS.get(meaning, meaning)
        for word, meaning in {**_SYNONYMS, **vocabulary}.items()
        if meaning not in tuple(Card) and _starting(word, shown)
    }


def _word_or_initial(found: re.Match[str], initials: Vocabulary) -> str:
    """One of the `initials` stays, to be read as a card, only where its word makes no sense."""
    word, head, tail = found[0], found.string[: found.start()], found.string[found.end() :]
    if word not in initials:
        return word
    before = _WORD.findall(_SEPARATOR.split(head)[-1])
    after = _WORD.findall(_SEPARATOR.split(tail)[0])
    if all(map(_is_count, after)) or tail[0].isdecimal() or head[-1:].isdecimal():
        return word
    if initials[word] not in ("and", "either"):
        return word if before and before[-1].isdecimal() else initials[word]
    if not head.strip() or (before and _is_count(before[0]) and _is_count(before[-1])):
        return word
    if not all(len(each) == 1 and each.isalpha() for each in (*before[-1:], after[0])):
        return initials[word]
    if initials[word] == "and":  # among other initials
        raise AmbiguousMove("Is “{word}” a card here? Put commas between the cards.", word=word)
    return word


def _english(text: str, vocabulary: Vocabulary, kept: Vocabulary) -> str:
    """With English for each word that has a meaning, except those to be `kept`."""
    text = normalised(text).replace("🐫", EMOJI[Card.CAMEL])
    for card, codes in _EMOJI_CODES.items():
        text = re.sub(f":(?:{codes}):", EMOJI[card][0], text)
    text = re.sub(rf"(?<={LETTER})'s\b", "s", text)
    for meanings in (vocabulary, _SYNONYMS):
        text = reworded(text, {word: meanings[word] for word in meanings.keys() - kept.keys()})
    text = _PRICE.sub("", text)
    text = re.sub(r"(?:([0-9]+)\s*)?\bpair\b", lambda n: f" {2 * int(n[1] or 1)} ", text)
    text = re.sub(r"(?<=[^\s,;+&/])\s*\(\s*([0-9]+)\s*\)", r" x\1 ", text)  # `gold (2)`
    text = re.sub(r"^\*([^*]+)\*$", r"\1", text)  # italics
    text = _STOP.sub("\n", _PUNCTUATION.sub(" ", text))
    text = re.sub(r"((?:^|[,\n])\s*[0-9]+)\s*\n", r"\1 ", text)  # `2. gold`
    return text.replace("\n", ",").replace("*", " x ").strip(" ,")


def _words(part: str, vocabulary: Vocabulary) -> list[str]:
    """One part of a list as counts and names, each count before its name."""
    part = re.sub(r"x(?=\s*[0-9])", " x", _spelled(part, vocabulary))  # `goldx2`
    part = re.sub(r"^\s*x(?=\s*[0-9])", "", part)  # `x2 gold`
    part = re.sub(rf"\b(?!x)({LETTER}+)([0-9]+)\b", r"\1 x\2", part)  # `gold2 spice`
    # `gold x2` counts the card before it; `2x gold` and `2 x gold` count the one after.
    part = re.sub(r"(?<!\w)([0-9]+\s*)x(?!\s*[0-9])", r"\1 ", part)
    part = re.sub(rf"({LETTER}+)\s+x\s*([0-9]+)", r" \2 \1 ", part)
    words = _WORD.findall(part)
    if words and _is_count(words[-1]) and not _is_count(words[0]):  # `gold 2 spice 1`
        words.reverse()
    return words


def _spelled(part: str, vocabulary: Vocabulary) -> str:
    """Emoji as names. We show the two together, so an emoji beside its own name adds no card."""
    for card, emoji in EMOJI.items():
        if emoji[0] in part:
            words = (word.strip("x") for word in _WORD.findall(part))
            named = sum(cards_starting(word, vocabulary) == (card,) for word in words)
            if named and re.search("[0-9]", part):  # `2 gold 🥇🥇`
                named = part.count(emoji[0])
            part = part.replace(emoji[0], " ", named).replace(emoji[0], f" {card} ")
    return part


def _is_count(word: str) -> bool:
    return word == "all" or word.isdecimal()


def _counted(words: list[str]) -> list[tuple[str, int | Literal["all"] | None]]:
    lots = []
    count: int | Literal["all"] | None = None
    for word in words:
        if not _is_count(word):
            lots.append((word, count))
            count = None
        elif count is None and word == "all":
            count = "all"
        elif count in (None, "all") and word != "all" and 1 <= int(word) <= MOST_CARDS:
            count = int(word)  # `all 3 camels` says three
        else:
            raise UnreadableMove(
                "Give each card one count, from 1 to {most}. Write cards like `2 gold, spice`.",
                most=MOST_CARDS,
            )
    if count is not None:
        raise UnreadableMove("There is a count with no card. Write cards like `2 gold, spice`.")
    return lots


def _card(word: str, text: str, vocabulary: Vocabulary) -> Card:
    fitting, every = cards_starting(word, vocabulary), Series(tuple(Card))
    if len(fitting) == 1:
        return fitting[0]
    if not word.isalpha():
        raise UnreadableMove("That is not a card. The cards are {cards}.", cards=every)
    typed = as_typed(word, text, vocabulary)
    if fitting:
        raise AmbiguousMove(
            "Is “{word}” {cards}? Type one more letter.",
            word=typed,
            cards=Series(fitting, either=True),
        )
    names = {str(card): card for card in Card} | _names(_SYNONYMS) | _names(vocabulary)
    if near := closest(word, names):
        raise UnreadableMove(
            "No card is called “{word}”. Did you mean {card}?", word=typed, card=names[near]
        )
    raise UnreadableMove(
        "No card is called “{word}”. The cards are {cards}.", word=typed, cards=every
    )
