"""`/jaipur puzzle`: find the one move that wins the round for certain."""

import asyncio
from dataclasses import dataclass, replace

from discord import ButtonStyle

from cogs.app.base import Cog, Press, control
from cogs.core.controls import Button, Control
from cogs.core.reply import Reply
from cogs.core.screen import Part, Screen, panel
from cogs.jaipur import trying
from cogs.jaipur.hand import Draft
from cogs.jaipur.presenter import board
from engine.jaipur import puzzles
from engine.jaipur.cards import Pile
from engine.jaipur.moves import Move
from engine.jaipur.puzzles import Puzzle
from render.jaipur import text
from render.jaipur.text import Names
from render.language import phrase, tr
from render.text import bold, lines


class PuzzleCog(Cog):
    async def set_next(self, reply: Reply) -> None:
        shown = await _shown(reply, await self.host.puzzles.set_next(reply.user.id))
        await reply.update(shown.question(Draft()))

    @control("jaipur.next-puzzle")
    async def press_next(self, press: Press) -> None:
        await self.set_next(press.reply)

    @control("jaipur.puzzle")
    async def press_try(self, press: Press) -> None:
        shown = await _shown(press.reply, press.control.turn)
        chosen = trying.chosen(press, shown.puzzle.view)
        if isinstance(chosen, Draft):
            await press.reply.update(shown.question(chosen))
            return
        right = chosen == shown.puzzle.answer
        await self.host.puzzles.note_try(press.user_id, shown.number, right=right)
        await press.reply.update(shown.verdict(chosen))

    async def profile_lines(self, guild_id: int, user_id: int) -> list[str]:
        solved, tried = await self.host.puzzles.first_tries(user_id, len(puzzles.shipped()))
        line = phrase("Puzzles solved at the first try: **{solved}** of {tried}")
        return [tr(line, solved=solved, tried=tried)] if tried else []


@dataclass(frozen=True, slots=True)
class PuzzleScreens:
    puzzle: Puzzle
    number: int
    """The player's count of puzzles, which its controls carry as their turn."""
    text_board: bool

    def question(self, draft: Draft) -> Screen:
        task = "**" + tr("You can win this round for certain. Find the move.") + "**"
        moves = trying.controls(self.puzzle.view, self._try, draft, "", worded=self.text_board)
        return panel(*self._position(task), self._counted(), *moves)

    def verdict(self, tried: Move) -> Screen:
        following = Button(tr("Next puzzle"), Control("jaipur.next-puzzle"), ButtonStyle.primary)
        if tried == self.puzzle.answer:
            remark = "✅ " + tr("That wins, whatever the hidden cards and the reply.")
            return panel(*self._position(), lines(f"**{remark}**", self._win()), [following])
        told = lines(
            "**🤔 " + tr("That is not a certain win.") + "**",
            tr("Your try: {move}", move=text.order(tried, emoji=False)),
            tr("Try again, or tap to see the win:"),
            f"||{self._win()}||",
        )
        return panel(*self._position(), told, [Button(tr("Try again"), self._try), following])

    @property
    def _try(self) -> Control:
        return Control("jaipur.puzzle", turn=self.number)

    @property
    def _names(self) -> Names:
        emblems = ("", "") if self.text_board else text.EMBLEMS
        names: list[str | None] = [f"{each} {bold(tr('Rival'))}".strip() for each in emblems]
        names[self.puzzle.seat] = None
        return names

    def _position(self, task: str | None = None) -> list[Part]:
        start, seat, total = self.puzzle.start, self.puzzle.seat, len(puzzles.shipped())
        own, public = (replace(start.view(who), seals_to_win=0) for who in (seat, None))
        place = tr("Puzzle {number} of {total}", number=self.number % total + 1, total=total)
        cards = board(own, public, self._names, [seat], as_text=self.text_board)
        return [lines(f"-# {place}", task), *cards]

    def _counted(self) -> str:
        """What the proof rests on, and the table does not show."""
        view, rival = self.puzzle.view, 1 - self.puzzle.seat
        facts = [text.known_goods(view, rival, self._names[rival], emoji=False)]
        if view.traders[rival].bonus_sizes:
            least, most = self.puzzle.rival_rupees
            facts.append(tr("With bonuses: {least}–{most} rupees.", least=least, most=most))
        facts.append(tr("Not yet seen: {cards}.", cards=Pile(view.unseen())))
        return "-# " + " ".join(facts)

    def _win(self) -> str:
        """As it goes with the cards that are really hidden, a line for each move."""
        end, names = self.puzzle.won.view(self.puzzle.seat).round, self._names
        turns = end.history[self.puzzle.start.turn :]
        deeds = (text.deed(turn, names, emoji=False).replace("\n-#", "") for turn in turns)
        assert end.result
        return lines(*deeds, text.verdict(end.result, 1, names, to_win=0))


async def _shown(reply: Reply, number: int) -> PuzzleScreens:
    every = puzzles.shipped()
    puzzle = await asyncio.to_thread(Puzzle.read, every[number % len(every)])
    return PuzzleScreens(puzzle, number, reply.preferences.text_board)
