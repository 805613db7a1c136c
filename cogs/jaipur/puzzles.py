"""`/jaipur puzzle`: find the one move that wins the round for certain, and in time."""

import asyncio
from collections import Counter
from dataclasses import dataclass, replace

from discord import ButtonStyle

from cogs.app.base import Cog, Press, control
from cogs.core import finding
from cogs.core.controls import Button, Control
from cogs.core.reply import Reply
from cogs.core.screen import Part, Screen, panel
from cogs.jaipur import trying
from cogs.jaipur.hand import Draft
from cogs.jaipur.presenter import board, sheet_picture
from engine.jaipur import puzzles
from engine.jaipur.cards import CAMEL_TOKEN, EMOJI, Pile
from engine.jaipur.game import JAIPUR
from engine.jaipur.moves import Exchange, Move
from engine.jaipur.puzzles import Puzzle
from engine.jaipur.round import Round
from render.jaipur import text, text_board
from render.jaipur.text import Names
from render.language import phrase, tr
from render.text import lines


class PuzzleCog(Cog):
    async def pose(self, reply: Reply) -> None:
        finding.note_doubt(self.host, reply, JAIPUR.name)
        shown = await _shown(reply, await self.host.puzzles.waiting(reply.user.id))
        await reply.update(shown.question(Draft()))

    @control("jaipur.next-puzzle")
    async def press_next(self, press: Press) -> None:
        await self.pose(press.reply)

    @control("jaipur.skip-puzzle")
    async def press_skip(self, press: Press) -> None:
        await self.host.puzzles.move_on(press.user_id, press.control.turn)
        await self.pose(press.reply)

    @control("jaipur.puzzle-answer")
    async def press_show_answer(self, press: Press) -> None:
        shown = await _shown(press.reply, press.control.turn)
        await self.host.puzzles.note_try(press.user_id, shown.number, right=False)
        await self.host.puzzles.move_on(press.user_id, shown.number)
        await press.reply.update(shown.revealed())

    @control("jaipur.puzzle")
    async def press_try(self, press: Press) -> None:
        finding.note_doubt(self.host, press.reply, JAIPUR.name)
        shown = await _shown(press.reply, press.control.turn)
        chosen = trying.chosen(press, shown.puzzle.view)
        if isinstance(chosen, Draft):
            await press.reply.update(shown.question(chosen))
            return
        right = chosen == shown.puzzle.answer
        await self.host.puzzles.note_try(press.user_id, shown.number, right=right)
        if right:
            await self.host.puzzles.move_on(press.user_id, shown.number)
        await press.reply.update(shown.solved() if right else shown.missed(chosen))

    async def profile_lines(self, guild_id: int, user_id: int) -> list[str]:
        solved, tried = await self.host.puzzles.first_tries(user_id, len(puzzles.shipped()))
        line = phrase("Puzzles solved at the first try: **{solved}** of {tried}")
        return [tr(line, solved=solved, tried=tried)] if tried else []


