"""Reading a tournament's `starts` and `bank` as people type them, or refusing what is in doubt."""

import re
from datetime import datetime

from engine.words import FIGURES, normalised, reworded
from host import Refusal
from host.match.clock import DAY, HOUR, MINUTE
from render.language import ENGLISH, current, languages, speaking, trc
from render.vocabulary import vocabulary_of

FURTHEST_DAYS = 90

_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "wk", "wks", "week", "weeks"), 7 * DAY),
}
_SYNONYMS = {
    **FIGURES,
    "twelve": "12",
    "fifteen": "15",
    "twenty": "20",
    "thirty": "30",
    "a": "1",
    "an": "1",
    "half an": "0.5",
    "half a": "0.5",
    "hour and a half": "h30",
    "hours and a half": "h30",
    **dict.fromkeys(("in", "after", "the", "and", "from now", "later"), ""),
}
_WRAPPING = "`\"'“”„«»\\~+! "
_TIMESTAMP = re.compile(r"<t:(-?\d+)(?::[a-z])?>|(\d{10})")
# Three figures after the mark are a thousand in some countries and a fraction in others.
_TERM = r"(\d+(?:[.,]\d\d?)?)[ -]?([a-z]+)(?:[,.]? |,|\.?$)?"

_ZONE_NAME = re.compile(r" ?(?:utc|gmt) ?(?:([+-])(\d\d?):?(\d\d)?)?$")
_CLOCK_HOUR = re.compile(r"([01]?\d|2[0-4]) ?(h(?!our)[a-z]*)\.? ?(\d\d ?(?:m|min)?)?")
_BARE_INITIAL = re.compile(r"(?<![a-z])[ms](?![a-z])")


def read_start(typed: str, now: float) -> float:
    """In Unix time."""
    text = normalised(typed).strip(_WRAPPING)
    if (at := _moment(text)) is None:
        if _may_be_time_of_day(text):
            raise Refusal(
                "That reads as a time of day, and I do not know your time zone. Give `starts` a "
                "delay, like `in 2h30`, or a Discord timestamp."
            )
        if (delay := _duration(text)) is None:
            raise Refusal(
                "I cannot tell when that is. Give `starts` a delay, like `in 2 hours`, a date with "
                "its zone, like `2027-01-09 18:00 UTC`, or a Discord timestamp."
            )
        at = now + delay
    if at <= now:
        raise Refusal("That time has passed. Give a later one, or leave `starts` out.")
    if at > now + FURTHEST_DAYS * DAY:
        raise Refusal(
            "A tournament starts within {limit} days. Give an earlier time.", limit=FURTHEST_DAYS
        )
    return at


def read_bank(typed: str) -> float:
    """In seconds."""
    if (seconds := _duration(normalised(typed).strip(_WRAPPING))) is None:
        raise Refusal(
            "I cannot tell how long that is. Give `bank` a length of time with its unit, like "
            "`20 minutes` or `10 days`."
        )
    return seconds


def _moment(text: str) -> float | None:
    """A Discord timestamp, or an ISO 8601 date and time with its zone."""
    if stamp := _TIMESTAMP.fullmatch(text):
        return int(stamp[1] or stamp[2])
    iso = _ZONE_NAME.sub(lambda z: f"{z[1] or '+'}{z[2] or '':0>2}:{z[3] or '00'}", text)
    try:
        moment = datetime.fromisoformat(re.sub(r" (?=[z+-])", "", iso).upper())
    except ValueError:
        return None
    return moment.timestamp() if moment.tzinfo else None


def _may_be_time_of_day(text: str) -> bool:
    """`21h`, `9 heures` and `20h30` tell the time in many languages. In English `2h` is a delay."""
    if found := _CLOCK_HOUR.fullmatch(text):
        hour, word, minutes = found.groups()
        foreign = word not in _UNITS or (minutes or "").isdigit()
        return current() != ENGLISH or (foreign and int(hour) > 12)
    return any(re.match(r"the \d", each) for each in _in_english(text))  # `las 20h`


def _duration(text: str) -> float | None:
    after_hours = re.search(r"\d ?h[a-z]* ?\d", text)
    if current() != ENGLISH and not after_hours and (initial := _BARE_INITIAL.search(text)):
        # `2s` may be semaines or Stunden, and `2m` meses.
        raise Refusal(
            "`{letter}` could stand for more than one unit. Write the word out.", letter=initial[0]
        )
    for english in _in_english(text):
        plain = " ".join(reworded(english, _SYNONYMS).split())
        plain = re.sub(r"(\d ?(?:h|hours?)) ?(\d\d)$", r"\1 \2m", plain)  # 1h30
        plain = "1h 30m" if plain == "h30" else plain  # `hora y media`
        terms = re.findall(_TERM, plain)
        if re.fullmatch(f"(?:{_TERM})+", plain) and all(unit in _UNITS for _, unit in terms):
            return sum(float(count.replace(",", ".")) * _UNITS[unit] for count, unit in terms)
    return None


def _in_english(text: str) -> list[str]:
    """From the organiser's language, then each other: their app's may not be the one they speak."""
    readings = []
    for language in (current(), *languages()):
        with speaking(language):
            readings.append(" ".join(reworded(text, _vocabulary()).split()))
    return readings


def _vocabulary() -> dict[str, str]:
    words = {
        "in": trc("words to type before a delay, comma-separated", "in"),
        "minute": trc("words to type, comma-separated", "minute, minutes"),
        "hour": trc("words to type, comma-separated", "hour, hours"),
        "day": trc("words to type, comma-separated", "day, days"),
        "week": trc("words to type, comma-separated", "week, weeks"),
        "half an hour": trc("words to type, comma-separated", "half an hour"),
        "and a half": trc("words to type, comma-separated", "and a half"),
        "twelve": trc("words to type, comma-separated", "twelve"),
        "fifteen": trc("words to type, comma-separated", "fifteen"),
        "twenty": trc("words to type, comma-separated", "twenty"),
        "thirty": trc("words to type, comma-separated", "thirty"),
    }
    return dict(vocabulary_of(words))
