"""How far a draw favoured a player: their chance after it, less the mean over all it might be.

Luck so measured averages zero whoever plays, and however the network errs.
"""

from dataclasses import replace
from statistics import fmean

import numpy as np

from engine.jaipur.cards import BONUSES, Card
from engine.jaipur.computer import policy, simulator
from engine.jaipur.computer.actions import Floats, Ints, action_of, counted
from engine.jaipur.computer.facts import afterstates
from engine.jaipur.computer.network import shipped
from engine.jaipur.computer.simulator import MEAN_BONUS, Rounds
from engine.jaipur.computer.worlds import as_known
from engine.jaipur.moves import Move
from engine.jaipur.round import Round

_BREADTH = 3.0


def luck_of(round_: Round, move: Move) -> float:
    """The winning chance that the mover owes to this move's draw and, at first, to the deal."""
    return _drawn(round_, move) + (0 if round_.history else luck_of_deal(round_))


def luck_of_deal(round_: Round) -> float:
    """What the starter's hand is worth beside the other's."""
    swapped = replace(round_, traders=round_.traders[::-1])
    own, other = _chances(np.concatenate([as_it_is(round_), as_it_is(swapped)]))
    return float(own - other)


def _drawn(round_: Round, move: Move) -> float:
    played = round_.play(move)
    turn = played.history[-1]
    action = np.array([action_of(move, turn.camels)])
    if turn.bonus:
        chances = _with_each_token(round_, move, action, turn.bonus)
        return chances[0] - fmean(chances)
    if played.result or not turn.drawn:
        return 0
    _, refills, odds = simulator.every_refill(simulator.before_refill(as_it_is(round_), action))
    rivals = _chances(refills)
    real = (refills["market"] == counted(played.market)).all(axis=1)
    return float(rivals @ odds - rivals[real][0])


def _with_each_token(round_: Round, sale: Move, action: Ints, size: int) -> list[float]:
    """The seller's chance with each token that is left in the bonus stack, from the top."""
    stack = round_.bonus_stacks[size]
    sold = (
        replace(round_, bonus_stacks={**round_.bonus_stacks, size: (v,)}).play(sale) for v in stack
    )
    if results := [after.result for after in sold if after.result]:
        return [{round_.to_move: 1, None: 0.5}.get(result.winner, 0) for result in results]
    each = np.arange(len(stack))
    rounds = simulator.select(as_it_is(round_), np.zeros_like(each))
    rounds["mover"]["luck"] += stack - MEAN_BONUS[list(BONUSES).index(size)]
    values = shipped().values(afterstates(rounds, each, action.repeat(len(stack))))
    return [float(chance) for chance in values[:, 0]]


def _chances(rounds: Rounds) -> Floats:
    """Each mover's chance, on what they can know."""
    options = policy.options(shipped(), rounds, _BREADTH)
    chances: Floats = options.values[options.best(options.values[:, 0]), 0]
    return chances


def as_it_is(round_: Round) -> Rounds:
    """The round in the simulator, with the rival's secrets but not the order of the deck."""
    view, rival = round_.view(round_.to_move), round_.traders[1 - round_.to_move]
    rounds = as_known(view)
    rounds["rival"]["held"] = counted(rival.hand + (Card.CAMEL,) * rival.herd)
    rounds["rival"]["luck"] = sum(won.value - fmean(BONUSES[won.size]) for won in rival.bonuses)
    rounds["deck_counts"] = counted(round_.deck)
    return rounds