@dataclass(frozen=True, slots=True)
class PuzzleScreens:
    """The question, what defeats a wrong try, and the answer with its score."""

    puzzle: Puzzle
    number: int
    """The player's count of puzzles, which its controls carry as their turn."""
    text_board: bool

    def question(self, draft: Draft) -> Screen:
        total, view = len(puzzles.shipped()), self.puzzle.view
        place = tr("Puzzle {number} of {total}", number=self.number % total + 1, total=total)
        task = tr("Win for certain on your next turn.")
        if self.puzzle.at_once:
            task = tr("Win for certain with this move.")
        moves = trying.controls(view, self._try, draft, "", worded=self.text_board)
        if draft == Draft():
            moves = [self._counted(), *moves, self._ways_out()]
        return panel(lines(f"-# {place}", f"**{task}**"), *self._position(), *moves, framed=False)

    def missed(self, tried: Move) -> Screen:
        again = Button(tr("Try again"), self._try, ButtonStyle.primary)
        miss = tr("That is not sure to win by your next turn.")
        if self.puzzle.at_once:
            miss = tr("That is not sure to win at once.")
        told = lines(f"**{miss}**", *self._defeat(tried))
        return panel(*self._position(), told, [again, *self._ways_out()], framed=False)

    def solved(self) -> Screen:
        return self._answer(tr("Solved! That wins, whatever happens."), self._names())

    def revealed(self) -> Screen:
        """The computer takes the player's seat, since they did not make these moves."""
        return self._answer(tr("The answer, played in your place"), self._names(tr("The computer")))

    @property
    def _try(self) -> Control:
        return Control("jaipur.puzzle", turn=self.number)

    def _ways_out(self) -> list[Button]:
        return [
            Button(tr("Show answer"), Control("jaipur.puzzle-answer", turn=self.number)),
            Button(tr("Skip"), Control("jaipur.skip-puzzle", turn=self.number)),
        ]

    def _names(self, solver: str | None = None) -> Names:
        return (text.RIVAL, solver) if self.puzzle.seat else (solver, text.RIVAL)

    def _position(self) -> list[Part]:
        start, seat = self.puzzle.start, self.puzzle.seat
        own, public = (replace(start.view(who), seals_to_win=0) for who in (seat, None))
        return board(own, public, self._names(), [seat], as_text=self.text_board)

    def _counted(self) -> str:
        """What the win rests on, and the table does not show."""
        view, (least, most) = self.puzzle.view, self.puzzle.rival_bonuses
        bonuses = least if least == most else f"{least}–{most}"
        pictured = " ".join(f"{n}{EMOJI[card]}" for card, n in Counter(view.unseen()).items())
        unseen = Pile(view.unseen()) if self.text_board or not pictured else pictured
        worth = phrase("Rival's bonuses: {bonuses}. Camel token: {token}.")
        return lines(
            "-# " + tr(worth, bonuses=bonuses, token=CAMEL_TOKEN),
            "-# " + tr("Unseen: {cards}", cards=unseen),
        )

    def _moves(self, end: Round, names: Names) -> list[str]:
        """From the question on. An emblem leads to its player's column of the score sheet."""
        told = []
        for turn in end.history[self.puzzle.start.turn :]:
            pictured = isinstance(turn.move, Exchange) and not self.text_board
            emblem = "" if self.text_board else f"{text.EMBLEMS[turn.seat]} "
            told.append(emblem + text.deed(turn, names, emoji=pictured))
        return told

    def _defeat(self, tried: Move) -> list[str]:
        end, names = self.puzzle.refutation(tried), self._names()
        moves = self._moves(end, names)
        if len(moves) == 1 and not end.result:
            return [*moves, tr("That does not end the round.")]
        outcome = tr("Then no move of yours ends the round.")
        if result := end.result:
            short = tr("Then even your best finish falls short.")  # unnamed: it may be the answer
            how = text.ending(result) if len(moves) < 3 else short
            outcome = f"-# {how} {text.verdict(result, 1, names, 0)}"
        return ["-# " + tr("One way it can go wrong:"), *moves[:2], outcome]

    def _answer(self, heading: str, names: Names) -> Screen:
        end = self.puzzle.won.rounds[0]
        result = end.result
        assert result
        note = tr("The hidden cards and bonus values shown are one way it can go.")
        sheet: Part = sheet_picture([result], 0)
        if self.text_board:
            sheet = lines(text_board.sheet(result, names), text.verdict(result, 1, names, 0))
        return panel(
            lines(f"**{heading}**", *self._moves(end, names), f"-# {text.ending(result)} {note}"),
            sheet,
            [Button(tr("Next puzzle"), Control("jaipur.next-puzzle"), ButtonStyle.primary)],
            framed=False,
        )


async def _shown(reply: Reply, number: int) -> PuzzleScreens:
    every = puzzles.shipped()
    puzzle = await asyncio.to_thread(Puzzle.read, every[number % len(every)])
    return PuzzleScreens(puzzle, number, reply.preferences.text_board)
