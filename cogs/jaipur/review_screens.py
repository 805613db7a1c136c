"""A review's screens: the findings, and one costly move with the controls to try another."""

from dataclasses import dataclass
from itertools import pairwise

from discord import ButtonStyle

from cogs.core.controls import Button, Control, Menu, Option
from cogs.core.screen import Part, Picture, Screen, panel
from cogs.core.wording import name_of
from cogs.jaipur import trying
from cogs.jaipur.hand import Draft
from cogs.jaipur.presenter import board, names_for
from engine.jaipur.moves import Move
from engine.jaipur.review import Judgement, Review
from engine.jaipur.views import MatchView, RoundView
from host import Snapshot
from render.jaipur import findings, text
from render.jaipur.chart import draw_chances
from render.language import tr
from render.text import lines, visible

_NAME_IN_A_MENU = 12


@dataclass(frozen=True, slots=True)
class Moment:
    """A reviewed move, and the position that it was made in."""

    match: Snapshot[MatchView]
    """With the mover's view of that position."""
    review: Review
    number: int
    """Its place among the review's judgements, which its controls carry as their turn."""

    @property
    def view(self) -> RoundView:
        return self.match.view.round

    @property
    def move(self) -> Judgement:
        return self.review.judgements[self.number]

    def control(self, action: str, argument: str = "") -> Control:
        return Control(action, argument, self.match.id, self.number)


def overview(match: Snapshot[MatchView], review: Review) -> Screen:
    players, winner = [text.called(name) for name in names_for(match)], match.view.winner
    marks = tuple((move.round_number - 1, move.turn, move.seat) for move in _costly(review))
    cause = None if winner is None or match.departures else findings.cause(review, winner, players)
    note = tr("Luck: the points of winning chance that the cards gave in a round.")
    alt = findings.chart_alt(review, visible(name_of(match.seats[0])))
    chart: Part = Picture("chances", alt, draw_chances, (review.chances, marks))
    if match.text_board:
        chart = f"-# {findings.chart_alt(review, players[0])}"
    forms = (lines(players[seat], findings.form(review, seat)) for seat in (0, 1))
    return panel(
        lines("-# " + tr("Review of {match}", match=match.name), cause),
        chart,
        lines(*forms, f"-# {note}"),
        [_costly_menu(match, review)],
        framed=False,
    )


def opened(moment: Moment) -> Screen:
    """What was played, and what is wrong with it."""
    note = tr("The chance of winning the round, on what the player could know.")
    slip = findings.slip(moment.move, moment.view)
    return _shown(moment, slip, f"-# {note}", _onward(moment, tr("Do better")))


def choosing(moment: Moment, draft: Draft) -> Screen:
    """The position with a hand's own controls, each of which now only asks for an opinion."""
    retry, worded = moment.control("jaipur.retry"), moment.match.text_board
    others = [Button(tr("Show the best"), moment.control("jaipur.best")), _back(moment)]
    prompt = "**" + tr("Find a better move") + "**"
    controls = trying.controls(moment.view, retry, draft, prompt, worded=worded)
    return _shown(moment, *controls, others if draft == Draft() else [])


def answered(moment: Moment) -> Screen:
    compared = lines(findings.best(moment.move), findings.played(moment.move))
    return _shown(moment, compared, _onward(moment, tr("Try again")))


def retried(moment: Moment, tried: Move, chance: float) -> Screen:
    compared = findings.tried(moment.move, tried, chance)
    return _shown(moment, compared, _onward(moment, tr("Try again")))


def _costly(review: Review) -> list[Judgement]:
    """In the order of their marks on the chart."""
    return review.mistakes(0) + review.mistakes(1)


def _costly_menu(match: Snapshot[MatchView], review: Review) -> Menu:
    options = [
        Option(
            f"{mark} · {findings.where(move)} · {findings.fall(move)}",
            str(review.judgements.index(move)),
            description=f"{visible(name_of(match.seats[move.seat]), _NAME_IN_A_MENU)} · "
            + text.order(move.played, emoji=False),
        )
        for mark, move in enumerate(_costly(review), 1)
    ]
    prompt = tr("Open a costly move…") if options else tr("No costly move.")
    return Menu(prompt, Control("jaipur.moment", "", match.id), options)


def _shown(moment: Moment, *below: Part) -> Screen:
    move, match, players = moment.move, moment.match, names_for(moment.match)
    return panel(
        f"-# {findings.where(move)} · {text.called(players[move.seat])}",
        *board(match.view, match.public, players, [move.seat], as_text=match.text_board),
        *below,
        framed=False,
    )


def _onward(moment: Moment, label: str) -> list[Button]:
    """The button with this label leads to the move's controls."""
    numbers = [moment.review.judgements.index(move) for move in _costly(moment.review)]
    later = (number for before, number in pairwise(numbers) if before == moment.number)
    return [
        Button(label, moment.control("jaipur.retry"), ButtonStyle.primary),
        *(Button(tr("Next"), moment.control("jaipur.moment", str(each))) for each in later),
        _back(moment),
    ]


def _back(moment: Moment) -> Button:
    return Button(tr("Back"), moment.control("jaipur.overview"))
