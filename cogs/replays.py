"""`/replay`: a finished match step by step, with its record."""

from discord import Interaction, app_commands

from cogs.core import finding
from cogs.core.base import Cog, Press, command, control, number
from cogs.core.controls import Button, Control
from cogs.core.finding import MatchName
from cogs.core.reply import Reply
from cogs.core.screen import Document, Screen, panel
from engine import record
from host import Match
from host.snapshot import frames

_STRIDE = 10


class ReplaysCog(Cog):
    @command(description="Step through a finished match with all cards face up")
    @app_commands.describe(match="Which match (your last by default)")
    async def replay(self, interaction: Interaction, match: MatchName | None = None) -> None:
        reply = Reply.to(interaction)
        await reply.send(self._screen(await finding.finished(self.host, reply, match), 0))

    @replay.autocomplete("match")
    async def _names(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await finding.finished_choices(self.host, interaction, typed)

    @control("replay")
    async def press_replay(self, press: Press) -> None:
        await press.reply.send(self._screen(finding.require_finished(press.reply, press.match), 0))

    @control("replay.step")
    async def press_step(self, press: Press) -> None:
        match = finding.require_finished(press.reply, press.match)
        await press.reply.update(self._screen(match, number(press.choice.partition(" ")[0])))

    def _screen(self, match: Match, step: int) -> Screen:
        steps = list(frames(match))
        last = len(steps) - 1
        step = min(step, last)

        def to(label: str, target: int) -> Button:
            target = max(0, min(target, last))
            key = Control.on(match, "replay.step", f"{target} {label}")
            return Button(label, key, enabled=target != step)

        players = [seat.name for seat in match.seats]
        written = record.write(match.name, players, match.seed, match.terms.options, match.position)
        return panel(
            f"-# Replay of {match.name} · step {step} of {last}",
            *self.presenters[match.game.name].frame(steps[step]),
            [to("Start", 0), to("Back", step - 1), to("Next", step + 1), to("End", last)],
            [to(f"Back {_STRIDE}", step - _STRIDE), to(f"Skip {_STRIDE}", step + _STRIDE)],
            Document(f"{match.name}.json", written),
        )
