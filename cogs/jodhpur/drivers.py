"""What a race calls its drivers, and who is really at each wheel."""

from cogs.core.wording import name_of
from host import Gathering, Snapshot
from host.match.turns import look_of
from render.jodhpur.cast import Cast, Driver
from render.language import tr
from render.text import shortened


def cast_of(match: Gathering) -> Cast:
    drivers = tuple(_driver(match, seat) for seat in range(len(match.seats)))
    if isinstance(match, Snapshot) and match.text_board:
        return Cast(drivers, spelled=True, you=match.seat)
    return Cast(drivers)


def _driver(match: Gathering, seat: int) -> Driver:
    player = name_of(match.seats[seat])
    return Driver(shortened(_alias(match, seat) or player), shortened(player), _status(match, seat))


def _alias(match: Gathering, seat: int) -> str | None:
    """The chosen name, unless someone who sat down later turns out to go by it."""
    alias = match.seats[seat].alias
    others = (other for n, other in enumerate(match.seats) if n != seat)
    taken = {look_of(name) for other in others for name in (name_of(other), other.alias) if name}
    return alias if alias and look_of(alias) not in taken else None


def _status(match: Gathering, seat: int) -> str:
    if not isinstance(match, Snapshot):
        return ""
    if match.departure(seat):
        return tr("dropped out")
    if match.running and match.misses[seat] and (stand_in := match.game.stand_in):
        allowed = stand_in.misses_allowed
        return tr("missed {misses} of {allowed} turns", misses=match.misses[seat], allowed=allowed)
    return ""
