"""The daily deal's opponent, and the margin by which a result and par are measured."""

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
