"""Time control, as a pure value. Every time here is play time."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from math import inf
from typing import Self

from data.models import Alert

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60

NUDGE_AFTER = MINUTE
REMIND_BEFORE = 12 * HOUR  # longer than a night's sleep
CLOSE_AFTER_DEADLINE = 7 * DAY
CLOSE_IDLE_AFTER = 30 * DAY


@dataclass(frozen=True, slots=True)
class Clock:
    allowed: int | None
    """A turn's seconds; None if turns are not timed."""
    began: float
    """When the present wait began, moved on by any time for which it was held."""
    used: tuple[float, ...]
    """The seconds that each seat took over earlier turns."""
    extra: float = 0
    """Seconds that the waiting player has given."""
    held_at: float | None = None
    """Since when someone who is to move has had no way to."""
    overdue: bool = False
    """The players have been shown that the deadline has passed."""
    restored: bool = False
    """It came from a backup, and is held until a player acts."""
    bank: float = inf
    """The seconds that whoever is to move had in their bank when the wait began."""

    @property
    def deadline(self) -> float | None:
        """The turn's end or the bank's, whichever comes first."""
        if self.allowed is None:
            return None
        return self.began + min(self.allowed, self.bank) + self.extra

    @property
    def held(self) -> bool:
        return self.held_at is not None

    @property
    def closes_at(self) -> float:
        """When a match that nobody attends to is closed."""
        if self.restored:
            return inf
        if self.deadline is None or self.held:
            return (self.held_at or self.began) + CLOSE_IDLE_AFTER
        return self.deadline + CLOSE_AFTER_DEADLINE

    @property
    def alerts(self) -> dict[Alert, float]:
        """When each alert falls this turn, in order."""
        if (deadline := self.deadline) is None:
            return {}
        times = {Alert.NUDGE: self.began + NUDGE_AFTER}
        reminder = max(deadline - REMIND_BEFORE, (self.began + deadline) / 2)
        if (self.allowed or 0) + self.extra >= DAY and reminder > times[Alert.NUDGE]:
            times[Alert.REMINDER] = reminder
        return {alert: at for alert, at in times.items() if at < deadline} | {Alert.CLAIM: deadline}

    def elapsed(self, now: float) -> float:
        return max(0, (now if self.held_at is None else self.held_at) - self.began)

    def reached(self, now: float) -> list[Alert]:
        reading = now if self.held_at is None else self.held_at
        return [alert for alert, at in self.alerts.items() if at <= reading]

    def expired(self, now: float) -> bool:
        return self.overdue or Alert.CLAIM in self.reached(now)

    def spent(self, now: float, awaited: Collection[int]) -> tuple[float, ...]:
        """Each seat's seconds so far, the present wait included."""
        waited = self.elapsed(now)
        return tuple(round(used + waited * (n in awaited), 3) for n, used in enumerate(self.used))

    def next_turn(self, now: float, awaited: Collection[int]) -> Self:
        """`awaited` were to move in the turn that is over. A hold lasts until it is released."""
        held_at = now if self.held else None
        used = self.spent(now, awaited)
        return replace(self, began=now, used=used, extra=0, held_at=held_at, overdue=False)

    def drawing_on(self, bank: int | None, awaited: Collection[int]) -> Self:
        """With what those who are to move have left of a bank that each began with."""
        if bank is None:
            return self
        return replace(self, bank=max(0, bank - max((self.used[n] for n in awaited), default=0)))

    def hold(self, since: float) -> Self:
        return self if self.held else replace(self, held_at=max(since, self.began))

    def release(self, now: float) -> Self:
        if self.restored or not self.held:
            return self
        return replace(self, began=now - self.elapsed(now), held_at=None)

    def with_another_turn(self, now: float) -> Self:
        """One turn's time more, from the deadline or from now, whichever is later."""
        extra = max(self.extra + (self.allowed or 0), self.elapsed(now))
        return replace(self, extra=extra, overdue=False)
