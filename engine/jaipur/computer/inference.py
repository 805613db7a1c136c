"""Reading the rival's hidden cards from the moves they have made.

Someone who passes over a second gold probably holds no first. Every hand that the rival might
hold is replayed from the deal, and weighed by how natural it makes their moves.
"""

from typing import NamedTuple

import numpy as np

from engine.jaipur.cards import GOODS, HAND_DEALT
from engine.jaipur.computer import actions as act
from engine.jaipur.computer import simulator
from engine.jaipur.computer.actions import CAMEL, KINDS, Floats, Ints
from engine.jaipur.computer.facts import afterstates
from engine.jaipur.computer.network import shipped
from engine.jaipur.computer.policy import shortfall
from engine.jaipur.computer.simulator import Rounds
from engine.jaipur.views import Turn

# People are less predictable than the network, and any move may be a whim.
_SOFTENING = 1.6
_WHIM = 0.1

_HANDS = [act.lots(GOODS, size) for size in range(HAND_DEALT + 1)]


class Belief(NamedTuple):
    hands: Ints
    """Every set of cards that the hidden part of the rival's hand might be."""
    odds: Floats


def possible_hands(unseen: Ints, hidden: int) -> Belief:
    """The odds from counting cards alone."""
    hands = _HANDS[hidden][(_HANDS[hidden] <= unseen).all(axis=1)]
    return Belief(hands, act.ways_to_draw(unseen, hands))


def read_hands(now: Rounds, hands: Ints, history: tuple[Turn, ...], most_turns: int) -> Belief:
    """The odds given the rival's last `most_turns` moves. `now` has a round for each hand."""
    actions = [act.action_of(turn.move, turn.camels) for turn in history]
    rounds = _as_dealt(now, history, actions)
    dealt = rounds["rival" if len(history) % 2 == 0 else "mover"]["held"]
    odds = act.ways_to_draw((dealt + now["deck_counts"])[:, :CAMEL], dealt[:, :CAMEL])

    turns = range(len(history) - 1, -1, -2)[:most_turns]
    faced = []
    for number, action in enumerate(actions):
        if number in turns:
            faced.append(rounds)
        rounds = simulator.play(rounds, np.full(len(hands), action))
    made = np.repeat([actions[number] for number in reversed(turns)], len(hands))
    chances = _chance_of(np.concatenate(faced), made)
    return Belief(hands, odds * chances.reshape(-1, len(hands)).prod(axis=0))


def _as_dealt(now: Rounds, history: tuple[Turn, ...], actions: list[int]) -> Rounds:
    """These rounds before their first move. Of the deck, only the cards since drawn are placed."""
    rounds = simulator.untouched(len(now))
    # The rival moved last.
    starter, other = ("rival", "mover") if len(history) % 2 else ("mover", "rival")
    for then, since, moves in (("mover", starter, actions[::2]), ("rival", other, actions[1::2])):
        rounds[then]["held"] = now[since]["held"] - act.GAINED[moves].sum(axis=0)
        rounds[then]["shown"][:, CAMEL] = rounds[then]["held"][:, CAMEL]
    drawn = [card for turn in history for card in turn.drawn]
    traded = (act.GIVEN[actions] - act.TAKEN[actions]).sum(axis=0)
    rounds["market"] = now["market"] - traded - act.counted(drawn)
    rounds["deck_counts"] = now["deck_counts"] + act.counted(drawn)
    left = now["deck_size"][0]
    rounds["deck_size"] = left + len(drawn)
    rounds["deck"][:, left : left + len(drawn)] = [KINDS.index(card) for card in reversed(drawn)]
    return rounds


def _chance_of(rounds: Rounds, made: Ints) -> Floats:
    """How likely each round's mover was to make that round's move."""
    index, actions = act.legal_actions(rounds["market"], rounds["mover"]["held"])
    promise = shipped().promise(afterstates(rounds, index, actions))
    appeal = np.exp(-shortfall(index, promise) / _SOFTENING)
    considered = appeal[actions == made[index]] / np.bincount(index, appeal)
    chances: Floats = (1 - _WHIM) * considered + _WHIM / np.bincount(index)
    return chances
