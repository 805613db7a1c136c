"""A reason as one sentence: the fault of a move that was played, or the merit of a hint's."""

from engine.jaipur.cards import CAMEL_TOKEN, Pile
from engine.jaipur.reasons import Fault, Reason
from render.jaipur import text
from render.language import phrase, tr

# A mistake's sentence never names the better move, which is left for the player to find.
_SENTENCES = {
    Fault.MISSES_WIN: (
        phrase("Another move would have won the round for certain."),
        phrase("It wins the round for certain."),
    ),
    Fault.ENDS_UNSAFELY: (
        phrase("It ended the round without a safe lead."),
        phrase("It keeps the round going, as you have no safe lead."),
    ),
    Fault.PLAYS_ON: (
        phrase("It played on, when ending the round would probably have won it."),
        phrase("It ends the round while you are likely to win it."),
    ),
    Fault.LOSES_TOP_TOKENS: (
        phrase("The rival was known to hold {cards}, and could take the top tokens first."),
        phrase("It takes the top tokens before the rival, who is known to hold {cards}."),
    ),
    Fault.SELLS_SHORT_OF_BONUS: (
        phrase("It sold {cards}, one card short of the next bonus."),
        phrase("It aims for the next bonus, which {cards} would miss by one card."),
    ),
    Fault.SELLS_ONE_CARD: (
        phrase("It spent a whole turn on selling one card."),
        phrase("It saves {cards} for a larger sale."),
    ),
    Fault.LEAVES_GOODS: (
        phrase("It left {cards} for a rival with room in hand."),
        phrase("It keeps {cards} from a rival with room in hand."),
    ),
    Fault.TAKES_ONLY_ONE: (
        phrase("It took one card, when camels could have fetched several."),
        phrase("It turns camels into several goods at once."),
    ),
    Fault.FILLS_HAND: (
        phrase("It filled the hand, leaving no room to take a good."),
        phrase("It leaves room in your hand."),
    ),
    Fault.TURNS_UP_CARDS: (
        phrase("Taking {cards} turned up as many new cards for the rival."),
        phrase("It avoids taking {cards}, which would turn up as many new cards for the rival."),
    ),
    Fault.STAYS_SHORT_OF_CAMELS: (
        phrase("It passed up {cards}, with hardly any in the herd to exchange."),
        phrase("It takes {cards}, when you have hardly any to exchange."),
    ),
    Fault.CONCEDES_HERD: (
        phrase("It passed up the larger herd, which is worth {rupees} at the end."),
        phrase("It leaves you the larger herd, which is worth {rupees} at the end."),
    ),
}


def blame(reason: Reason) -> str:
    return _filled(_SENTENCES[reason.fault][0], reason)


def praise(reason: Reason) -> str:
    return _filled(_SENTENCES[reason.fault][1], reason)


def _filled(sentence: str, reason: Reason) -> str:
    return tr(sentence, cards=Pile(reason.cards), rupees=text.rupees(CAMEL_TOKEN))
