"""Par for a deal: what the computer makes of it against the opponent that everyone meets."""

from engine.jaipur.match import JAIPUR
from engine.jaipur.moves import Move
from engine.jaipur.views import MatchView


def reply(view: MatchView, seed: bytes) -> Move:
    """The opponent's move: always the same for this view and seed, and about 0.2 s at most."""
    # Imported here so that only the process that thinks pays for NumPy and the weights.
    from engine.jaipur.computer import repeatable_move

    return repeatable_move(view.round, seed)


def margin(view: MatchView, seat: int) -> int:
    """By how many rupees a seat is ahead over the rounds that have been scored."""
    return sum(result.rupees[seat] - result.rupees[1 - seat] for result in view.results)


def par(seed: bytes, seat: int) -> int:
    """The margin that `hard` makes from this seat of a one-round match. It takes a few seconds."""
    state = JAIPUR.start(seed, 2, JAIPUR.with_defaults({"length": "round"}))
    while state.waiting_for:
        (mover,) = state.waiting_for
        state = state.play(mover, reply(state.view(mover), seed))
    return margin(state.view(seat), seat)
