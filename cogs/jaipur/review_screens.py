"""A review's screens: the findings, and one costly move with the controls to try another."""

from dataclasses import dataclass

from discord import ButtonStyle

from cogs.core.controls import Button, Control
from cogs.core.screen import Part, Picture, Screen, panel
from cogs.jaipur.hand import Draft, MoveControls
from cogs.jaipur.presenter import board, names, names_for
from engine.jaipur.moves import Move
from engine.jaipur.review import Judgement, Review
from engine.jaipur.views import MatchView
from host import Snapshot
from render.jaipur import findings, pictures, text
from render.language import tr
from render.text import lines

BAR_LENGTH = 12
MOVES_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Moment:
    """A reviewed move, and the position that it was made in."""

    match: Snapshot[MatchView]
    review: Review
    number: int
    """Its place among the review's judgements, which its controls carry as their turn."""
    view: MatchView
    """The mover's."""
    public: MatchView

    @property
    def move(self) -> Judgement:
        return self.review.judgements[self.number]

    def control(self, action: str, argument: str = "") -> Control:
        return Control(action, argument, self.match.id, self.number)


def progress(name: str, done: int, total: int) -> Screen:
    filled = BAR_LENGTH * done // total
    bar = "▰" * filled + "▱" * (BAR_LENGTH - filled)
    return panel(lines(tr("Reviewing **{match}**…", match=name), bar))


def overview(match: Snapshot[MatchView], review: Review) -> Screen:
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
        slips = [_slip(mark, move) for mark, move in own.items()] or [tr("No costly move.")]
        parts.append("\n\n".join([lines(f"### {player}", findings.form(review, seat)), *slips]))
        parts.append([_opener(match, review, move, mark) for mark, move in own.items()])
    note = tr(
        "Percentages are the chance of winning the round, on what the player could know. "
        "Luck is the points of that chance that the cards gave them in a round."
    )
    return panel(*parts, f"-# {note}")


def position(moment: Moment) -> Screen:
    compared = lines(findings.played(moment.move), findings.best(moment.move))
    return panel(*_seen(moment), compared, _onward(moment))


def choosing(moment: Moment, draft: Draft) -> Screen:
    """The position with a hand's own controls, each of which now only asks for an opinion."""

    def control(action: str, argument: object) -> Control:
        return moment.control("jaipur.retry", f"{action} {argument}")

    controls = MoveControls(moment.view.round, control, moment.view.legal_moves()).parts(draft)
    prompt = lines("### " + tr("What would you play instead?"), findings.played(moment.move))
    return panel(*_seen(moment), prompt, *controls, None if draft.take else [_back(moment)])


def retried(moment: Moment, tried: Move, chance: float) -> Screen:
    return panel(*_seen(moment), findings.tried(moment.move, tried, chance), _onward(moment))


def _costly(review: Review) -> list[Judgement]:
    """In the order of their marks: each player's worst few, as they were played."""
    chosen: list[Judgement] = []
    for seat in (0, 1):
        own: dict[tuple[int, int], Judgement] = {}
        for move in review.costliest(seat, len(review.judgements)):
            # A chance that is passed up on two turns running is one lesson.
            beside = ((move.round_number, move.turn + step) for step in (-2, 2))
            if len(own) < MOVES_SHOWN and own.keys().isdisjoint(beside):
                own[move.round_number, move.turn] = move
        chosen += [own[place] for place in sorted(own)]
    return chosen


def _slip(mark: int, move: Judgement) -> str:
    return lines(f"`{mark}` **{findings.where(move)}**", findings.played(move), findings.best(move))


def _opener(match: Snapshot[MatchView], review: Review, move: Judgement, mark: int) -> Button:
    control = Control("jaipur.moment", "", match.id, review.judgements.index(move))
    return Button(tr("Open {mark}", mark=mark), control)


def _seen(moment: Moment) -> list[Part]:
    move, players = moment.move, names_for(moment.match)
    return [
        lines(
            f"-# {moment.match.name} · {findings.where(move)}",
            tr("As {player} saw it", player=players[move.seat]),
        ),
        *board(moment.view, moment.public, players, [move.seat], as_text=moment.match.text_board),
        text.news(moment.view, players, emoji=not moment.match.text_board),
    ]


def _onward(moment: Moment) -> list[Button]:
    again = Button(tr("Try again"), moment.control("jaipur.retry"), ButtonStyle.primary)
    costly = _costly(moment.review)
    mark = costly.index(moment.move) + 2 if moment.move in costly else 1
    following = [_opener(moment.match, moment.review, move, mark) for move in costly[mark - 1 :]]
    return [again, *following[:1], _back(moment)]


def _back(moment: Moment) -> Button:
    return Button(tr("Back"), moment.control("jaipur.overview"))
