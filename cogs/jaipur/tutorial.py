"""A guided few turns on a fixed deal. The step is in each button, so nothing is stored."""

from dataclasses import dataclass

from discord import ButtonStyle

from cogs.core.controls import Button, Control
from cogs.core.screen import Screen, panel
from cogs.jaipur.hand import market_row
from cogs.jaipur.presenter import hand_picture, sheet_picture, table_picture
from engine.jaipur import Round, parse_move
from engine.jaipur.cards import BONUSES, DECK, Card, without
from engine.jaipur.moves import Exchange, Sell
from engine.jaipur.scoring import Ending
from engine.jaipur.views import MatchView
from render.jaipur import text
from render.text import lines

_NAMES = ("☀️ You", "🌙 Your rival")
_TOP_OF_DECK = tuple(
    Card(name)
    for names in (
        "spice spice leather cloth diamond",  # your hand
        "leather leather cloth silver gold",  # your rival's
        "spice gold",  # the market
        "diamond cloth diamond gold leather silver",
    )
    for name in names.split()
)


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    says: str
    move: str
    answer: str


LESSONS = (
    Lesson(
        "Take a good",
        "You are the ☀️ trader. The five cards at the top are the **market**, and the small "
        "picture is your **hand**. Sets sell best, and you hold two spice: take a third.",
        "take spice",
        "take gold",
    ),
    Lesson(
        "Take the camels",
        "Camels come all at once and join your **herd**, so they never crowd your hand. You "
        "cannot sell them, but you can trade them.",
        "camels",
        "sell 2 leather",
    ),
    Lesson(
        "Exchange",
        "Two diamonds, the dearest good! A take gets only one. An **exchange** gets two or more "
        "for as many of your own goods and camels.",
        "exchange diamond,diamond for camel,leather",
        "take gold",
    ),
    Lesson(
        "A full hand",
        "You hold **seven cards**, the limit, so you cannot take another good. Time to **sell**: "
        "each card earns the top coin of its stack, and three or more add a secret bonus.",
        "sell 3 spice",
        "sell 3 gold",
    ),
    Lesson(
        "Sell early",
        "Your rival has taken the best gold coins: early sales pay most. Diamond, gold and silver "
        "sell only **two or more** at a time. You have three.",
        "sell 3 diamond",
        "sell 1 cloth",
    ),
)


def step(number: int) -> Screen:
    round_ = Round.deal(_TOP_OF_DECK + without(DECK, _TOP_OF_DECK), BONUSES)
    for done in LESSONS[:number]:
        round_ = round_.play(parse_move(done.move)).play(parse_move(done.answer))
    return _lesson(number, round_) if number < len(LESSONS) else _scoring(round_)


def _lesson(number: int, round_: Round) -> Screen:
    lesson = LESSONS[number]
    move = parse_move(lesson.move)
    mine, public = (MatchView(round_.view(seat), (), (0, 0), None) for seat in (0, None))
    onward = Control("jaipur.lesson", f"{number + 1} ")
    label = text.order(move).capitalize()
    if isinstance(move, Sell):
        label += f": {text.payout(mine.round, move)}"
    return panel(
        f"-# Tutorial · {number + 1} of {len(LESSONS) + 1}\n### {lesson.title}",
        table_picture(public),
        hand_picture(mine, 0),
        lines(*(f"-# {text.deed(turn, _NAMES)}" for turn in round_.history[-2:]), lesson.says),
        market_row(mine.round, [move], onward),
        [Button(label, onward, ButtonStyle.success)] if isinstance(move, Exchange | Sell) else None,
    )


def _scoring(round_: Round) -> Screen:
    return panel(
        f"-# Tutorial · {len(LESSONS) + 1} of {len(LESSONS) + 1}\n### Scoring",
        sheet_picture([round_.score(Ending.DECK)]),
        "A round ends when three stacks are empty or the deck runs out. If yours ended now, this "
        "would be the score: goods, bonuses, and 5 rupees for the larger herd. The richer trader "
        "wins a 🏵️ seal, and **two seals win the match**. That is the whole game!",
        [Button("Play a practice match", Control("jaipur.practice"), ButtonStyle.success)],
    )
