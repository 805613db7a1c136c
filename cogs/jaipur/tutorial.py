"""A guided few turns on a fixed deal. The step is in each button, so nothing is stored."""

from dataclasses import dataclass

from discord import ButtonStyle

from cogs.app.base import Cog, Press, control
from cogs.core import finding
from cogs.core.controls import Button, Control, Menu
from cogs.core.reply import Reply
from cogs.core.screen import Part, Screen, panel
from cogs.jaipur import trying
from cogs.jaipur.hand import Draft, MoveControls
from cogs.jaipur.presenter import board, sheet_picture
from engine.jaipur import Round
from engine.jaipur.cards import BONUSES, DECK, Card, without
from engine.jaipur.game import JAIPUR
from engine.jaipur.moves import Exchange, Move, Sell, read_move
from engine.jaipur.scoring import Ending
from engine.jaipur.views import MatchView
from render.jaipur import text, text_board
from render.jaipur.text import RIVAL, Names
from render.language import phrase, tr
from render.text import lines

_NO_DRAFT = Draft()
_NAMES: Names = (None, RIVAL)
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
    move: Move
    answer: Move
    """The rival's."""


LESSONS = (
    Lesson(
        phrase("Take a good"),
        phrase(
            "Five cards lie in the **market**, and below them is your **hand**. A turn is **one "
            "action**: take, exchange or sell. Sets sell best, and you hold two spice: take a "
            "third."
        ),
        read_move("take spice"),
        read_move("take gold"),
    ),
    Lesson(
        phrase("Take the camels"),
        phrase(
            "Camels come all at once and join your **herd**, so they never crowd your hand. You "
            "cannot sell them, but you can trade them. Take them as this turn's one action."
        ),
        read_move("camels"),
        read_move("sell 2 leather"),
    ),
    Lesson(
        phrase("Exchange"),
        phrase(
            "Two diamonds, the dearest good! An exchange takes several goods for as many of your "
            "own cards. Open **Exchange** and take both diamonds."
        ),
        read_move("exchange diamond,diamond for camel,leather"),
        read_move("take gold"),
    ),
    Lesson(
        phrase("A full hand"),
        phrase(
            "You hold **seven cards**, the limit, so you cannot take another good. Each card that "
            "you sell earns the top coin of its stack, and three or more add a secret bonus. "
            "Open **Sell** and sell all three spice."
        ),
        read_move("sell 3 spice"),
        read_move("sell 3 gold"),
    ),
    Lesson(
        phrase("Sell early"),
        phrase(
            "Those were the best gold coins: early sales pay most. Diamond, gold and "
            "silver sell only **two or more** at a time. Sell your three diamonds."
        ),
        read_move("sell 3 diamond"),
        read_move("sell 1 cloth"),
    ),
)


class TutorialCog(Cog):
    async def begin(self, reply: Reply) -> None:
        finding.note_doubt(self.host, reply, JAIPUR.name)
        await reply.send(step(0, as_text=reply.preferences.text_board))

    @control("jaipur.tutorial")
    async def press_tutorial(self, press: Press) -> None:
        await self.begin(press.reply)

    @control("jaipur.try")
    async def press_hand(self, press: Press) -> None:
        """Any of a real hand's controls, with the lesson as its turn."""
        finding.note_doubt(self.host, press.reply, JAIPUR.name)
        index, (draft, made) = press.control.turn, trying.drafted(press)
        if made and index < len(LESSONS) and draft.move == LESSONS[index].move:
            index, draft = index + 1, _NO_DRAFT
        await press.reply.update(step(index, draft, as_text=press.reply.preferences.text_board))


def step(index: int, draft: Draft = _NO_DRAFT, *, as_text: bool = False) -> Screen:
    """`draft` is what the player has just chosen, which need not be what the lesson asks."""
    round_ = Round.deal(_TOP_OF_DECK + without(DECK, _TOP_OF_DECK), BONUSES)
    for done in LESSONS[:index]:
        round_ = round_.play(done.move).play(done.answer)
    if index >= len(LESSONS):
        return _scoring(round_, as_text=as_text)
    move = LESSONS[index].move
    mine, public = (MatchView(round_.view(seat), (), (0, 0), None) for seat in (0, None))
    # A menu offers all that it would in a match; of the buttons, only the lesson's works.
    menu = isinstance(move, Exchange | Sell)
    enabled = [it for it in round_.legal_moves() if type(it) is type(move)] if menu else [move]
    says, draft = _guidance(LESSONS[index], draft, as_text=as_text)
    if index and draft == _NO_DRAFT:
        says = lines(text.move_made(round_.view(0).history[-1], _NAMES, emoji=not as_text), says)
    elif not (index or as_text):
        says = lines(tr("You are the ☀️ trader."), says)
    control = trying.within(Control("jaipur.try", turn=index))
    controls = MoveControls(mine.round, control, enabled, as_text).parts(draft)
    return panel(
        _heading(index, tr(LESSONS[index].title)),
        *board(mine, public, _NAMES, [0], 2, as_text=as_text),
        says,
        *filter(_needed, controls),
        framed=False,
    )


def _guidance(lesson: Lesson, draft: Draft, *, as_text: bool) -> tuple[str, Draft]:
    """What to say, and the step of the lesson's own move to go on from."""
    move, emoji = lesson.move, not as_text
    if draft == _NO_DRAFT:
        return tr(lesson.says), draft
    if not isinstance(move, Exchange):
        wanted, draft = text.order(move, emoji=emoji), _NO_DRAFT
    elif draft.take != move.take:
        wanted, draft = tr("take {card}", card=text.cards(move.take, emoji=emoji)), _NO_DRAFT
    elif draft.give:
        wanted = tr("give {cards}", cards=text.cards(move.give, emoji=emoji))
        draft = Draft(move.take)
    else:
        return tr("Pay with what you can spare: a leather and a camel."), draft
    return f"**{tr('That move is allowed, but for this lesson: {move}.', move=wanted)}**", draft


def _needed(part: Part) -> bool:
    """A lesson shows no row in which nothing works."""
    if not isinstance(part, list):
        return True
    return any(each.options if isinstance(each, Menu) else each.enabled for each in part)


def _scoring(round_: Round, *, as_text: bool) -> Screen:
    result = round_.score(Ending.DECK)
    return panel(
        _heading(len(LESSONS), tr("Scoring")),
        text_board.sheet(result, _NAMES) if as_text else sheet_picture([result]),
        tr(
            "A round ends when three stacks are empty or the deck runs out. If yours ended now, "
            "this would be the score: goods, bonuses, and 5 rupees for the larger herd. The richer "
            "trader wins a seal, and **two seals win the match**. That is the whole game!"
        ),
        [
            Button(tr("Play a practice match"), Control("jaipur.practice"), ButtonStyle.success),
            Button(tr("Start again"), Control("jaipur.try")),
        ],
    )


def _heading(index: int, title: str) -> str:
    progress = tr("Tutorial · {step} of {steps}", step=index + 1, steps=len(LESSONS) + 1)
    return f"-# {progress} · **{title}**"
