"""Jaipur's messages: the challenge, the table, the hands and the score sheets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from cogs.core.controls import Button, Control
from cogs.core.presenter import (
    Presenter,
    claim_button,
    clock_note,
    closing_buttons,
    give_time_button,
    result_notes,
    uncounted_note,
)
from cogs.core.screen import Part, Picture, Screen, panel, plain
from cogs.jaipur import hand
from cogs.jaipur.rules import RULES
from engine.jaipur.match import JAIPUR
from engine.jaipur.scoring import Result
from engine.jaipur.views import MatchView
from host import Gathering, Pace, Snapshot, Summary
from render.jaipur import pictures, text
from render.language import phrase, tr, trn
from render.text import bold, countdown, duration, lines


class JaipurPresenter(Presenter[MatchView]):
    game = JAIPUR
    title = "Jaipur"
    default_pace = Pace.RELAXED
    start_command = "/jaipur challenge"
    points_name = phrase("seals")
    has_hands = True

    def lobby(self, match: Summary, *, pings: bool) -> Screen:
        invited = match.terms.invited_id
        what = "a rematch of **Jaipur**" if match.terms.rematch_of else "**Jaipur**"
        terms = [
            f"{duration(match.terms.turn_seconds or 0)} a turn",
            f"herds {match.terms.options['herds']}",
        ]
        if invited and not pings:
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
                f"-# {' · '.join(terms)} · expires {countdown(match.deadline or 0)}",
                uncounted_note(match),
            ),
            buttons,
            pings=[invited] if invited and pings else [],
        )

    def table(self, match: Snapshot[MatchView]) -> Screen:
        view = match.view
        my_hand = Button("My hand", Control.on(match, "jaipur.hand"), ButtonStyle.primary)
        rules = Button("Rules", Control("rules", JAIPUR.name))
        return panel(
            _heading(match, view),
            table_picture(view),
            lines(text.news(view, names(match)), _status(match, view, None)),
            [my_hand, *claim_button(match), rules] if match.running else _closing(match),
        )

    def hand(self, match: Snapshot[MatchView], draft: str) -> Screen:
        view, seat = match.view, match.seat or 0
        parts: list[Part] = [
            _heading(match, view),
            table_picture(match.public),
            hand_picture(view, seat),
            lines(text.news(view, names(match), 1 + match.practice), _status(match, view, seat)),
        ]
        if not match.running:
            return panel(*parts, _closing(match))
        composing = hand.Draft.parse(draft)
        parts += hand.controls(match, view.round, composing)
        hint = Button("Hint", Control.on(match, "jaipur.hint"), enabled=seat in match.awaited)
        extras = [
            *([] if seat in match.awaited else claim_button(match) + give_time_button(match)),
            *([hint] if match.practice else []),
            Button("Rules", Control("rules", JAIPUR.name)),
            Button("Resign", Control.on(match, "jaipur.resign")),
        ]
        return panel(*parts, None if composing.take else extras)

    def sheets(self, match: Snapshot[MatchView]) -> Sequence[Callable[[], Screen]]:
        results = match.public.results
        return [partial(_sheet, match, results[: n + 1]) for n in range(len(results))]

    def frame(self, match: Snapshot[MatchView]) -> Sequence[Part]:
        view = match.view
        return [
            lines(f"Round {view.round_number} · {text.versus(view, names(match))}"),
            table_picture(match.public),
            hand_picture(view, 0),
            hand_picture(view, 1),
            text.news(view, names(match)) or "The cards are dealt.",
            text.verdict(result, view.round_number, names(match))
            if (result := view.round.result)
            else "",
            _status(match, view, None) if match.result else "",
        ]

    def replay_steps(self, frame: Snapshot[MatchView]) -> Sequence[Snapshot[MatchView]]:
        """A round's last move also deals the next, so its final table is put back in."""
        if frame.view.round.history or not frame.view.earlier or frame.result:
            return (frame,)
        view, public = (
            replace(each, round=each.earlier[-1], earlier=each.earlier[:-1])
            for each in (frame.view, frame.public)
        )
        return (replace(frame, view=view, public=public), frame)

    def introduction(self) -> Sequence[Part]:
        return [
            tr(
                "## 🐪 Jaipur\n"
                "A trading duel: gather goods, sell them at the right moment, and win two seals.\n"
                "- `/jaipur tutorial` teaches it in three minutes.\n"
                "- `/jaipur practice` plays the computer, with hints.\n"
                "- `/jaipur challenge` plays a friend. Your hand comes by DM, or press **My hand** "
                "on the table. Tap to move, or type `/jaipur take`, `camels`, `exchange` or `sell`."
            ),
            [
                Button(tr("Tutorial"), Control("jaipur.tutorial"), ButtonStyle.primary),
                Button(tr("Jaipur rules"), Control("rules", JAIPUR.name)),
            ],
        ]

    def points(self, count: int) -> str:
        return trn("{count} seal", "{count} seals", count)

    def news(self, match: Snapshot[MatchView]) -> str:
        return text.news(match.view, names(match))

    def hand_button(self, match: Summary) -> list[Button]:
        return [Button(tr("My hand"), Control.on(match, "jaipur.hand"), ButtonStyle.primary)]

    def rules(self) -> Screen:
        return RULES

    def bests(self, feats: Mapping[str, tuple[int, int]]) -> Sequence[str]:
        labels = {"round": "Best round", "sale": "Biggest sale"}
        return [f"{labels[feat]}: **{feats[feat][1]}** rupees" for feat in labels if feat in feats]


