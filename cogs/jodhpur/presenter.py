"""A race's messages: the lobby, the race itself and the podium."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from discord import ButtonStyle

from cogs.core.controls import Button, Control
from cogs.core.presenter import Presenter, Switch, closing_buttons, result_notes
from cogs.core.screen import Part, Picture, Screen, panel, plain
from cogs.jodhpur import dashboard
from cogs.jodhpur.rules import RULES
from engine.jodhpur.race import JODHPUR
from engine.jodhpur.views import Phase, RaceView
from host import Gathering, Pace, Snapshot, Summary
from render.jodhpur import pictures, words
from render.language import phrase, tr
from render.text import bold, countdown, counted, duration, escaped, lines, listed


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
        names = _names(match)
        drivers = [words.driver(seat, names) for seat in match.people]
        if computers := min(match.terms.computers, max(JODHPUR.seats) - len(drivers)):
            drivers.append(counted(computers, "computer"))
        opener = bold(match.seats[0].name)
        return plain(
            lines(
                f"🛺 {opener} opens {'a rematch' if match.terms.rematch_of else 'a race'} of "
                f"**{self.title}** Up to four can drive.",
                f"At the line: {listed(drivers)}. {opener} starts the race.",
                f"-# {match.name} · {duration(match.terms.turn_seconds or 0)} a turn · "
                f"{_mode(match)} · "
                f"`/jodhpur name` names your driver · expires {countdown(match.deadline or 0)}",
            ),
            [
                Button("Join", Control.on(match, "join"), ButtonStyle.success),
                Button("Start", Control.on(match, "start"), ButtonStyle.primary),
                Button("Leave", Control.on(match, "leave")),
            ],
        )

    def table(self, match: Snapshot[RaceView]) -> Screen:
        view = match.public
        parts = [
            f"-# {self.title} · {match.name}"
            + (f" · {_mode(match)}" if match.terms.options["specials"] else ""),
            *self.frame(match),
            lines(*_small_print(match)),
        ]
        if not match.running:
            return panel(*parts, lines(_best(match), result_notes(match)), closing_buttons(match))
        prompt = dashboard.prompt(match, view, _names(match))
        return panel(*parts, prompt, *dashboard.controls(match, view))

    def frame(self, match: Snapshot[RaceView]) -> Sequence[Part]:
        view = match.public  # the story tells each guess once it is flipped
        names = _names(match)
        story = words.story(view, names)
        if view.phase is Phase.OVER:
            podium = Picture("podium", words.podium_alt(view), pictures.podium_picture, (view,))
            return [podium, story, words.result(view, names)]
        # A guess changes nothing in the picture, so the one already drawn will serve.
        scene = replace(view, waiting_for=())
        why = "Stopped early," if match.present else "Everyone has left, so"
        return [
            Picture("race", words.race_alt(view), pictures.race_picture, (scene,)),
            story,
            f"**{why} the race is closed with no winner.**" if match.result else "",
        ]

    def hand(self, match: Snapshot[RaceView], draft: str) -> Screen:
        return self.table(match)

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
        return RULES

    def bests(self, feats: Mapping[str, tuple[int, int]]) -> Sequence[str]:
        return [f"Best solo race: **{feats['flips'][0]}** flips"] if "flips" in feats else []


def _names(match: Gathering) -> list[str]:
    return [escaped(seat.alias or seat.name) for seat in match.seats]


def _mode(match: Gathering) -> str:
    return f"special cards {'on' if match.terms.options['specials'] else 'off'}"


def _small_print(match: Snapshot[RaceView]) -> Iterator[str]:
    """Who is really at each wheel, where the driver's name does not say."""
    names, allowed = _names(match), match.game.stand_in and match.game.stand_in.misses_allowed
    for seat in match.people:
        driver, player = words.driver(seat, names), match.seats[seat]
        if player.alias:
            yield f"-# {driver} drives for {escaped(player.name)}."
        if gone := match.departure(seat):
            why = f"missed {allowed} deadlines running" if gone.timed_out else "left"
            yield f"-# {driver} {why}, and the computer took the seat."
        elif match.running and (misses := match.misses[seat]):
            yield (
                f"-# The computer moved for {driver}: miss {misses} of {allowed} "
                "before it takes the seat."
            )


def _best(match: Snapshot[RaceView]) -> str | None:
    """A lone driver races their own record."""
    aftermath = match.aftermath.get(match.seats[0].user_id or 0)
    if len(match.seats) > 1 or aftermath is None or "flips" not in aftermath.least:
        return None
    view = match.public
    best = aftermath.least["flips"]
    return f"Personal best: **{counted(best, 'flip')}**" + (" 🎉" if best == view.flips else "")
