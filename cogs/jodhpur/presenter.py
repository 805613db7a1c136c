"""A race's messages: the lobby, the race itself and the podium."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from discord import ButtonStyle

from cogs.core.controls import Button, Control
from cogs.core.presenter import (
    Presenter,
    Switch,
    closing_buttons,
    next_match_button,
    result_notes,
    uncounted_note,
)
from cogs.core.screen import Part, Picture, Screen, panel, plain
from cogs.core.wording import name_of
from cogs.jodhpur import dashboard, drivers
from cogs.jodhpur.rules import rules
from engine.jodhpur.race import JODHPUR
from engine.jodhpur.views import RaceView
from host import Gathering, Pace, Snapshot, Summary, Uncounted
from render.jodhpur import words
from render.jodhpur.pictures import podium_picture, race_picture
from render.language import phrase, tr, trn
from render.text import bold, countdown, lines, listed


class JodhpurPresenter(Presenter[RaceView]):
    game = JODHPUR
    title = "OK OK OK Jodhpur!"
    default_pace = Pace.LIVE
    start_command = "/jodhpur race"
    switches = (
        Switch(
            "routine",
            phrase("Auto-drive"),
            phrase("In a race, your rickshaw drives on when the road is clear."),
        ),
    )

    def lobby(self, match: Summary, *, pings: bool) -> Screen:
        at_the_line = [drivers.cast_of(match).driver(seat) for seat in match.people]
        if computers := min(match.terms.computers, max(JODHPUR.seats) - len(at_the_line)):
            at_the_line.append(trn("{count} computer", "{count} computers", computers))
        opening = phrase("{player} opens a race of **{game}** Up to four can drive.")
        if match.terms.rematch_of:
            opening = phrase("{player} opens a rematch of **{game}** Up to four can drive.")
        opener = bold(name_of(match.seats[0]))
        terms = (
            match.name,
            *self.terms(match),
            _mode(match),
            tr("`/jodhpur name` names your driver"),
            tr("expires {when}", when=countdown(match.deadline or 0)),
        )
        alone = tr("A race doesn't count in the standings unless another person joins.")
        return plain(
            lines(
                "🛺 " + tr(opening, player=opener, game=self.title),
                tr(
                    "At the line: {drivers}. {player} starts the race.",
                    drivers=listed(at_the_line),
                    player=opener,
                ),
                *drivers.aliases(match),
                f"-# {' · '.join(terms)}",
                f"-# {alone}" if len(match.people) == 1 else uncounted_note(match),
            ),
            [
                Button(tr("Join"), Control.on(match, "join"), ButtonStyle.success),
                Button(tr("Start"), Control.on(match, "start"), ButtonStyle.primary),
                Button(tr("Leave"), Control.on(match, "leave")),
            ],
        )

    def table(self, match: Snapshot[RaceView]) -> Screen:
        mode = f" · {_mode(match)}" if match.terms.options["specials"] else ""
        parts = [f"-# {self.title} · {match.name}{mode}", *self.frame(match)]
        if not match.running:
            return panel(*parts, _best(match), closing_buttons(match))
        prompt = dashboard.prompt(match, drivers.cast_of(match))
        return panel(*parts, prompt, *dashboard.controls(match))

    def frame(self, match: Snapshot[RaceView]) -> Sequence[Part]:
        view, cast = match.public, drivers.cast_of(match)  # guesses are told once they are flipped
        story = words.story(view, cast)
        notes = [*drivers.aliases(match), *drivers.stand_ins(match)]
        if match.result:
            notes.append(result_notes(match))
        elif match.uncounted in (Uncounted.EARLY, Uncounted.RESTORED):  # not known at the start
            notes.append(uncounted_note(match))
        if match.result and (order := match.result.order):
            alt = words.podium_alt(view, order)
            podium = "" if cast.spelled else Picture("podium", alt, podium_picture, (view, order))
            return [podium, story, words.result(view, cast, order), lines(*notes)]
        if match.result:
            notes.insert(0, f"**{tr('The race was closed with no winner.')}**")
        if cast.spelled:
            return [story, words.road(view, cast), lines(*notes)]
        # A guess changes nothing in the picture, so the one already drawn will serve.
        scene = Picture(
            "race", words.race_alt(view), race_picture, (replace(view, waiting_for=()),)
        )
        return [scene, story, lines(*notes)]

    def hand(self, match: Snapshot[RaceView], draft: str) -> Screen:
        return panel(*self.table(match).parts, next_match_button(match))

    def introduction(self) -> Sequence[Part]:
        return [
            tr(
                "## 🛺 OK OK OK Jodhpur!\n"
                "A quick rickshaw race for one to four: guess the higher card and dodge through "
                "the traffic. `/jodhpur race` opens one."
            ),
            [Button(tr("Jodhpur rules"), Control("rules", JODHPUR.name))],
        ]

    def rules(self) -> Screen:
        return rules()

    def bests(self, feats: Mapping[str, tuple[int, int]]) -> Sequence[str]:
        if "flips" not in feats:
            return []
        fewest = feats["flips"][0]
        return [
            trn("Best solo race: **{count}** flip", "Best solo race: **{count}** flips", fewest)
        ]


def _mode(match: Gathering) -> str:
    return tr("special cards on") if match.terms.options["specials"] else tr("special cards off")


def _best(match: Snapshot[RaceView]) -> str | None:
    """A lone driver races their own record."""
    aftermath = match.aftermath.get(match.seats[0].user_id or 0)
    if len(match.seats) > 1 or aftermath is None or "flips" not in aftermath.least:
        return None
    best = aftermath.least["flips"]
    line = trn("Personal best: **{count} flip**", "Personal best: **{count} flips**", best)
    return f"{line} 🎉" if best == match.public.flips else line
