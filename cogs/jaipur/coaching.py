"""Hints in practice, and reviews of finished matches."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from cachetools import LRUCache

from cogs.core import finding
from cogs.core.base import Cog, Press, Services, control
from cogs.core.faults import DISCORD_FAULTS
from cogs.core.reply import Reply
from cogs.core.screen import Picture, Screen, panel
from cogs.jaipur.presenter import names
from engine.jaipur import coach
from engine.jaipur.coach import Judgement
from engine.jaipur.match import JAIPUR
from host import Match, Refusal, Source
from render.jaipur import pictures, text
from render.text import lines

MOVES_SHOWN = 3
REVIEW_STEPS = 4  # each shows progress, and an interaction's token allows few edits
STEP_SECONDS = 0.7
SLIGHT = 0.01


class CoachingCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._thinker = services.host.thinker
        self._reviews: LRUCache[int, list[Judgement]] = LRUCache(32)
        self._reviewing: set[int] = set()

    @control("jaipur.hint")
    async def press_hint(self, press: Press) -> None:
        await self.hint(press.reply, press.match_of(JAIPUR))

    @control("jaipur.review")
    async def press_review(self, press: Press) -> None:
        await self.review(
            press.reply, finding.require_finished(press.reply, press.match_of(JAIPUR))
        )

    async def hint(self, reply: Reply, match: Match) -> None:
        seat = match.seat_for(reply.user.id)
        if match.source is not Source.PRACTICE:
            raise Refusal(
                "There are no hints in a match between people. Try `/jaipur practice`, "
                "or `/jaipur review` once this one is over."
            )
        if seat not in match.awaited:
            raise Refusal("It is not your turn, so there is nothing to hint at.")
        await reply.acknowledge()
        thought = partial(coach.advise, match.view(seat).round, None)
        best = (await self._thinker.think(thought, match.game.think_seconds))[:MOVES_SHOWN]
        ranked = (f"{n}. **{p:.0%}** {text.order(move)}" for n, (move, p) in enumerate(best, 1))
        note = "-# Your chance of winning this round, judged only on what you can see."
        await reply.send(panel(lines(f"### 💡 Hint for {match.name}", *ranked, note)))

    async def review(self, reply: Reply, match: Match) -> None:
        if not match.turn:
            raise Refusal("No move was made in that match, so there is nothing to review.")
        if judged := self._reviews.get(match.id):
            await reply.send(_review(match, judged))
            return
        if reply.user.id in self._reviewing:
            raise Refusal("Your last review is still being worked out. It will be a moment.")
        self._reviewing.add(reply.user.id)
        try:
            await self._work_out(reply, match)
        finally:
            self._reviewing.discard(reply.user.id)

    async def _work_out(self, reply: Reply, match: Match) -> None:
        decisions = list(coach.decisions(match.opening, match.position))
        size = -(-len(decisions) // REVIEW_STEPS)
        judged: list[Judgement] = []
        handle = await reply.send(_progress(match, 0, len(decisions)))
        while batch := decisions[len(judged) : len(judged) + size]:
            if judged:
                with suppress(*DISCORD_FAULTS):
                    await handle.edit(_progress(match, len(judged), len(decisions)))
            judged += await self._thinker.think(partial(coach.judge, batch), STEP_SECONDS)
        self._reviews[match.id] = judged
        await handle.edit(_review(match, judged))


def _progress(match: Match, done: int, total: int) -> Screen:
    filled = 12 * done // total
    bar = "▰" * filled + "▱" * (12 - filled)
    return panel(f"Reviewing **{match.name}**…\n{bar} {done} of {total} moves")


def _review(match: Match, judged: Sequence[Judgement]) -> Screen:
    worst = sorted((j for j in judged if j.cost >= SLIGHT), key=lambda j: -j.cost)
    costliest = [[j for j in worst if j.seat == seat][:MOVES_SHOWN] for seat in (0, 1)]
    rounds = tuple(
        tuple(j.chance if j.seat == 0 else 1 - j.chance for j in judged if j.round_number == number)
        for number in range(1, judged[-1].round_number + 1)
    )
    marks = tuple((j.round_number - 1, j.turn, j.seat) for moves in costliest for j in moves)
    alt = "Sun's chance of winning each round, every fifth move. " + " ".join(
        f"Round {number}: {', '.join(f'{chance:.0%}' for chance in chances[::5])}."
        for number, chances in enumerate(rounds, 1)
    )
    return panel(
        f"### Review of {match.name}",
        Picture("chances", alt, pictures.draw_chances, (rounds, marks)),
        *(
            lines(f"### {name}: costliest moves", *map(_slip, moves))
            if moves
            else f"{name} made no costly move."
            for name, moves in zip(names(match), costliest, strict=True)
        ),
        "-# Chances of winning the round, judged on what each player could know at the time.",
    )


def _slip(judgement: Judgement) -> str:
    return lines(
        f"-# Round {judgement.round_number}, move {judgement.turn + 1}",
        f"> **{judgement.chance:.0%}** {text.order(judgement.played, emoji=False)}",
        f"> **{judgement.best_chance:.0%}** Better: {text.order(judgement.best, emoji=False)}",
    )
