"""Solving the last turns of a round: the chance of winning that a move guarantees.

Nothing is sampled. Every hand that the rival might hold, every reply, every refill and every
value of the face-down bonus tokens is counted. A line that is still unfinished at the horizon
counts as lost, so a guarantee of 1 is a certain win.
"""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from engine.jaipur.cards import BONUSES, MARKET_SIZE
from engine.jaipur.computer import actions as act
from engine.jaipur.computer import simulator
from engine.jaipur.computer.actions import CAMEL, Flags, Floats, Ints
from engine.jaipur.computer.budget import Budget
from engine.jaipur.computer.policy import Candidates
from engine.jaipur.computer.simulator import LUCK, Rounds
from engine.jaipur.computer.worlds import Worlds
from engine.jaipur.rules import EMPTY_STACKS_TO_END

DOUBT = 1e-4
"""A chance stays this far from 0 and 1, unless it is proved to be that."""

_EXACT_TURNS = 3
_CERTAIN_TURNS = 5
_LIKELY = 0.85
"""Only a move that the network rates this highly is followed beyond `_EXACT_TURNS`."""
_SHARE, _SHARE_IF_LIKELY = 0.3, 0.75
_ROUNDING = 1e-9

_STEP_PRICE = 100e-6
_REFILL_PRICE = 0.05e-6
_POSITION_PRICE = 1.5e-6
_MOVE_PRICE = 0.3e-6


class Solution(NamedTuple):
    """What is proved of a turn's moves."""

    actions: Ints
    least: Floats
    """The chance that each guarantees."""
    exact: Flags
    """Whether it ends the round, so that the guarantee is its whole chance."""

    @property
    def wins(self) -> Flags:
        """Only the quickest certain wins, so that a player who takes one comes to the end."""
        wins: Flags = self.least == 1
        return wins

    def correct(self, options: Candidates) -> Candidates:
        """Any of the same moves, with estimates replaced where the proof knows better."""
        places = (options.actions[:, None] == self.actions).argmax(axis=1)
        estimates = np.where(self.exact[places], 0, np.maximum(options.values[:, 0], DOUBT))
        chances = np.minimum(np.maximum(estimates, self.least[places]), 1 - DOUBT)
        chances[self.wins[places]] = 1
        return options._replace(values=np.column_stack([chances, options.values[:, 1]]))


def solve(worlds: Worlds, options: Candidates, budget: Budget) -> Solution:
    """Look as far ahead as the budget reaches. Moves that end the round need no budget."""
    endgame = Endgame(worlds, budget)
    risks = endgame.risks(options.actions, 1)
    likely = options.values[:, 0] >= _LIKELY
    with budget.up_to(_SHARE_IF_LIKELY if likely.any() else _SHARE):
        if risks.all():
            risks = endgame.risks(options.actions, _EXACT_TURNS)
        if risks.all() and likely.any():
            risks[likely] *= endgame.risks(options.actions[likely], _CERTAIN_TURNS)
    ends = simulator.ends_round(worlds.known, options.round, options.actions)
    return Solution(options.actions, 1 - risks, ends)


