"""How to play, in pages that fit a phone."""

from collections.abc import Sequence

from cogs.core.controls import Button, Control
from cogs.core.screen import Part
from engine.jaipur.cards import COPIES
from render.jaipur import text
from render.language import phrase, tr
from render.text import listed

_PAGES = (
    phrase(
        "## How to play Jaipur\n"
        "You and a rival are traders. Gather goods from the market, sell them for rupees, and end "
        "the round the richer to win a seal. **Two seals win the match.**\n"
        "### The cards\n"
        "There are 55: {cards}. Three of the camels start in the market."
    ),
    phrase(
        "### On your turn, do one thing\n"
        "- **Take** one good from the market. Your hand holds at most seven.\n"
        "- **Take the 🐪 camels**, all of them. They join your herd, not your hand.\n"
        "- **Exchange** two to five market goods for as many of your goods and camels. No kind of "
        "good may go both ways.\n"
        "- **Sell** any number of one good. 💎 Diamond, 🥇 gold and 🥈 silver sell two or more at "
        "a time; 🧵 cloth, 🌶️ spice and 👜 leather can go singly."
    ),
    phrase(
        "### What a sale pays\n"
        "One token a card, from the top of that good's stack. The best tokens are on top, so early "
        "sales pay more. But big sales draw a secret bonus: 1–3 rupees for three cards, 4–6 for "
        "four, 8–10 for five or more."
    ),
    phrase(
        "### The end of a round\n"
        "It stops when three goods have no tokens left, or the deck cannot refill the market. The "
        "larger herd earns 5 rupees, and the richer trader takes the seal. A tie goes to more "
        "bonus tokens, then to more goods tokens. The loser starts the next round.\n"
        "-# Our rulings: a round that stays tied gives no seal. A round is scored after 500 turns. "
        "Resigning or running out of time loses the match and gives your rival the seal in play, "
        "except within the first ten turns, when the match does not count.\n"
        "-# Jaipur is by Sébastien Pauchon. This bot is unofficial."
    ),
)


def pages() -> list[Sequence[Part]]:
    deck = listed([text.lot(card, count) for card, count in COPIES.items()])
    first, *rest = ([tr(page, cards=deck)] for page in _PAGES)
    learn = Button(tr("Learn by playing"), Control("jaipur.tutorial"), emoji="🎓")
    return [[*first, [learn]], *rest]
