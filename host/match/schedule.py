"""When a match next needs the clock, and what happens then. Every function is pure."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import NamedTuple

from data.models import Alert, Pace
from host.match import turns
from host.match.clock import MINUTE
from host.match.values import Lobby, Match

AT_THE_TABLE = 2 * MINUTE  # how long after a player last looked they count as still there
A_GLANCE = 10  # the same for the end of a slow match, which is told at once or never


class Look(NamedTuple):
    turn: int
    at: float


Looks = Mapping[int, Look]
"""When each seat last did anything in a match."""


def after_change(before: Match, match: Match, now: float, looks: Looks) -> Match:
    """Start the next turn's clock if a new wait has begun, and tell the absent of an end."""
    if (match.running, match.turn) == (before.running, before.turn):
        return match
    match = turns.with_new_deadline(match, match.clock.next_turn(now, before.awaited))
    if match.running or match.terms.pace is Pace.UNTIMED:
        return match
    # Whoever resigned knows, and a no-show is told by the event that seated them.
    told = {g.seat for g in match.position.departures if not g.timed_out or match.is_absent(g.seat)}
    for seat in match.people:
        if seat not in told and not _watching(before, looks.get(seat), now):
            match = _with_alert(match, seat, Alert.END)
    return match


def due_at(it: Lobby | Match, now: float, looks: Looks) -> float | None:
    if not it.status.open:
        return None
    if isinstance(it, Lobby):
        return it.expires_at
    clock = it.clock
    times = [clock.closes_at, *(_leaves_at(it, seat, looks) for seat, _ in _owed(it, now))]
    if clock.deadline is not None and not (clock.held or clock.overdue):
        times += [clock.deadline, *(at for at in clock.alerts.values() if at > now)]
    return min(times)


def times_out(match: Match, now: float) -> bool:
    """Whether a deadline has passed that has had no effect yet."""
    clock = match.clock
    return bool(match.awaited) and clock.expired(now) and not (clock.held or clock.overdue)


def fall_due(match: Match, now: float, looks: Looks, rng: Random) -> Match:
    """Do whatever the time has come for."""
    if not match.running:
        return match
    if now >= match.clock.closes_at:
        return turns.close(match)
    if times_out(match, now):
        if match.game.stand_in:
            return turns.stand_in(match, match.game.stand_in, rng)
        if not match.source.allows.claims:
            return turns.forfeit(match, match.awaited[0])
        match = replace(match, clock=replace(match.clock, overdue=True))
    for seat, alert in list(_owed(match, now)):
        if now >= _leaves_at(match, seat, looks):
            match = _with_alert(match, seat, alert)
    return match


def _owed(match: Match, now: float) -> Iterator[tuple[int, Alert]]:
    """Each player's latest alert, if they have not had it yet."""
    if match.clock.held:
        return
    warnings = [alert for alert in match.clock.reached(now) if alert is not Alert.CLAIM]
    for seat in match.present:
        if seat in match.awaited:
            alert = max(warnings, default=Alert.NONE)
            if match.is_absent(seat):
                alert = only if (only := _only_reminder(match)) in warnings else Alert.NONE
        else:
            alert = Alert.CLAIM if match.claimable and match.clock.overdue else Alert.NONE
        if alert > match.seats[seat].last_alert:
            yield seat, alert


def _only_reminder(match: Match) -> Alert:
    """For a player who has not shown up. The starter has just been called, so theirs can wait."""
    can_wait = not match.log and Alert.REMINDER in match.clock.alerts
    return Alert.REMINDER if can_wait else Alert.NUDGE


def _watching(match: Match, look: Look | None, now: float) -> bool:
    if look is None:
        return False
    if match.terms.pace is Pace.LIVE:  # a player who is waiting watches without doing anything
        return now < look.at + AT_THE_TABLE
    return look.turn == match.turn and now < look.at + A_GLANCE


def _leaves_at(match: Match, seat: int, looks: Looks) -> float:
    look = looks.get(seat)
    return look.at + AT_THE_TABLE if look and look.turn == match.turn else 0


def _with_alert(match: Match, seat: int, alert: Alert) -> Match:
    player = match.seats[seat]
    pending = alert if player.preferences.nudges else Alert.NONE
    return match.with_seat(seat, replace(player, last_alert=alert, pending_alert=pending))
