"""What players do to a running match, and what follows by itself. Every function is pure."""

import unicodedata
from dataclasses import replace
from random import Random
from typing import TypeVar

from data.models import Alert
from engine.game import StandIn
from engine.log import CLOSE, RESIGN, TIMEOUT, Entry, Mover
from host.errors import Refusal, StaleControl
from host.match import verdicts
from host.match.clock import Clock
from host.match.values import Gathering, Match

LONGEST_ALIAS = 32
MOST_TURNS_GIVEN = 7

T = TypeVar("T", bound=Gathering)


def play(match: Match, user_id: int, move: object, turn: int | None = None) -> Match:
    """`turn` is the one that the move was chosen for, if that matters."""
    seat = _playing(match, user_id, turn)
    return answered(match.play(seat, move), seat)


def answered(match: Match, seat: int) -> Match:
    """The player has come to the table, which is all that a nudge asks."""
    player = match.seats[seat]
    asked = match.running and player.pending_alert
    return match.with_seat(seat, replace(player, pending_alert=Alert.NONE)) if asked else match


def resign(match: Match, user_id: int) -> Match:
    return match.after(Entry(_playing(match, user_id), RESIGN))


def claim(match: Match, user_id: int, turn: int) -> Match:
    """Win on time."""
    if _playing(match, user_id, turn) in match.awaited:
        raise Refusal("It is your own move that is late. You can still make it.")
    if not (match.claimable and match.clock.overdue):
        raise Refusal("Your opponent still has time to move.")
    return forfeit(match, match.awaited[0])


def give_time(match: Match, user_id: int, turn: int, seen_extra: int, now: float) -> Match:
    """`seen_extra` is the time already given, as the giver saw it, so a double tap gives once."""
    if _playing(match, user_id, turn) in match.awaited:
        raise Refusal("It is your own move. Only the player who is waiting can give time.")
    clock = match.clock
    if not (match.claimable and clock.allowed):
        raise Refusal("Time cannot be given in this match.")
    if seen_extra != int(clock.extra):
        raise Refusal("You have just given time. Press again if you mean to give more.")
    if clock.extra >= MOST_TURNS_GIVEN * clock.allowed and not clock.expired(now):
        raise Refusal(
            "One move can be given the time of {limit} more turns, and this one has been.",
            limit=MOST_TURNS_GIVEN,
        )
    return with_new_deadline(match, clock.with_another_turn(now))


def wake(match: Match, now: float) -> Match:
    """Start a restored clock. The turn begins afresh, since nobody knew that it was theirs."""
    if not match.clock.restored:
        return match
    return with_new_deadline(match, replace(match.clock, began=now, held_at=None, restored=False))


def with_new_deadline(match: Match, clock: Clock) -> Match:
    """The alerts begin again, so that whoever is to move hears of it."""
    seats = tuple(replace(s, last_alert=Alert.NONE, pending_alert=Alert.NONE) for s in match.seats)
    return replace(match, seats=seats, clock=clock.drawing_on(match.terms.bank, match.awaited))


def rename(it: T, user_id: int, alias: str) -> T:
    alias, seat = " ".join(alias.split()), it.seat_for(user_id)
    if not 0 < len(alias) <= LONGEST_ALIAS:
        raise Refusal("A name has 1 to {limit} characters. Try another.", limit=LONGEST_ALIAS)
    others = (other for n, other in enumerate(it.seats) if n != seat)
    if look_of(alias) in {look_of(name) for s in others for name in (s.name, s.alias) if name}:
        raise Refusal("Someone else in this match goes by that name. Try another.")
    return it.with_seat(seat, replace(it.seats[seat], alias=alias))


def forfeit(match: Match, seat: int) -> Match:
    return match.after(Entry(seat, TIMEOUT, Mover.CLOCK))


def stand_in(match: Match, computer: StandIn, rng: Random) -> Match:
    """Move for everyone who missed the deadline, and unseat those who keep missing it."""
    turn = match.turn
    for seat in match.awaited:
        while match.turn == turn and seat in match.position.waiting_for:
            move = match.game.choose(match.view(seat), computer.level, rng, 0)
            match = match.play(seat, move, Mover.CLOCK)
        if match.position.misses[seat] >= computer.misses_allowed and match.running:
            match = forfeit(match, seat)
    return match


def close(match: Match) -> Match:
    return match.after(Entry(None, CLOSE, Mover.CLOCK))


def run_on(match: Match, rng: Random) -> Match:
    """Make every move that needs no one's attention."""
    while match.running and (following := _next_by_itself(match, rng)):
        match = following
    ruled_out = match.ruled_out if match.result else verdicts.in_play(match)
    return match if ruled_out is match.ruled_out else replace(match, ruled_out=ruled_out)


def _next_by_itself(match: Match, rng: Random) -> Match | None:
    if not match.present:
        return close(match)
    for seat in match.present:
        if match.seats[seat].erased:  # they were seated just as they erased their data
            return match.after(Entry(seat, RESIGN))
    for seat in match.awaited:
        allowed = match.seats[seat].preferences.routine
        if allowed and (move := match.position.state.routine_move(seat)):
            return match.play(seat, move, Mover.ROUTINE)
    if (computer := match.computer_to_move) is None or match.game.think_seconds:
        return None
    move = match.game.choose(match.view(computer), match.terms.level, rng, 0)
    return match.play(computer, move, Mover.COMPUTER)


def _playing(match: Match, user_id: int, turn: int | None = None) -> int:
    seat = match.seat_for(user_id)
    if not match.running:
        raise Refusal("That match is over, so nothing changed.")
    if seat not in match.present:
        raise Refusal("You have left this match, and the computer has your seat.")
    if turn is not None and turn != match.turn:
        raise StaleControl
    return seat


def look_of(name: str) -> str:
    """What is left of a name for a reader who is not looking closely."""
    plain = unicodedata.normalize("NFKD", name).casefold()
    return "".join(char for char in plain if unicodedata.category(char)[0] in "LNS")