def names(match: Gathering) -> list[str]:
    return [
        f"{emblem} {bold(seat.name)}" + (f" ({match.terms.level})" if seat.user_id is None else "")
        for emblem, seat in zip(text.EMBLEMS, match.seats, strict=True)
    ]


def table_picture(spectators: MatchView) -> Picture:
    return Picture("table", text.table_alt(spectators), pictures.draw_table, (spectators,))


def hand_picture(view: MatchView, seat: int) -> Picture:
    return Picture(f"hand-{seat}", text.hand_alt(view, seat), pictures.draw_hand, (view, seat))


def sheet_picture(results: Sequence[Result], to_win: int = 2) -> Picture:
    """The last of these rounds."""
    winners = [result.winner for result in results]
    subject = (results[-1], len(results), (winners.count(0), winners.count(1)), to_win)
    return Picture("sheet", text.sheet_alt(*subject[:2]), pictures.draw_sheet, subject)


def _heading(match: Snapshot[MatchView], view: MatchView) -> str:
    kind = "Jaipur practice" if match.practice else "Jaipur"
    return lines(
        f"-# {kind} · {match.name} · round {view.round_number}", text.versus(view, names(match))
    )


def _status(match: Snapshot[MatchView], view: MatchView, seat: int | None) -> str:
    players = names(match)
    if match.running:
        mover = view.round.to_move
        if not match.awaited:
            return f"{players[mover]} is thinking…"
        who = (
            f"{text.EMBLEMS[mover]} **Your move**" if mover == seat else f"{players[mover]} to move"
        )
        return who + clock_note(match)
    if view.winner is None:
        return lines("**The match was closed with no winner.**", result_notes(match))
    gone = match.departure(1 - view.winner)
    return lines(
        f"{players[gone.seat]} {'ran out of time' if gone.timed_out else 'resigned'}."
        if gone
        else None,
        f"### 🏆 {players[view.winner]} wins the match",
        result_notes(match),
    )


def _closing(match: Snapshot[MatchView]) -> list[Button]:
    return [*closing_buttons(match), Button("Review", Control.on(match, "jaipur.review"))]


def _sheet(match: Snapshot[MatchView], results: Sequence[Result]) -> Screen:
    return panel(
        lines(f"-# Jaipur · {match.name}", text.sheet(results[-1], len(results), names(match))),
        sheet_picture(results, match.view.seals_to_win),
    )
