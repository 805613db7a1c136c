"""Matches as values, for tests of screens that need no bot."""

from host import Match, Pace, Seat, Source, Terms
from host.match.clock import Clock
from host.match.snapshot import snapshot


def hosted(position, seats=None, pace=Pace.LIVE, **options):
    seats = seats or (Seat(1, "Asha"), Seat(2, "Bikram"))
    terms = Terms(game=position.game, options=options, pace=pace, guild_id=1)
    return Match(
        id=10**17,
        name="saffron-stepwell-99",
        terms=terms,
        seats=seats,
        source=Source.LOBBY,
        seed=b"",
        position=position,
        clock=Clock(terms.turn_seconds, 0, (0,) * len(seats)),
        created_at=0,
        seated_at=0,
    )


def seen(match, seat=None):
    return snapshot(match, seat, float)
