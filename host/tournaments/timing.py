"""A tournament's times: its players' banks, and the reminder of its start."""

from data.models import Pace
from host.errors import Refusal
from host.match.clock import DAY, HOUR, MINUTE

SIGN_UP_LASTS = 30 * DAY
MOVES_A_DEAL = 24
"""Each player's, in a usual deal."""
LARGEST_BANK_DAYS = 180

_BANKS = {Pace.LIVE: 15 * MINUTE, Pace.RELAXED: 12 * DAY, Pace.SLOW: 24 * DAY}


def bank_for(pace: Pace, deals: int, asked: float | None) -> int:
    """For matches that may take so many deals, unless the organiser asked for another."""
    if asked is None:
        return deals * _BANKS[pace]
    if not (MINUTE if pace is Pace.LIVE else HOUR) <= asked <= LARGEST_BANK_DAYS * DAY:
        raise Refusal(
            "A bank is a player's time for a whole match: from an hour (a minute, at the live "
            "pace) to {limit} days. Give another, or none.",
            limit=LARGEST_BANK_DAYS,
        )
    return round(asked)


def reminds_at(pace: Pace, starts_at: float | None, now: float) -> float | None:
    """Half way, for a start too near to give the pace's usual notice."""
    if starts_at is None:
        return None
    usual = starts_at - (15 * MINUTE if pace is Pace.LIVE else DAY)
    return usual if usual > now else (now + starts_at) / 2
