"""A daily opponent that takes no time. Thinking processes import it, so it imports little."""

from random import Random

from engine.jaipur.moves import Exchange


def hasty(view, seed):
    moves = [move for move in view.legal_moves() if not isinstance(move, Exchange)]
    return Random(seed + bytes(len(view.round.history))).choice(moves)
