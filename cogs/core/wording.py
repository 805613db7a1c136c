"""Putting what the host reports into words: its refusals, and why a match does not count."""

from typing import Literal

from babel.units import format_unit

from engine.errors import PlayerError
from host import Advice, Refusal, Seat, Source, Uncounted
from host.match.clock import DAY, HOUR, MINUTE
from host.match.verdicts import MOST_A_DAY, MOST_GIVEN_UP_A_DAY
from render.language import conventions, explained, phrase, tr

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
