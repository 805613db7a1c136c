"""Reading cards and moves as people type them."""

import re
import unicodedata

from engine.errors import AmbiguousMove, UnreadableMove
from engine.game import brief
from engine.jaipur.cards import COPIES, EMOJI, Card, Cards, tidy
from engine.jaipur.moves import Exchange, Move, Sell, Take, TakeCamels

_MOST_CARDS = max(COPIES.values())
_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_NUMBER = re.compile(rf"\b({'|'.join(_NUMBERS)})\b")
_PLURALS = {card: f"{card}s" for card in Card} | {Card.CLOTH: "cloths clothes"}
_NAMES = [(name, card) for card in Card for name in _PLURALS[card].split()]
_SYMBOLS = str.maketrans(
    {"🐫": EMOJI[Card.CAMEL], "\N{VARIATION SELECTOR-16}": "", "×": "x", "*": "x"}
)
_ASIDE = re.compile(
    r"\([^()]*rupee[^()]*\)"
)  # Discord sends a suggestion's label once it is edited
_SEPARATOR = re.compile(r"[,;+&/]|\band\b")
_WORD = re.compile(r"[0-9]+|[a-wyz]+|\S")  # no card has an x, so `goldx2` splits at it
_EXAMPLE = "Write cards like `2 gold, spice`."


def parse_move(text: str) -> Move:
    """Read notation, as loosely as `parse_cards` reads cards."""
    verb, _, rest = " ".join(_plain(text).split()).partition(" ")
    if verb in ("camel", "camels") and not rest:
        return TakeCamels()
    if verb == "take":
        card = parse_card(rest)
        return TakeCamels() if card is Card.CAMEL else Take(card)
    if verb == "sell":
        return Sell(*parse_lot(rest))
    if verb == "exchange" and " for " in rest:
        take, _, give = rest.partition(" for ")
        return Exchange(parse_cards(take), parse_cards(give))
    raise UnreadableMove(
        "That is not a move. Write `take gold`, `camels`, `sell 3 spice` "
        "or `exchange gold,gold for camel,leather`."
    )


def parse_card(text: str) -> Card:
    card, count = parse_lot(text)
    if count > 1 and card is not Card.CAMEL:
        raise UnreadableMove("A take is one card. To take two or more, make an exchange.")
    return card


def parse_lot(text: str) -> tuple[Card, int]:
    """One kind of card, and how many were named."""
    cards = parse_cards(text)
    if len(set(cards)) > 1:
        raise UnreadableMove("That is more than one kind of card. Name just one, like `spice`.")
    return cards[0], len(cards)


def parse_cards(text: str) -> Cards:
    """Read a list such as `2 Gold + spices`, `gold x2, sp` or `2g 🌶️`."""
    cards = [card for part in _SEPARATOR.split(_plain(text)) for card in _read_part(part)]
    if len(cards) > _MOST_CARDS:
        raise UnreadableMove(f"That is more cards than any move uses. {_EXAMPLE}")
    if not cards:
        raise UnreadableMove(f"No card is named. {_EXAMPLE}")
    return tidy(cards)


def states_count(text: str) -> bool:
    """Whether a lot says how many, as `1 spice` and `gold gold` do and `spice` does not."""
    words = re.findall(r"[0-9]|[a-z]+", _plain(text))
    numbered = any(word.isdigit() or word in _NUMBERS for word in words)
    return numbered or parse_lot(text)[1] > 1


def cards_starting(prefix: str) -> Cards:
    return tuple(dict.fromkeys(card for name, card in _NAMES if name.startswith(prefix)))


def _plain(text: str) -> str:
    text = _ASIDE.sub("", unicodedata.normalize("NFKC", brief(text)).casefold().translate(_SYMBOLS))
    return text.strip(" .")


def _spelled(part: str) -> str:
    """Emoji as names. We show the two together, so an emoji beside its own name adds no card."""
    for card, emoji in EMOJI.items():
        if emoji[0] in part:
            named = sum(cards_starting(word) == (card,) for word in _WORD.findall(part))
            part = part.replace(emoji[0], " ", named).replace(emoji[0], f" {card} ")
    return part


def _read_part(part: str) -> list[Card]:
    part = re.sub(r"\b([a-wyz]+)([0-9]+)\b", r"\1 x\2", _spelled(part))  # `gold2 spice`
    part = _NUMBER.sub(lambda word: str(_NUMBERS[word[0]]), part)
    # `gold x2` counts the card before it; `2x gold` and `2 x gold` count the one after.
    part = re.sub(r"(?<![a-z0-9])([0-9]+\s*)x(?!\s*[0-9])", r"\1 ", part)
    part = re.sub(r"([a-wyz]+)\s*x\s*([0-9]+)", r" \2 \1 ", part)
    words = _WORD.findall(part)
    if words and words[-1].isdigit() and not words[0].isdigit():  # `gold 2 spice 1`
        words.reverse()
    cards: list[Card] = []
    count: int | None = None
    for word in words:
        if not (word.isascii() and word.isdigit()):
            cards += [_card(word)] * (count or 1)
            count = None
        elif count is None and 1 <= int(word) <= _MOST_CARDS:
            count = int(word)
        else:
            raise UnreadableMove(f"Give each card one count, from 1 to {_MOST_CARDS}. {_EXAMPLE}")
    if count is not None:
        raise UnreadableMove(f"There is a {count} with no card to count. {_EXAMPLE}")
    return cards


def _card(word: str) -> Card:
    match cards_starting(word):
        case (card,):
            return card
        case ():
            # Only plain letters are quoted, so the message holds none of the typist's markup.
            quoted = f"“{word[:20]}”" if word.isalpha() else "that"
            raise UnreadableMove(f"No card is called {quoted}. The cards are {', '.join(Card)}.")
        case several:
            raise AmbiguousMove(f"Is “{word}” {' or '.join(several)}? Type one more letter.")
