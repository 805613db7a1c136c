"""A move's fault as one sentence, for a hint or a review."""

from engine.jaipur.cards import CAMEL_TOKEN, Pile
from engine.jaipur.reasons import Fault, Reason
from render.jaipur import text
from render.language import phrase, tr

# None names the better move, which a review leaves for the player to find.
_SENTENCES = {
    Fault.MISSES_WIN: phrase("Another move wins the round for certain."),
    Fault.ENDS_UNSAFELY: phrase("It ends the round without a safe lead."),
    Fault.PLAYS_ON: phrase("It plays on, when ending the round would probably win it."),
    Fault.LOSES_TOP_TOKENS: phrase("It lets the rival, who holds {cards}, sell first."),
    Fault.SELLS_SHORT_OF_BONUS: phrase("It sells {cards}, one card short of the next bonus."),
    Fault.SELLS_ONE_CARD: phrase("It spends a whole turn on selling one card."),
    Fault.LEAVES_GOODS: phrase("It leaves {cards} in the market for the rival."),
    Fault.GIVES_GOODS: phrase("It puts {cards} within the rival's reach."),
    Fault.PASSES_UP_SET: phrase("It passes up {cards}, which would add to a set in the hand."),
    Fault.TAKES_ODD_CARD: phrase("It takes {cards}, which matches nothing in the hand."),
    Fault.TAKES_ONLY_ONE: phrase("It takes one card, when camels could fetch several."),
    Fault.FILLS_HAND: phrase("It fills the hand, leaving no room to take a good."),
    Fault.TURNS_UP_CARDS: phrase("Taking {cards} turns up as many new cards for the rival."),
    Fault.STAYS_SHORT_OF_CAMELS: phrase("It passes up {cards}, with fewer than two in the herd."),
    Fault.SPENDS_HERD: phrase("It leaves no camel for a later exchange."),
    Fault.CONCEDES_HERD: phrase("It passes up the larger herd, worth {rupees} at the end."),
}


def sentence(reason: Reason) -> str:
    return tr(_SENTENCES[reason.fault], cards=Pile(reason.cards), rupees=text.rupees(CAMEL_TOKEN))
