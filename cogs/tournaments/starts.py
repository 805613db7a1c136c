"""Reading when a tournament is to start: a delay as people type it, or a Discord timestamp."""

import re

from engine.words import FIGURES, normalised, reworded
from host import Refusal
from host.match.clock import DAY, HOUR, MINUTE
from render.language import current, languages, speaking, trc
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

_TIME_OF_DAY = re.compile(r"\s*(?:the\s+\d|(?:1[3-9]|2[0-3]) ?h ?\d\d$)")  # `las 20h`, `20h30`


def read_start(typed: str, now: float) -> float:
    """In Unix time."""
    text = normalised(typed).strip(_WRAPPING)
    stamp = _TIMESTAMP.fullmatch(text)
    at = int(stamp[1] or stamp[2]) if stamp else now + _delay(text)
    if at <= now:
        raise Refusal("That time has passed. Give a later one, or leave `starts` out.")
    if at > now + FURTHEST_DAYS * DAY:
        raise Refusal(
            "A tournament starts within {limit} days. Give an earlier time.", limit=FURTHEST_DAYS
        )
    return at


def _delay(text: str) -> float:
    """In the organiser's language, or else any: their app's may not be the one that they speak."""
    for language in (current(), *languages()):
        with speaking(language):
            english = reworded(text, _vocabulary())
        if _TIME_OF_DAY.match(english):
            raise Refusal(
                "That reads as a time of day, and I do not know your time zone. Give `starts` a "
                "delay, like `in 2h30`, or a Discord timestamp."
            )
        english = reworded(" ".join(english.split()), _SYNONYMS)
        delay = re.sub(r"(\d ?(?:h|hours?)) ?(\d\d)$", r"\1 \2m", " ".join(english.split()))  # 1h30
        delay = "1h 30m" if delay == "h30" else delay  # `hora y media`
        terms = re.findall(_TERM, delay)
        if re.fullmatch(f"(?:{_TERM})+", delay) and all(unit in _UNITS for _, unit in terms):
            return sum(float(count.replace(",", ".")) * _UNITS[unit] for count, unit in terms)
    raise Refusal(
        "I cannot tell when that is. Give `starts` a delay, like `2h` or `3 days`, or a "
        "Discord timestamp, which is right in every time zone."
    )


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
