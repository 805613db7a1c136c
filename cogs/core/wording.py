"""Putting what the host reports into words: names, refusals, and why a match does not count."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from babel.units import format_unit

from engine.errors import PlayerError
from host import (
    Advice,
    Gathering,
    Pace,
    Refusal,
    Seat,
    Snapshot,
    Source,
    Status,
    Summary,
    Uncounted,
)
from host.match.clock import DAY, HOUR, MINUTE
from host.match.ratings import provisional
from host.match.verdicts import MOST_A_DAY, MOST_GIVEN_UP_A_DAY
from render.language import conventions, explained, phrase, tr, trn
from render.text import bold, countdown, lines, listed, shortened, visible

_ADVICE = {
    Advice.OWN_MATCHES: phrase("`/matches` lists yours."),
    Advice.HOW_TO_START: phrase("`/help` shows how to start your own."),
    Advice.ASK_THE_HOST: phrase("Ask the bot's host to run `jaipur-bot check`."),
}
_UNCOUNTED = {
    Uncounted.PRACTICE: phrase("This is practice, so it counts in no standings."),
    Uncounted.NO_RIVAL: phrase("With no other person to beat, this counts in no standings."),
    Uncounted.UNRATED: phrase("This match is unrated, so it counts in no standings."),
    Uncounted.TOO_MANY: phrase(
        "Only {most} matches a day count between the same two people, so this one counts in no "
        "standings."
    ),
    Uncounted.TOO_MANY_GIVEN_UP: phrase(
        "Between the same two people, only {most_given_up} matches a day count that end in their "
        "first round by resignation or on time, so this one counts in no standings."
    ),
    Uncounted.EARLY: phrase("It ended before it got under way, so it counts in no standings."),
    Uncounted.CLOSED: phrase("With no winner, it changes no rating."),
    Uncounted.VOIDED: phrase("An admin voided this match, so it counts in no standings."),
    Uncounted.RESTORED: phrase(
        "The bot went back to a backup, so this match counts in no standings."
    ),
}


def refusal_text(error: PlayerError) -> str:
    advice = error.advice if isinstance(error, Refusal) else None
    return f"{explained(error)} {tr(_ADVICE[advice])}" if advice else explained(error)


def uncounted_text(why: Uncounted) -> str:
    return tr(_UNCOUNTED[why], most=MOST_A_DAY, most_given_up=MOST_GIVEN_UP_A_DAY)


def tournament_note(source: Source, why: Uncounted | None) -> str:
    """A tournament has standings of its own, in which any match with a winner counts."""
    if not source.allows.refereed or why in (None, Uncounted.CLOSED, Uncounted.VOIDED):
        return ""
    return "\n-# " + tr("The tournament scores the match all the same.")


def no_winner(match: Summary) -> str:
    if match.source.allows.refereed:  # which an organiser may have awarded
        return tr("The match was stopped. See the standings.")
    return tr("The match was closed with no winner.")


def time_span(seconds: float) -> str:
    """In its two largest units, and never rounded up: "12 days", "11d 4h"."""
    counts: list[tuple[int, str]] = []
    rest = max(0, int(seconds))
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        count, rest = divmod(rest, size)
        if count or counts:
            counts.append((count, unit))
    shown = [each for each in counts[:2] if each[0]] or [(0, "second")]
    length: Literal["narrow", "long"] = "narrow" if shown[1:] else "long"
    return " ".join(
        format_unit(n, f"duration-{unit}", length, locale=conventions()) for n, unit in shown
    )


def name_of(seat: Seat) -> str:
    """A seat's name, not yet escaped. "Anonymous" and "Computer" are translated."""
    if seat.erased:
        return tr("Anonymous")
    if seat.user_id is None:
        number = seat.name.partition(" ")[2]
        return tr("Computer {number}", number=number) if number else tr("Computer")
    return seat.name


SHORT_NAME = 14


def rivals(match: Gathering, user_id: int | None, room: int | None = None) -> str:
    """In Markdown: "**Ben**". Empty for a lone player. To a spectator, everyone is a rival.

    Each name is cut to the width of `room` letters, if that is given.
    """
    names, invited = _names(match, user_id, room), match.terms.invited_id or 0
    return f"<@{invited}>" if invited > 0 and not names else listed([bold(name) for name in names])


