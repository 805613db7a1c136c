"""A review's screens: the findings, and one costly move with the controls to try another."""

from collections.abc import Sequence
from dataclasses import dataclass

from discord import ButtonStyle

from cogs.core.controls import Button, Control
from cogs.core.screen import Part, Picture, Screen, panel
from cogs.jaipur import trying
from cogs.jaipur.hand import Draft
from cogs.jaipur.presenter import board, names, names_for
from engine.jaipur.coach import Decision
from engine.jaipur.moves import Move
from engine.jaipur.review import Judgement, Review
from engine.jaipur.views import MatchView, RoundView
from host import Snapshot
from render.jaipur import findings, pictures
from render.language import tr
from render.text import lines

BAR_LENGTH = 12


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


def progress(name: str, done: int, total: int) -> Screen:
    filled = BAR_LENGTH * done // total
    bar = "▰" * filled + "▱" * (BAR_LENGTH - filled)
    return panel(lines(tr("Reviewing **{match}**…", match=name), bar))


def overview(match: Snapshot[MatchView], review: Review, made: Sequence[Decision]) -> Screen:
    costly, players, winner = _costly(review), names(match), match.view.winner
    marks = tuple((move.round_number - 1, move.turn, move.seat) for move in costly)
    played_out = winner is not None and not match.departures
    parts: list[Part] = [
        lines(
            "### " + tr("Review of {match}", match=match.name),
            findings.cause(review, winner or 0, players) if played_out else None,
        ),
        Picture(
            "chances", findings.chart_alt(review), pictures.draw_chances, (review.chances, marks)
        ),
    ]
    for seat, player in enumerate(players):
        own = {mark: move for mark, move in enumerate(costly, 1) if move.seat == seat}
        slips = [
            lines(
                f"`{mark}` **{findings.where(move)}**",
                findings.slip(move, made[review.judgements.index(move)].view),
            )
            for mark, move in own.items()
        ] or [tr("No costly move.")]
        parts.append("\n\n".join([lines(f"### {player}", findings.form(review, seat)), *slips]))
        parts.append([_opener(match, review, move, mark) for mark, move in own.items()])
    note = tr(
        "Percentages are the chance of winning the round, on what the player could know. "
        "Luck is the points of that chance that the cards gave them in a round."
    )
    return panel(*parts, f"-# {note}")


def choosing(moment: Moment, draft: Draft) -> Screen:
    """The position with a hand's own controls, each of which now only asks for an opinion."""
    view, worded = moment.view, moment.match.text_board
    prompt = "**" + tr("Find a better move") + "**"
    controls = trying.controls(view, moment.control("jaipur.retry"), draft, prompt, worded=worded)
    others = [Button(tr("Show the best"), moment.control("jaipur.best")), _back(moment)]
    slip = findings.slip(moment.move, view)
    return panel(*_seen(moment), slip, *controls, others if draft == Draft() else None)


def answered(moment: Moment) -> Screen:
    compared = lines(findings.best(moment.move), findings.played(moment.move))
    return panel(*_seen(moment), compared, _onward(moment))


def retried(moment: Moment, tried: Move, chance: float) -> Screen:
    return panel(*_seen(moment), findings.tried(moment.move, tried, chance), _onward(moment))


def _costly(review: Review) -> list[Judgement]:
    """In the order of their marks."""
    return review.mistakes(0) + review.mistakes(1)


def _opener(match: Snapshot[MatchView], review: Review, move: Judgement, mark: int) -> Button:
    control = Control("jaipur.moment", "", match.id, review.judgements.index(move))
    return Button(tr("Open {mark}", mark=mark), control)


def _seen(moment: Moment) -> list[Part]:
    move, match, players = moment.move, moment.match, names_for(moment.match)
    whose = tr("As {player} saw it", player=players[move.seat])
    return [
        f"-# {findings.where(move)} · {whose}",
        *board(match.view, match.public, players, [move.seat], as_text=match.text_board),
    ]


def _onward(moment: Moment) -> list[Button]:
    again = Button(tr("Try again"), moment.control("jaipur.retry"), ButtonStyle.primary)
    costly = _costly(moment.review)
    mark = costly.index(moment.move) + 2 if moment.move in costly else 1
    following = [_opener(moment.match, moment.review, move, mark) for move in costly[mark - 1 :]]
    return [again, *following[:1], _back(moment)]


def _back(moment: Moment) -> Button:
    return Button(tr("Back"), moment.control("jaipur.overview"))
