"""A race's messages: the lobby, the race itself and the podium."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from discord import ButtonStyle

from cogs.core.controls import Button, Control
from cogs.core.presenter import Presenter, Switch, closing_buttons, next_match_button
from cogs.core.screen import Part, Picture, Screen, panel, plain
from cogs.core.wording import name_of, result_notes, uncounted_note
from cogs.jodhpur import dashboard, rules
from engine.jodhpur.race import JODHPUR
from engine.jodhpur.views import Phase, RaceView
from host import Gathering, Pace, Snapshot, Summary, Uncounted
from host.match.turns import look_of
from render.jodhpur import words
from render.jodhpur.cast import Cast, Driver
from render.jodhpur.pictures import podium_picture, race_picture
from render.language import phrase, tr, trn
from render.text import bold, countdown, lines, listed, shortened


class JodhpurPresenter(Presenter[RaceView]):
    game = JODHPUR
    title = "OK OK OK Jodhpur!"
    default_pace = Pace.LIVE
    hand_action = dashboard.PLAY
    start_command = "/jodhpur race"
    switches = (
        Switch(
            "routine",
            phrase("Auto-drive"),
            phrase("In a race, your rickshaw drives on when the road is clear."),
        ),
    )

    def lobby(self, match: Summary, *, pings: bool) -> Screen:
        at_the_line = [_cast(match).entrant(seat) for seat in match.people]
        if computers := min(match.terms.computers, max(JODHPUR.seats) - len(at_the_line)):
            at_the_line.append(trn("{count} computer", "{count} computers", computers))
        opening = phrase("{player} opens a race of **{game}** Up to four can drive.")
        if match.terms.rematch_of:
            opening = phrase("{player} opens a rematch of **{game}** Up to four can drive.")
        opener = bold(name_of(match.seats[0]))
        terms = (
            match.name,
            *self.terms(match),
            tr("special cards on") if match.terms.options["specials"] else tr("special cards off"),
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
        cast = _cast(match)
        head = [_heading(match, cast), *self.frame(match)]
        if not match.running:
            buttons = [*closing_buttons(match), *(next_match_button(match) if cast.spelled else ())]
            return panel(*head, _best(match), buttons, framed=False)
        return panel(*head, dashboard.prompt(match, cast), *dashboard.controls(match), framed=False)

    def hand(self, match: Snapshot[RaceView], draft: str) -> Screen:
        return self.table(match)

    def frame(self, match: Snapshot[RaceView]) -> Sequence[Part]:
        view, cast = match.public, _cast(match)  # guesses are told once they are flipped
        if match.result and (order := match.result.order):
            alt = words.podium_alt(view, cast, order)
            podium = Picture("podium", alt, podium_picture, (view, cast.drivers, order))
            result = lines(words.result(view, cast, order), result_notes(match))
            return [words.cards(view) if cast.spelled else podium, result]
        # A guess changes nothing in the picture, so the one already drawn will serve.
        subject = (replace(view, waiting_for=()), cast.drivers)
        scene = Picture("race", words.race_alt(view, cast), race_picture, subject)
        road = words.text_board(view, cast) if cast.spelled else scene
        if match.result:
            return [road, f"**{tr('The race was closed with no winner.')}**", result_notes(match)]
        return [road]

    def news(self, match: Snapshot[RaceView]) -> str:
        return words.news(match.public, _cast(match))

    def introduction(self) -> Sequence[Part]:
        return [
            tr(
                "## 🛺 OK OK OK Jodhpur!\n"
                "A quick rickshaw race for one to four: guess the higher card and dodge through "
                "the traffic. `/jodhpur race` opens one."
            ),
            [Button(tr("Jodhpur rules"), Control("rules", JODHPUR.name))],
        ]

    def rule_pages(self) -> Sequence[Sequence[Part]]:
        return [[*map(tr, page)] for page in rules.PAGES]

    def bests(self, feats: Mapping[str, tuple[int, int]]) -> Sequence[str]:
        if "flips" not in feats:
            return []
        best, _ = feats["flips"]
        return [trn("Best solo race: **{count}** flip", "Best solo race: **{count}** flips", best)]


def _cast(match: Gathering) -> Cast:
    drivers = tuple(_driver(match, seat) for seat in range(len(match.seats)))
    if isinstance(match, Snapshot) and match.text_board:
        return Cast(drivers, spelled=True, you=match.seat)
    return Cast(drivers)


def _driver(match: Gathering, seat: int) -> Driver:
    player = name_of(match.seats[seat])
    return Driver(shortened(_alias(match, seat) or player), shortened(player), _status(match, seat))


def _alias(match: Gathering, seat: int) -> str | None:
    """The chosen name, unless someone who sat down later turns out to go by it."""
    alias = match.seats[seat].alias
    others = (other for n, other in enumerate(match.seats) if n != seat)
    taken = {look_of(name) for other in others for name in (name_of(other), other.alias) if name}
    return alias if alias and look_of(alias) not in taken else None


def _status(match: Gathering, seat: int) -> str:
    if not isinstance(match, Snapshot):
        return ""
    if match.departure(seat):
        return tr("dropped out")
    if match.running and match.misses[seat] and (stand_in := match.game.stand_in):
        allowed = stand_in.misses_allowed
        return tr("missed {misses} of {allowed} turns", misses=match.misses[seat], allowed=allowed)
    return ""


def _heading(match: Snapshot[RaceView], cast: Cast) -> str:
    """A table's keeps to one line of a phone, so a note takes the place of the game's title."""
    rivals = [cast.player(seat) for seat in match.public.seats if seat != match.seat]
    playing = rivals and match.seat is not None
    crowded = (playing or cast.spelled) and match.public.phase is not Phase.PICKING
    note = tr("special cards") if match.public.specials and not crowded else ""
    if match.running and match.uncounted in (Uncounted.EARLY, Uncounted.RESTORED):
        note = tr("unrated")  # which the lobby could not foresee
    title = "" if note else JodhpurPresenter.title
    facts = (listed(rivals, most=1) if playing else title, match.name, note)
    return "-# " + " · ".join(filter(None, facts))


def _best(match: Snapshot[RaceView]) -> str | None:
    """A lone driver races their own record."""
    aftermath = match.aftermath.get(match.seats[0].user_id or 0)
    if len(match.seats) > 1 or aftermath is None or "flips" not in aftermath.least:
        return None
    best = aftermath.least["flips"]
    line = trn("Personal best: **{count} flip**", "Personal best: **{count} flips**", best)
    return f"{line} 🎉" if best == match.public.flips and not match.text_board else line
