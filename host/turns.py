"""What players do to a running match, and what follows by itself. Every function is pure."""

from dataclasses import replace
from random import Random

from data.models import Stage, Status
from engine.log import CLOSE, RESIGN, TIMEOUT, Entry, Mover
from host.errors import Refusal, StaleControl
from host.match import Match

MISSES_ALLOWED = 3
STAND_IN_LEVEL = "easy"
LONGEST_ALIAS = 32


def play(match: Match, user_id: int, move: object, turn: int | None = None) -> Match:
    """`turn` is the one that a control was drawn for; a typed move has none."""
    seat = _playing(match, user_id, turn)
    # Through the state first, for a move that notation could not even spell.
    match.position.state.play(seat, move)
    return match.after(Entry(seat, str(move))).with_seat(seat, nudge=Stage.FRESH)


def resign(match: Match, user_id: int) -> Match:
    return match.after(Entry(_playing(match, user_id), RESIGN))


def claim(match: Match, user_id: int, turn: int, now: float, calm_until: float) -> Match:
    """Win on time."""
    seat = _playing(match, user_id, turn)
    if seat in match.awaited:
        raise Refusal("It is your own move that is late. You can still make it.")
    if match.game.stand_in or match.deadline is None or now < match.deadline:
        raise Refusal("Your opponent still has time to move.")
    if now < calm_until:
        raise Refusal(
            "The bot has only just come back, so your opponent gets a little longer. "
            f"You can claim the win <t:{calm_until:.0f}:R>."
        )
    return match.after(Entry(match.awaited[0], TIMEOUT, Mover.CLOCK))


def rename(match: Match, user_id: int, alias: str) -> Match:
    alias = " ".join(alias.split())
    if not 0 < len(alias) <= LONGEST_ALIAS:
        raise Refusal(f"A name has 1 to {LONGEST_ALIAS} characters. Try another.")
    return match.with_seat(match.seat_for(user_id), alias=alias)


def stand_in(match: Match, rng: Random) -> Match:
    """Move for everyone who missed the deadline, and unseat those who keep missing it."""
    turn = match.turn
    for seat in match.awaited:
        while match.turn == turn and seat in match.position.waiting_for:
            move = match.game.choose(match.view(seat), STAND_IN_LEVEL, rng, 0)
            match = match.after(Entry(seat, str(move), Mover.CLOCK))
        if match.position.misses[seat] >= MISSES_ALLOWED and not match.position.over:
            match = match.after(Entry(seat, TIMEOUT, Mover.CLOCK))
    return match


def close(match: Match) -> Match:
    return match.after(Entry(None, CLOSE, Mover.CLOCK))


def run_on(match: Match, rng: Random) -> Match:
    """Make every move that needs no one's attention, and notice the end."""
    while match.running:
        if match.position.over:
            return replace(match, status=Status.FINISHED)
        if not match.present:
            match = close(match)
        elif entry := _routine(match) or _quick_computer(match, rng):
            match = match.after(entry)
        else:
            break
    return match


def _routine(match: Match) -> Entry | None:
    for seat in match.awaited:
        if match.seats[seat].preferences.routine:
            move = match.position.state.routine_move(seat)
            if move is not None:
                return Entry(seat, str(move), Mover.ROUTINE)
    return None


def _quick_computer(match: Match, rng: Random) -> Entry | None:
    seat = match.computer_to_move
    if seat is None or match.game.think_seconds:
        return None
    return Entry(
        seat, str(match.game.choose(match.view(seat), match.level, rng, 0)), Mover.COMPUTER
    )


def _playing(match: Match, user_id: int, turn: int | None = None) -> int:
    seat = match.seat_for(user_id)
    if match.status is Status.LOBBY:
        raise Refusal("That match has not started yet.")
    if not match.running:
        raise Refusal("That match is over. Press **Rematch** on it to play again.")
    if seat not in match.present:
        raise Refusal("You have left this match, and the computer has your seat.")
    if turn is not None and turn != match.turn:
        raise StaleControl
    return seat
