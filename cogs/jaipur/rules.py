"""How to play, in pages that fit a phone."""

from cogs.core.controls import Button, Control
from cogs.core.paging import page_note, pager
from cogs.core.screen import Screen, panel
from engine.jaipur.cards import COPIES
from render.jaipur import text
from render.language import tr
from render.text import lines, listed


def page(number: int) -> Screen:
    pages = _pages()
    number = min(number, len(pages) - 1)
    return panel(
        *pages[number],
        f"-# {page_note(number, len(pages))}",
        pager(number, len(pages), lambda to: Control("jaipur.rules", str(to))),
        [] if number else [Button(tr("Learn by playing"), Control("jaipur.tutorial"), emoji="🎓")],
    )


def _pages() -> list[tuple[str, ...]]:
    deck = listed([text.lot(card, count) for card, count in COPIES.items()])
    aim, turn, sales, cards, ending, rulings = (
        lines(
            "## " + tr("How to play Jaipur"),
            tr(
                "You and a rival are traders. Gather goods from the market, sell them for rupees, "
                "and end the round the richer to win a 🏵️ seal. **Two seals win the match.**"
            ),
        ),
        _section(
            tr("On your turn, do one thing"),
            tr(
                "- **Take** one good from the market. Your hand holds at most seven.\n"
                "- **Take the 🐪 camels**, all of them. They join your herd, not your hand.\n"
                "- **Exchange** two to five market goods for as many of your goods and camels. "
                "No kind of good may go both ways.\n"
                "- **Sell** any number of one good. 💎 Diamond, 🥇 gold and 🥈 silver sell two or "
                "more at a time; 🧵 cloth, 🌶️ spice and 👜 leather can go singly."
            ),
        ),
        _section(
            tr("What a sale pays"),
            tr(
                "One token a card, from the top of that good's stack. The best tokens are on top, "
                "so early sales pay more. But big sales draw a secret bonus: 1–3 rupees for three "
                "cards, 4–6 for four, 8–10 for five or more."
            ),
        ),
        _section(
            tr("The cards"),
            tr(
                "There are {total}: {cards}. Three of the camels start in the market.",
                total=sum(COPIES.values()),
                cards=deck,
            ),
        ),
        _section(
            tr("The end of a round"),
            tr(
                "It stops when three goods have no tokens left, or the deck cannot refill the "
                "market. The larger herd earns 5 rupees, and the richer trader takes the seal. A "
                "tie goes to more bonus tokens, then to more goods tokens. The loser starts the "
                "next round."
            ),
        ),
        lines(
            "-# "
            + tr(
                "Our rulings: a round that stays tied gives no seal. A round is scored after 500 "
                "turns. Resigning or running out of time loses the match and gives your rival the "
                "seal in play, except within the first ten turns, when the match does not count."
            ),
            "-# " + tr("Jaipur is by Sébastien Pauchon. This bot is unofficial."),
        ),
    )
    return [(aim, cards), (turn,), (sales,), (ending, rulings)]


def _section(title: str, body: str) -> str:
    return f"### {title}\n{body}"
