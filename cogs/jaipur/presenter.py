"""Jaipur's messages: the challenge, the table, the hands and the score sheets."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from discord import ButtonStyle

from cogs.controls import Button, Control
from cogs.jaipur import hand
from cogs.jaipur.rules import RULES
from cogs.presenter import Presenter, claim_button, clock_note, closing_buttons, result_notes
from cogs.screen import Part, Picture, Screen, card, plain
from engine.jaipur.match import JAIPUR
from engine.jaipur.scoring import Result
from engine.jaipur.views import MatchView
from engine.log import Position
from host import Match, Pace
from host.schedule import lobby_expiry
from render.jaipur import pictures, text
from render.text import bold, countdown, duration, lines


class JaipurPresenter(Presenter):
    game = JAIPUR
    title = "Jaipur"
    default_pace = Pace.RELAXED
    points = "seal"
    has_hands = True

    def lobby(self, match: Match) -> Screen:
        invited = match.invited_id
        what = "a rematch of **Jaipur**" if match.rematch_of else "**Jaipur**"
        terms = [f"{duration(match.turn_seconds)} a turn", f"herds {match.options['herds']}"]
        if invited and not match.pings:
            terms.append("no ping, as an earlier challenge went unaccepted")
        buttons = [
            Button("Accept", Control.on(match, "join"), ButtonStyle.success),
            *([Button("Decline", Control.on(match, "decline"))] if invited else []),
            Button("Withdraw", Control.on(match, "withdraw")),
        ]
        whom = f"<@{invited}>" if invited else "anyone"
        return plain(
            lines(
                f"🐪 {bold(match.seats[0].name)} challenges {whom} to {what}!",
                f"-# {' · '.join(terms)} · expires {countdown(lobby_expiry(match))}",
            ),
            buttons,
            pings=[invited] if invited and match.pings else [],
        )

    def table(self, match: Match) -> Screen:
        view: MatchView = match.view(None)
        my_hand = Button("My hand", Control.on(match, "jaipur.hand"), ButtonStyle.primary)
        rules = Button("Rules", Control("rules", JAIPUR.name))
        return card(
            _heading(match, view),
            table_picture(view),
            lines(text.news(view, names(match)), _status(match, view, None)),
            [my_hand, *claim_button(match), rules] if match.running else _closing(match),
        )

    def hand(self, match: Match, seat: int, draft: str) -> Screen:
        view: MatchView = match.view(seat)
        parts: list[Part] = [
            _heading(match, view),
            table_picture(match.view(None)),
            hand_picture(view, seat),
            lines(text.news(view, names(match), 1 + match.practice), _status(match, view, seat)),
        ]
        if not match.running:
            return card(*parts, _closing(match))
        composing = hand.Draft.parse(draft)
        parts += hand.controls(match, view.round, composing)
        hint = Button("Hint", Control.on(match, "jaipur.hint"), enabled=seat in match.awaited)
        extras = [
            *([] if seat in match.awaited else claim_button(match)),
            *([hint] if match.practice else []),
            Button("Rules", Control("rules", JAIPUR.name)),
            Button("Resign", Control.on(match, "jaipur.resign")),
        ]
        lost = "-# The table's channel is out of reach. `/jaipur board` in another moves it there."
        return card(*parts, None if composing.take else extras, lost if match.lost_at else None)

    def sheets(self, match: Match) -> Sequence[Callable[[], Screen]]:
        results = match.view(None).results
        return [partial(_sheet, match, results[: n + 1]) for n in range(len(results))]

    def frame(self, match: Match, position: Position) -> Sequence[Part]:
        view: MatchView = position.state.reveal()
        return [
            lines(f"Round {view.round_number} · {text.versus(view, names(match))}"),
            table_picture(position.state.view(None)),
            hand_picture(view, 0),
            hand_picture(view, 1),
            text.news(view, names(match)) or "The cards are dealt.",
            _status(match, view, None) if position.over else "",
        ]

    def rules(self) -> Screen:
        return RULES

    def bests(self, feats: Mapping[str, tuple[int, int]]) -> Sequence[str]:
        labels = {"round": "Best round", "sale": "Biggest sale"}
        return [f"{labels[feat]}: **{feats[feat][1]}** rupees" for feat in labels if feat in feats]


def names(match: Match) -> list[str]:
    return [
        f"{emblem} {bold(seat.name)}" + (f" ({match.level})" if seat.user_id is None else "")
        for emblem, seat in zip(text.EMBLEMS, match.seats, strict=True)
    ]


def table_picture(spectators: MatchView) -> Picture:
    return Picture("table", text.table_alt(spectators), pictures.draw_table, (spectators,))


def hand_picture(view: MatchView, seat: int) -> Picture:
    return Picture(f"hand-{seat}", text.hand_alt(view, seat), pictures.draw_hand, (view, seat))


def sheet_picture(results: Sequence[Result]) -> Picture:
    """The last of these rounds."""
    winners = [result.winner for result in results]
    subject = (results[-1], len(results), (winners.count(0), winners.count(1)))
    return Picture("sheet", text.sheet_alt(*subject[:2]), pictures.draw_sheet, subject)


def _heading(match: Match, view: MatchView) -> str:
    kind = "Jaipur practice" if match.practice else "Jaipur"
    return lines(
        f"-# {kind} · {match.name} · round {view.round_number}", text.versus(view, names(match))
    )


def _status(match: Match, view: MatchView, seat: int | None) -> str:
    players = names(match)
    if match.running:
        mover = view.round.to_move
        if match.computer_to_move is not None:
            return f"{players[mover]} is thinking…"
        who = (
            f"{text.EMBLEMS[mover]} **Your move**" if mover == seat else f"{players[mover]} to move"
        )
        return who + clock_note(match)
    if view.winner is None:
        return lines("**The match was closed with no winner.**", result_notes(match))
    outcome = match.position.state.outcome
    gone = match.position.departure(1 - view.winner)
    return lines(
        f"{players[gone.seat]} {'ran out of time' if gone.timed_out else 'resigned'}."
        if gone
        else None,
        f"### 🏆 {players[view.winner]} wins the match",
        "-# It ended within ten turns, so it counts in no standings."
        if outcome and not match.position.state.under_way and not match.practice
        else result_notes(match),
    )


def _closing(match: Match) -> list[Button]:
    return [*closing_buttons(match), Button("Review", Control.on(match, "jaipur.review"))]


def _sheet(match: Match, results: Sequence[Result]) -> Screen:
    return card(
        lines(f"-# Jaipur · {match.name}", text.sheet(results[-1], len(results), names(match))),
        sheet_picture(results),
    )
