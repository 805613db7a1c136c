"""`/jaipur puzzle`: find the one move that wins the round for certain, and in time."""

import asyncio

from cogs.app.base import Cog, Press, control
from cogs.core.reply import Reply
from cogs.jaipur import trying
from cogs.jaipur.hand import Draft
from cogs.jaipur.puzzle_screens import PuzzleScreens
from engine.jaipur import puzzles
from engine.jaipur.puzzles import Puzzle
from render.language import phrase, tr


class PuzzleCog(Cog):
    async def pose(self, reply: Reply) -> None:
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


async def _shown(reply: Reply, number: int) -> PuzzleScreens:
    every = puzzles.shipped()
    puzzle = await asyncio.to_thread(Puzzle.read, every[number % len(every)])
    return PuzzleScreens(puzzle, number, reply.preferences.text_board)
