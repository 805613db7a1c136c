"""Checks of a hint, written from the words of its English sentences.

Each reads the hint's text, makes the move that a sentence stands under on the real table, and
looks. Nothing here knows how the sentences are chosen.
"""

import re
from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from engine.jaipur import Exchange, Round, Sell, coach
from engine.jaipur.cards import BONUSES, Card
from render.jaipur import text
from render.jaipur.findings import advice
from tests.engine.jaipur.players import level, own_view, positions

CARDS = r"(\d+) (diamond|gold|silver|cloth|spice|leather|camel)s?"
CHECKS = {}


@dataclass
class Listed:
    """One of a hint's moves, and the table as that move would leave it."""

    before: Round
    move: object
    percent: float
    sentence: str | None

    def __post_init__(self):
        seat = self.before.to_move
        self.after = self.before.play(self.move)
        self.turn = self.after.history[-1]
        self.mine_before, self.mine = self.before.traders[seat], self.after.traders[seat]
        self.rival = own_view(self.before).traders[1 - seat]
        self.left = Counter(self.after.market) - Counter(self.turn.drawn)
        self.gained = Counter(self.mine.hand) - Counter(self.mine_before.hand)


def says(pattern):
    return lambda check: CHECKS.setdefault(pattern.replace("{cards}", CARDS), check)


@says(r"It wins the round for certain\.")
def _(it, first):
    seat = it.before.to_move
    return it.percent == 100 and (not it.after.result or it.after.result.winner == seat)


@says(r"It pays (\d+) rupees?(?: \+ a bonus of (\d+)–(\d+))?\.")
def _(it, first, rupees, least, most):
    bonus = BONUSES.get(it.turn.bonus, [None])
    paid = (it.turn.rupees, bonus[0], bonus[-1])
    return isinstance(it.move, Sell) and paid == (rupees, least, most)


@says(r"It ends the round without a safe lead\.")
def _(it, first):
    return it.after.result and it.percent < 100


@says(r"It plays on, when ending the round would probably win it\.")
def _(it, first):
    return not it.after.result and first.after.result and first.percent >= 50


@says(r"It lets the rival, who holds {cards}, sell first\.")
def _(it, first, count, good):
    rival = 1 - it.before.to_move
    in_sight = own_view(it.before).known_goods(rival).count(good) == count
    sold = it.after.play(Sell(good, count))
    unsold = it.after.stacks[good] == it.before.stacks[good]
    return in_sight and unsold and sold.history[-1].rupees and good in it.mine_before.hand


@says(r"It sells {cards}, one card short of the next bonus\.")
def _(it, first, count, good):
    return it.move == Sell(good, count) and it.before.bonus_stacks.get(count + 1)


@says(r"It spends a whole turn on selling one card\.")
def _(it, first):
    return isinstance(it.move, Sell) and it.move.count == 1


@says(r"It leaves {cards} in the market for the rival\.")
def _(it, first, count, good):
    there = it.before.market.count(good) >= count == it.left[good]
    return there and it.rival.hand_size < 7 and it.before.stacks[good]


@says(r"It puts {cards} within the rival's reach\.")
def _(it, first, count, good):
    return isinstance(it.move, Exchange) and it.move.give.count(good) == count


@says(r"It passes up {cards}, which would add to a set in the hand\.")
def _(it, first, count, good):
    return it.before.market.count(good) >= count == it.left[good] and good in it.mine_before.hand


@says(r"It takes {cards}, which matches nothing in the hand\.")
def _(it, first, count, good):
    return it.gained[good] == count and good not in it.mine_before.hand


@says(r"It takes one card, when camels could fetch several\.")
def _(it, first):
    exchanges = (move for move in it.before.legal_moves() if isinstance(move, Exchange))
    return it.gained.total() == 1 and any(move.give.count("camel") > 1 for move in exchanges)


@says(r"It fills the hand, leaving no room to take a good\.")
def _(it, first):
    return len(it.mine_before.hand) < len(it.mine.hand) == 7


@says(r"Taking {cards} turns up as many new cards for the rival\.")
def _(it, first, count, card):
    return card == "camel" and it.turn.camels == len(it.turn.drawn) == count


@says(r"It passes up {cards}, with fewer than two in the herd\.")
def _(it, first, count, card):
    there = card == "camel" and it.before.market.count(card) == count
    return there and not it.turn.camels and it.mine_before.herd < 2


@says(r"It leaves no camel for a later exchange\.")
def _(it, first):
    return it.mine_before.herd > it.mine.herd == 0


@says(r"It passes up the larger herd, worth 5 rupees at the end\.")
def _(it, first):
    return it.rival.herd is not None and it.mine.herd <= it.rival.herd < first.mine.herd


def holds(sentence, it, first):
    """Whether a sentence is true of a move. One that has no check is not."""
    for pattern, check in CHECKS.items():
        if found := re.fullmatch(pattern, sentence):
            said = [w and (int(w) if w.isdigit() else Card(w)) for w in found.groups()]
            return bool(check(it, first, *said))
    return False


def read(round_, hint):
    """The moves that a hint lists, each with the small print under it."""
    named = {text.order(move, emoji=False): move for move in round_.legal_moves()}
    rows = re.findall(r"^\d\. \*\*([<>]?)(\d+)%\*\* (.*)(?:\n-# (.*))?", hint, re.MULTILINE)
    edge = {"<": -0.5, "": 0, ">": 0.5}
    return [
        Listed(round_, named[order.lower()], int(percent) + edge[sign], sentence or None)
        for sign, percent, order, sentence in rows
    ]


def untrue(listed):
    """The sentences that are false of their move, or that do not set it apart from the first."""
    first, *others = listed
    return [
        f"{it.move}: {it.sentence}"
        for it in listed
        if it.sentence
        and not (
            holds(it.sentence, it, first)
            and not any(holds(it.sentence, o, first) for o in (others if it is first else [first]))
        )
    ]


def hinted(number, budget):
    """A hint for every position of a round between two of the computer's levels, as it is read."""
    rng, pair = Random(number), [("easy", "normal"), ("normal", "hard"), ("hard", "easy")]
    start = replace(Round.shuffled(rng), open_herds=number % 2 == 1)
    *before, _ = positions(start, [level(name, 0) for name in pair[number % 3]], rng)
    for round_ in before:
        best = coach.advise(own_view(round_), None, budget)[:3]
        yield read(round_, advice(own_view(round_), best, emoji=False))


def is_clear(listed):
    """Whether the first move is shown as 5 points or more ahead of the second."""
    return len(listed) > 1 and listed[0].percent - listed[1].percent >= 5


def is_explained(listed):
    """What a sale pays does not count, and nor does the third move's fault."""
    return bool(listed[1].sentence) or listed[0].percent == 100