def match_title(
    match: Gathering, user_id: int | None, link: str | None = None, room: int | None = None
) -> str:
    """In Markdown: "**Ben** · amber-fort"."""
    name = f"[{match.name}](<{link}>)" if link else match.name
    return " · ".join(filter(None, (rivals(match, user_id, room), name)))


def match_label(match: Gathering, user_id: int | None, room: int | None = None) -> str:
    """For a button, a menu or a suggestion, which show no Markdown: "Ben · amber-fort"."""
    names = ", ".join(map(visible, _names(match, user_id, room)))
    if isinstance(match, Summary) and match.source is Source.DAILY:
        names = tr("Daily deal")
    return " · ".join(filter(None, (names, match.name)))


def _names(match: Gathering, user_id: int | None, room: int | None) -> list[str]:
    others = [name_of(seat) for seat in match.seats if not user_id or seat.user_id != user_id]
    if len(others) > 2:  # so that a race's drivers fit where two names would
        room = 10
    return [shortened(name, room) if room else name for name in others]


def clock_note(match: Summary) -> str:
    """A line of small print, to follow "…to move"."""
    if match.terms.turn_seconds is None:
        return ""
    if match.restored:
        note = tr("The clock is stopped until a player comes back to this match")
    elif match.deadline is None:
        note = tr("The clock is stopped until this match can be shown to whoever is to move")
    elif match.overdue:
        note = tr("Time ran out {when}", when=countdown(match.deadline))
    elif match.terms.bank and isinstance(match, Snapshot) and match.seat is not None:
        left = time_span(match.terms.bank - match.clock.used[match.seat])  # as this turn began
        note = f"⏳ {countdown(match.deadline)} · " + tr("Bank: {time}", time=left)
    else:
        note = tr("Time runs out {when}", when=countdown(match.deadline))
    return f"\n-# {note}"


def rating_text(rating: int | None, games: int | None) -> str:
    return f"{rating}?" if provisional(games) else str(rating)


def uncounted_note(match: Summary) -> str:
    """Small print that says why a match does not count, unless that goes without saying."""
    plain_to_see = match.terms.pace is Pace.UNTIMED or (
        len(match.seats) == 1 and not match.terms.computers and match.status is not Status.LOBBY
    )
    if not match.uncounted or plain_to_see:
        return ""
    return f"-# {uncounted_text(match.uncounted)}{tournament_note(match.source, match.uncounted)}"


def wins_text(count: int) -> str:
    return trn("{count} win", "{count} wins", count)


def result_notes(
    match: Snapshot[Any], total: Callable[[int], str] = wins_text, names: Sequence[str] = ()
) -> str:
    """Small print for a finished table: what it changed, or why it changed nothing."""
    names = names or [bold(shortened(name_of(seat))) for seat in match.seats]
    players = [
        (name, aftermath)
        for name, seat in zip(names, match.seats, strict=True)
        if (aftermath := match.aftermath.get(seat.user_id or 0))
    ]
    changes = [
        f"{name} {rating_text(it.rating, it.games)} ({it.change:+})"
        for name, aftermath in players
        if (it := aftermath.rating)
    ]
    if match.uncounted or not changes:
        return uncounted_note(match)
    climbs = [
        f"{name} {total(climb.total)}, {tr('rank {rank}', rank=climb.rank)}"
        + (f" ({tr('up {places}', places=climb.gained)})" if climb.gained > 0 else "")
        for name, aftermath in players
        if (climb := aftermath.climb)
    ]
    wins = [(name, it.wins_over_rival) for name, it in players if it.wins_over_rival is not None]
    score = f"{wins[0][0]} {wins[0][1]}–{wins[1][1]} {wins[1][0]}" if len(wins) == 2 else ""
    return lines(
        "-# " + tr("Leaderboard: {ranks}", ranks=" · ".join(climbs)) if climbs else None,
        "-# " + tr("Rating: {changes}", changes=" · ".join(changes)),
        "-# " + tr("Head to head: {score}", score=score) if score else None,
    )
