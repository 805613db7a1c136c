"""`/replay`: a finished match step by step, with its record."""

import asyncio
from dataclasses import replace
from functools import partial

from discord import app_commands

from cogs.app.base import Cog, Press, command, completion, control, number
from cogs.core import finding, watching
from cogs.core.controls import Control
from cogs.core.finding import MatchName
from cogs.core.paging import pager
from cogs.core.reply import Reply
from cogs.core.screen import Document, Screen, panel
from engine import record
from host import Match
from host.match.snapshot import frames
from render.language import phrase, tr, trc

_STRIDE = 10


class ReplaysCog(Cog):
    @command(description=phrase("Step through a finished match with all cards face up"))
    @app_commands.describe(match=phrase("Which match (your last by default)"))
    async def replay(self, reply: Reply, match: MatchName | None = None) -> None:
        found = await watching.finished(self.host, reply, match)
        await reply.send(await self._step(reply, found, 0))

    @replay.autocomplete("match")
    @completion
    async def _names(self, reply: Reply, typed: str) -> list[app_commands.Choice[str]]:
        return finding.choices(await watching.finished_in_sight(self.host, reply, typed), typed)

    @control("replay")
    async def press_replay(self, press: Press) -> None:
        await press.reply.send(await self._step(press.reply, press.match, 0))

    @control("replay.step")
    async def press_step(self, press: Press) -> None:
        await press.reply.update(await self._step(press.reply, press.match, number(press.choice)))

    async def _step(self, reply: Reply, match: Match, step: int) -> Screen:
        """The whole log is played through, which for a long match would stall the loop."""
        watching.require_finished(match)
        return await asyncio.to_thread(self._screen, match, step, reply.preferences.text_board)

    def _screen(self, match: Match, step: int, text_board: bool) -> Screen:
        presenter = self.presenters[match.game.name]
        steps = [each for frame in frames(match) for each in presenter.replay_steps(frame)]
        last = len(steps) - 1
        step = min(step, last)
        strides = {
            tr("Next"): 1,
            tr("Skip {steps}", steps=_STRIDE): _STRIDE,
            trc("replay", "End"): last,
            trc("replay", "Back"): -1,
            tr("Back {steps}", steps=_STRIDE): -_STRIDE,
            trc("replay", "Start"): -last,
        }
        buttons = pager(step, len(steps), partial(Control.on, match, "replay.step"), strides)
        title = tr("Replay of {match} · {step}/{last}", match=match.name, step=step, last=last)
        return panel(
            f"-# {title}",
            *presenter.frame(replace(steps[step], text_board=text_board)),
            buttons[:3],
            buttons[3:] if step else _record(match),  # in place of the ways back
            framed=False,
        )


def _record(match: Match) -> Document:
    players = [seat.name for seat in match.seats]
    written = record.write(match.name, players, match.seed, match.terms.options, match.position)
    return Document(f"{match.name}.json", written)
