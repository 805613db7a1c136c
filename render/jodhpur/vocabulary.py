"""The race's words in the current language, as a player may type them."""

from engine.jodhpur.cards import Booster, Lane
from engine.jodhpur.moves import Drive, Pick, Step
from engine.words import Vocabulary
from render.jodhpur.names import move_label
from render.language import trc, worded
from render.vocabulary import vocabulary_of


def vocabulary() -> Vocabulary:
    """Each label that we show, and any other words in the catalogue."""
    others = {
        Lane.LEFT: trc("words to type, comma-separated", "left"),
        Lane.RIGHT: trc("words to type, comma-separated", "right"),
        Step.FORWARD: trc("words to type, comma-separated", "forward"),
        Step.OVERTAKE: trc("words to type, comma-separated", "overtake"),
        Step.CHANGE: trc("words to type, comma-separated", "change"),
        Step.REPAIR: trc("words to type, comma-separated", "repair"),
        Booster.QUEEN: trc("words to type, comma-separated", "queen"),
        Booster.KING: trc("words to type, comma-separated", "king"),
        Booster.FAN: trc("words to type, comma-separated", "fan"),
    }
    for lane in Lane:
        others[lane] += f",{move_label(Pick(lane))}"
    return vocabulary_of(
        {
            "then": trc("words to type, comma-separated", "then"),
            "lane": trc("words to type, comma-separated", "lane"),
            "stay": ",".join([move_label(Drive()), trc("words to type, comma-separated", "stay")]),
            **{thing: f"{worded(thing)},{words}" for thing, words in others.items()},
        }
    )
