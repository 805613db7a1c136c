"""What a race calls its drivers, and who is really at each wheel."""

from collections.abc import Iterator

from cogs.core.wording import name_of
from engine.jodhpur.views import RaceView
from host import Gathering, Snapshot
from host.match.turns import look_of
from render.jodhpur.cast import Cast
from render.language import tr
from render.text import escaped


def alias_of(match: Gathering, seat: int) -> str | None:
    """The chosen name, unless someone who sat down later turns out to go by it."""
    alias = match.seats[seat].alias
    others = (other for n, other in enumerate(match.seats) if n != seat)
    taken = {look_of(name) for other in others for name in (name_of(other), other.alias) if name}
    return alias if alias and look_of(alias) not in taken else None


def cast_of(match: Gathering) -> Cast:
    names = [escaped(alias_of(match, n) or name_of(seat)) for n, seat in enumerate(match.seats)]
    if isinstance(match, Snapshot) and match.text_board:
        return Cast(names, spelled=True, you=match.seat)
    return Cast(names)


def aliases(match: Gathering) -> Iterator[str]:
    """A line of small print for each driver who has a name of their own."""
    cast = cast_of(match)
    for seat in match.people:
        if alias_of(match, seat):
            player = escaped(name_of(match.seats[seat]))
            yield "-# " + tr(
                "{driver} drives for {player}.", driver=cast.driver(seat), player=player
            )


def stand_ins(match: Snapshot[RaceView]) -> Iterator[str]:
    """A line of small print for each seat that the computer has taken, or soon will."""
    cast, allowed = cast_of(match), match.game.stand_in and match.game.stand_in.misses_allowed
    for seat in match.people:
        driver, gone = cast.driver(seat), match.departure(seat)
        if gone and gone.timed_out:
            yield "-# " + tr(
                "{driver} missed {allowed} deadlines running, and the computer took the seat.",
                driver=driver,
                allowed=allowed,
            )
        elif gone:
            yield "-# " + tr("{driver} left, and the computer took the seat.", driver=driver)
        elif match.running and match.misses[seat]:
            yield "-# " + tr(
                "The computer moved for {driver}: miss {misses} of {allowed} before it takes the "
                "seat.",
                driver=driver,
                misses=match.misses[seat],
                allowed=allowed,
            )