class Endgame:
    """Works in risks, the chance of not winning, since a sum of zeros is exactly zero.

    Turns count down, and the solver has the odd ones. It must not act on what it cannot see, so
    for its turns the rival's hidden cards go back among the unseen, to be dealt for each reply.
    """

    def __init__(self, worlds: Worlds, budget: Budget) -> None:
        self._budget = budget
        self._start = worlds.known
        self._all_or_nothing = False
        self._unseen = tuple(tuple(stack.tolist()) for stack in worlds.unseen_luck)

    def risks(self, actions: Ints, turns: int) -> Floats:
        """Of each action, if the round must be won within so many turns, this one included.

        Beyond `_EXACT_TURNS` any risk counts as 1. That is far quicker, and dealing a hand twice
        keeps what is possible but not its odds.
        """
        if not may_end(self._start, min(turns, _EXACT_TURNS))[0]:  # or it is too far off to reach
            return np.ones(len(actions))
        self._all_or_nothing = turns > _EXACT_TURNS
        rounds = simulator.select(self._start, np.zeros_like(actions))
        return self._after(rounds, np.zeros((len(rounds), len(BONUSES)), np.int8), actions, turns)

    def _after(self, rounds: Rounds, earned: Ints, actions: Ints, turns: int) -> Floats:
        """The risk after each round's action. `earned` counts the solver's new bonus tokens."""
        mine = turns % 2 == 1
        after = simulator.before_refill(rounds, actions)
        if mine:
            earned = earned + rounds["bonuses_left"] - after["bonuses_left"]
        risks = np.ones(len(actions))
        if len(over := np.flatnonzero(after["over"])):
            risks[over] = self._scored(simulator.select(after, over), earned[over], mine)
        if len(going := np.flatnonzero(~after["over"] & may_end(after, turns - 1))):
            chances = self._before_reply if mine else self._after_reply
            source, following, odds = chances(simulator.select(after, going))
            later = [
                self._best(following[part], earned[going[source[part]]], turns - 1)
                for part in simulator.batches(len(source))
            ]
            risks[going] = np.bincount(source, odds * np.concatenate(later))
        return np.where(risks > (0 if self._all_or_nothing else 1 - _ROUNDING), 1, risks)

    def _before_reply(self, rounds: Rounds) -> tuple[Ints, Rounds, Floats]:
        goods = rounds["deck_counts"].copy()
        goods[:, CAMEL] = 0
        source, hands = act.lots_within(goods, rounds["deck_counts"].sum(1) - rounds["deck_size"])
        ways = act.ways_to_draw(goods[source], hands)
        dealt = simulator.select(rounds, source)
        dealt["mover"]["held"] += hands
        dealt["deck_counts"] -= hands
        hand, filled, odds = self._refills(dealt)
        return source[hand], filled, odds * (ways / np.bincount(source, ways)[source])[hand]

    def _after_reply(self, rounds: Rounds) -> tuple[Ints, Rounds, Floats]:
        source, filled, odds = self._refills(rounds)
        rival = filled["rival"]
        filled["deck_counts"] += rival["held"] - rival["shown"]
        rival["held"] = rival["shown"]
        return source, filled, odds

    def _refills(self, rounds: Rounds) -> tuple[Ints, Rounds, Floats]:
        gaps = MARKET_SIZE - rounds["market"].sum(axis=1)
        self._budget.spend(_STEP_PRICE + act.LOT_COUNTS[gaps].sum() * _REFILL_PRICE)
        return simulator.every_refill(rounds)

    def _best(self, rounds: Rounds, earned: Ints, turns: int) -> Floats:
        """The risk when each round's mover does their best: least for the solver, else most."""
        better, ideal = (np.minimum, 0) if turns % 2 else (np.maximum, 1)
        self._budget.spend(_STEP_PRICE + len(rounds) * _POSITION_PRICE)
        index, actions = act.legal_actions(rounds["market"], rounds["mover"]["held"])
        risks = np.full(len(rounds), 1.0 - ideal)
        for kind in _likeliest_first(rounds, index, actions, turns):
            open_ = np.flatnonzero(kind & (risks != ideal)[index])
            for part in simulator.batches(len(open_)):
                at, tried = index[open_[part]], actions[open_[part]]
                self._budget.spend(_STEP_PRICE + len(tried) * _MOVE_PRICE)
                found = self._after(simulator.select(rounds, at), earned[at], tried, turns)
                better.at(risks, at, found)
        return risks

    def _scored(self, rounds: Rounds, earned: Ints, mine: bool) -> Floats:
        lead = 2 * simulator.final_margin(rounds) + simulator.tie_break(rounds)
        taken = [len(unseen) for unseen in self._unseen] - rounds["bonuses_left"]
        tokens = np.hstack([earned, taken - earned])
        keys = np.ravel_multi_index(tokens.T, (len(LUCK),) * tokens.shape[1])
        _, firsts, case = np.unique(keys, return_index=True, return_inverse=True)
        table = np.array([_risks_by_lead(self._unseen, *row) for row in tokens[firsts].tolist()])
        risks: Floats = table[case, np.searchsorted(_LEADS[:-1], lead if mine else -lead)]
        return risks


def may_end(rounds: Rounds, turns: int) -> Flags:
    """Whether the solver might force the end. Nobody is ever forced to empty a stack."""
    by_tokens = (rounds["stacks"] == 0).sum(axis=1) + (turns + 1) // 2 >= EMPTY_STACKS_TO_END
    may: Flags = by_tokens | (rounds["deck_size"] < turns * MARKET_SIZE)
    return may


def _likeliest_first(rounds: Rounds, index: Ints, actions: Ints, turns: int) -> list[Flags]:
    """The moves in groups. One that settles the matter spares looking at the later groups."""
    ends = simulator.ends_round(rounds, index, actions)
    if turns == 1:
        return [ends]
    # A round's last action is mostly an exchange: the rival's easiest way to outlast the horizon.
    first = ends if turns % 2 else np.diff(index, append=-1) != 0
    return [first, ~first & ~act.IS_EXCHANGE[actions], ~first & act.IS_EXCHANGE[actions]]


_LEADS = np.arange(2 * LUCK[0] - 1, 2 * LUCK[-1] + 2)
"""In half rupees, with the tie-break as the odd half. No luck overturns the first or last."""


@lru_cache(4096)
def _risks_by_lead(unseen: tuple[tuple[int, ...], ...], *tokens: int) -> Floats:
    """The risk at each of `_LEADS`, given the solver's unseen tokens by stack, then the rival's."""
    odds = (LUCK == 0).astype(float)
    for stack, own, rivals in zip(unseen, tokens, tokens[len(unseen) :], strict=False):
        odds = np.convolve(odds, _luck_odds(stack, own, rivals), "same")
    risks: Floats = (1 - np.sign(_LEADS[:, None] + 2 * LUCK)) / 2 @ odds
    return risks


@cache
def _luck_odds(stack: tuple[int, ...], own: int, rivals: int) -> Floats:
    """The odds of each lead in `LUCK`, when the two players have so many of these tokens."""
    ways = Counter(
        2 * sum(mine) - sum(both)
        for both in combinations(stack, own + rivals)
        for mine in combinations(both, own)
    )
    odds: Floats = np.array([ways[luck] for luck in LUCK.tolist()]) / ways.total()
    return odds
