"""Jaipur's words in the current language, as a player may type them."""

from engine.jaipur.cards import Card
from engine.words import Vocabulary
from render.jaipur.text import card_name
from render.language import tr, trc
from render.vocabulary import vocabulary_of


def vocabulary() -> Vocabulary:
    """A card answers to each name that we show for it, which come first, and to any others."""
    others = {
        Card.DIAMOND: trc("words to type, comma-separated", "diamond"),
        Card.GOLD: trc("words to type, comma-separated", "gold"),
        Card.SILVER: trc("words to type, comma-separated", "silver"),
        Card.CLOTH: trc("words to type, comma-separated", "cloth"),
        Card.SPICE: trc("words to type, comma-separated", "spice"),
        Card.LEATHER: trc("words to type, comma-separated", "leather"),
        Card.CAMEL: trc("words to type, comma-separated", "camel"),
    }
    # One, two and five between them reach the plural forms of nearly every language.
    shown = {card: [card_name(card, count) for count in (1, 2, 5)] for card in Card}
    return vocabulary_of(
        {
            "all": trc("words to type, comma-separated", "all"),
            "either": trc("words to type, comma-separated", "or"),
            "pair": trc("words to type, comma-separated", "pair, pairs"),
            "take": trc("words to type, comma-separated", "take"),
            "give": trc("words to type, comma-separated", "give"),
            "sell": trc("words to type, comma-separated", "sell"),
            "ends the round": tr("ends the round"),
            "rupees": trc("words to type, comma-separated", "rupee, rupees"),
            **{card: ",".join([*shown[card], others[card]]) for card in Card},
        }
    )
