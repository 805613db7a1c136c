"""When a match next needs the clock, and what happens then. Every function is pure."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from data.models import Pace, Stage, Status
from host import turns
from host.match import Match

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60

NUDGE_AFTER = MINUTE
AT_THE_TABLE = 2 * MINUTE  # how long after a player last looked they count as still there
REMIND_BEFORE = 2 * HOUR
CLOSE_AFTER_DEADLINE = 7 * DAY
CLOSE_PRACTICE_AFTER = 30 * DAY
LIVE_LOBBY_LASTS = 15 * MINUTE
RELAXED_LOBBY_LASTS = DAY
LONGEST_CALM = 10 * MINUTE


def lobby_expiry(match: Match) -> float:
    return match.created_at + (LIVE_LOBBY_LASTS if match.pace is Pace.LIVE else RELAXED_LOBBY_LASTS)


def calm_until(match: Match, back_at: float) -> float:
    """Nobody could move while the bot was away, so nothing times out as soon as it is back."""
    return back_at + min(match.turn_seconds, LONGEST_CALM)


def restart_clock(before: Match, match: Match, now: float) -> Match:
    """Restart the clock if a new wait has begun."""
    if (match.status, match.turn) == (before.status, before.turn):
        if match.computer_to_move == before.computer_to_move:
            return match
        return replace(match, due_at=due_at(match))
    seats = tuple(replace(seat, alerted=Stage.FRESH, nudge=Stage.FRESH) for seat in match.seats)
    match = replace(match, turn_at=now, stage=Stage.FRESH, seats=seats)
    return replace(match, due_at=due_at(match))


def due_at(match: Match) -> float | None:
    if match.status is Status.LOBBY:
        return lobby_expiry(match)
    if not match.running:
        return None
    if match.computer_to_move is not None:
        return match.turn_at
    if match.deadline is None:
        return match.turn_at + CLOSE_PRACTICE_AFTER
    later = (at for stage, at in _stages(match).items() if stage > match.stage)
    return next(later, match.deadline + CLOSE_AFTER_DEADLINE)


def ring(
    match: Match, now: float, back_at: float, last_seen: Callable[[int], float], rng: Random
) -> Match:
    """Do what has fallen due.

    `back_at` is when play last became possible; `last_seen`, when a seat last looked this turn.
    """
    if match.due_at is None or now < match.due_at or match.computer_to_move is not None:
        return match
    reached = [stage for stage, at in _stages(match).items() if stage > match.stage and at <= now]
    if reached and reached[-1] is not Stage.OVERDUE:
        return _alert(match, reached[-1], now, last_seen)
    if now < (calm := calm_until(match, back_at)):
        # Those that fell due during the downtime are met slowly; this keeps their spacing.
        spacing = now - back_at if match.due_at <= back_at <= now else 0
        return replace(match, due_at=calm + spacing)
    if match.status is Status.LOBBY:
        return replace(match, status=Status.EXPIRED)
    if not reached:
        return turns.close(match)
    if match.game.stand_in:
        return turns.stand_in(match, rng)
    return _at_stage(match, Stage.OVERDUE)


def _stages(match: Match) -> dict[Stage, float]:
    if (deadline := match.deadline) is None:
        return {}
    times = {Stage.NUDGE: match.turn_at + NUDGE_AFTER, Stage.REMINDER: deadline - REMIND_BEFORE}
    alerts = {stage: at for stage, at in times.items() if match.turn_at < at < deadline}
    return alerts | {Stage.OVERDUE: deadline}


def _alert(match: Match, stage: Stage, now: float, last_seen: Callable[[int], float]) -> Match:
    owed = [seat for seat in match.awaited if match.seats[seat].alerted < stage]
    leaving = []
    for seat in owed:
        if (leaves_at := last_seen(seat) + AT_THE_TABLE) > now:
            leaving.append(leaves_at)
        elif match.seats[seat].preferences.nudges:
            match = match.with_seat(seat, alerted=stage, nudge=stage)
    if leaving:  # look again when the first of them could have wandered off
        following = (at for later, at in _stages(match).items() if later > stage)
        return replace(match, due_at=min([*leaving, *following]))
    return _at_stage(match, stage)


def _at_stage(match: Match, stage: Stage) -> Match:
    match = replace(match, stage=stage)
    return replace(match, due_at=due_at(match))
