"""What the host's parts have in common."""

from collections.abc import Callable
from dataclasses import dataclass

from data.database import Database
from host.runtime.play_time import PlayTime
from host.runtime.tasks import Tasks
from host.runtime.timers import Timers


@dataclass(eq=False)
class Part:
    """On the one store and the one clock. A subclass's own fields are the parts that it uses."""

    _db: Database
    _tasks: Tasks
    _timers: Timers
    _play_time: PlayTime
    _now: Callable[[], float]
