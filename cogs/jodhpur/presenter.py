"""A race's messages: the lobby, the race itself and the podium."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from discord import ButtonStyle

from cogs.controls import Button, Control
from cogs.jodhpur import dashboard
from cogs.jodhpur.rules import RULES
from cogs.presenter import Presenter, closing_buttons, result_notes
from cogs.screen import Part, Picture, Screen, card, plain
from engine.jodhpur.race import JODHPUR
from engine.jodhpur.views import Phase, RaceView
from engine.log import Position
from host import Match, Pace
from host.schedule import lobby_expiry
from host.turns import MISSES_ALLOWED
from render.jodhpur import pictures, words
from render.text import bold, countdown, counted, duration, escaped, lines, listed


class JodhpurPresenter(Presenter):
    game = JODHPUR
    title = "OK OK OK Jodhpur!"
    default_pace = Pace.LIVE

    def lobby(self, match: Match) -> Screen:
        names = _names(match)
        drivers = [words.driver(seat, names) for seat in match.people]
        if computers := min(match.computers, max(JODHPUR.seats) - len(drivers)):
            drivers.append(counted(computers, "computer"))
        opener = bold(match.seats[0].name)
        return plain(
            lines(
                f"🛺 {opener} opens {'a rematch' if match.rematch_of else 'a race'} of "
                f"**{self.title}** Up to four can drive.",
                f"At the line: {listed(drivers)}. {opener} starts the race.",
                f"-# {match.name} · {duration(match.turn_seconds)} a turn · {_mode(match)} · "
                f"`/jodhpur name` names your driver · expires {countdown(lobby_expiry(match))}",
            ),
            [
                Button("Join", Control.on(match, "join"), ButtonStyle.success),
                Button("Start", Control.on(match, "start"), ButtonStyle.primary),
                Button("Leave", Control.on(match, "leave")),
            ],
        )

    def table(self, match: Match) -> Screen:
        view: RaceView = match.view(None)
        parts = [
            f"-# {self.title} · {match.name}"
            + (f" · {_mode(match)}" if match.options["specials"] else ""),
            *self.frame(match, match.position),
            lines(*_small_print(match)),
        ]
        if not match.running:
            return card(*parts, lines(_best(match), result_notes(match)), closing_buttons(match))
        prompt = dashboard.prompt(match, view, _names(match))
        return card(*parts, prompt, *dashboard.controls(match, view))

    def frame(self, match: Match, position: Position) -> Sequence[Part]:
        view: RaceView = position.state.view(None)  # the story tells each guess once it is flipped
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
            f"**{why} the race is closed with no winner.**" if position.closed else "",
        ]

    def rules(self) -> Screen:
        return RULES

    def bests(self, feats: Mapping[str, tuple[int, int]]) -> Sequence[str]:
        return [f"Best solo race: **{feats['flips'][0]}** flips"] if "flips" in feats else []


def _names(match: Match) -> list[str]:
    return [escaped(seat.alias or seat.name) for seat in match.seats]


def _mode(match: Match) -> str:
    return f"special cards {'on' if match.options['specials'] else 'off'}"


def _small_print(match: Match) -> Iterator[str]:
    """Who is really at each wheel, where the driver's name does not say."""
    names = _names(match)
    for seat in match.people:
        driver, player = words.driver(seat, names), match.seats[seat]
        if player.alias:
            yield f"-# {driver} drives for {escaped(player.name)}."
        if gone := match.position.departure(seat):
            why = f"missed {MISSES_ALLOWED} deadlines running" if gone.timed_out else "left"
            yield f"-# {driver} {why}, and the computer took the seat."
        elif match.running and (misses := match.position.misses[seat]):
            yield (
                f"-# The computer moved for {driver}: miss {misses} of {MISSES_ALLOWED} "
                "before it takes the seat."
            )


def _best(match: Match) -> str | None:
    """A lone driver races their own record."""
    aftermath = match.aftermath.get(match.seats[0].user_id or 0)
    if len(match.seats) > 1 or aftermath is None or "flips" not in aftermath.least:
        return None
    view: RaceView = match.view(None)
    best = aftermath.least["flips"]
    return f"Personal best: **{counted(best, 'flip')}**" + (" 🎉" if best == view.flips else "")
