"""Making the moves of computers that need time to think."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from data.models import Source
from engine.log import Mover
from host.errors import Unavailable
from host.match.values import Match
from host.play.matches import COMPUTER_TIMER, Matches
from host.runtime.part import Part
from host.runtime.thinker import Thinker

Repeatable = Callable[[Any, bytes], object]
"""A picklable computer whose move follows from its view and the match's seed alone."""


@dataclass(eq=False)
class Computers(Part):
    _matches: Matches
    thinker: Thinker

    def __post_init__(self) -> None:
        self.repeatable: dict[Source, Repeatable] = {}
        """Who plays in place of the game's own computer in matches from these sources."""
        self._timers.handlers[COMPUTER_TIMER] = self._move

    async def _move(self, match_id: int) -> None:
        with suppress(Unavailable):
            match = await self._matches.get(match_id)
            if (seat := match.computer_to_move) is None:
                return
            move = await self._choose(match, seat)

            def play(latest: Match) -> Match:
                overtaken = latest.log != match.log
                return latest if overtaken else latest.play(seat, move, Mover.COMPUTER)

            await self._matches.change(match_id, play)

    async def _choose(self, match: Match, seat: int) -> object:
        if computer := self.repeatable.get(match.source):
            return await self.thinker.run(partial(computer, match.view(seat), match.seed))
        rng = Random(self._matches.rng.getrandbits(64))
        thought = partial(match.game.choose, match.view(seat), match.terms.level, rng)
        return await self.thinker.think(thought, match.game.think_seconds)
