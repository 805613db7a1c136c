"""Dealing out the hidden cards in ways that fit a view."""

import numpy as np

from engine.jaipur.cards import BONUSES, Card
from engine.jaipur.computer import simulator
from engine.jaipur.computer.actions import KINDS, Ints, counted
from engine.jaipur.computer.budget import Budget
from engine.jaipur.computer.inference import possible_hands, read_hands
from engine.jaipur.computer.simulator import MEAN_BONUS, Rounds
from engine.jaipur.moves import Exchange
from engine.jaipur.views import RoundView

_MEANS = dict(zip(BONUSES, MEAN_BONUS.tolist(), strict=True))
_REPLAY_PRICE = 70e-6
_READING_PRICE = 9e-6


class Worlds:
    """The rounds that the player to move might be in."""

    def __init__(self, view: RoundView, rng: np.random.Generator) -> None:
        self.deck_size = view.deck_size
        self._rng = rng
        self._history = view.history
        self.known = as_known(view)
        self.unseen_luck = [np.array(view.unseen_bonuses(n), int) - _MEANS[n] for n in BONUSES]
        """By stack, what each bonus token that the mover has not seen is worth over the mean."""
        self._unseen: Ints = self.known["deck_counts"][0]
        self.belief = possible_hands(self._unseen, self._unseen.sum() - view.deck_size)

    def read_rival(self, budget: Budget) -> None:
        """Favour the hands that explain the rival's moves, as far as the budget allows."""
        hands = self.belief.hands
        turns = min(budget.effort.past_positions // len(hands), (len(self._history) + 1) // 2)
        if turns and len(hands) > 1:
            budget.spend(len(self._history) * _REPLAY_PRICE + turns * len(hands) * _READING_PRICE)
            self.belief = read_hands(self._holding(hands), hands, self._history, turns)

    def sample(self, count: int) -> Rounds:
        hands = self._hidden_hands(count)
        worlds, decks = self._holding(hands), self._decks(hands)
        worlds["deck"][:, : decks.shape[1]] = decks
        for number, unseen in enumerate(self.unseen_luck):
            luck = self._rng.permuted(np.tile(unseen, (count, 1)), axis=1)
            height = self.known["bonuses_left"][0, number]
            worlds["bonus_luck"][:, number, :height] = luck[:, :height]
            worlds["rival"]["luck"] += luck[:, height:].sum(axis=1)
        return worlds

    def _holding(self, hands: Ints) -> Rounds:
        worlds = simulator.select(self.known, np.zeros(len(hands), np.intp))
        worlds["rival"]["held"] += hands
        worlds["deck_counts"] = self._unseen - hands
        return worlds

    def _hidden_hands(self, count: int) -> Ints:
        """Evenly spaced through the odds, so that each hand gets close to its due share."""
        bounds = self.belief.odds.cumsum()
        points = (self._rng.permutation(count) + self._rng.random()) / count
        picks: Ints = np.searchsorted(bounds[:-1], points * bounds[-1])
        return self.belief.hands[picks]

    def _decks(self, hands: Ints) -> Ints:
        """The unseen cards outside each hand, shuffled.

        Each shuffle is used at every cut, so each card comes first about equally often. That
        removes much of the luck from a small sample.
        """
        unseen = self._unseen
        kinds = np.repeat(np.arange(len(KINDS)), unseen)
        count, size = len(hands), max(len(kinds), 1)
        copy = np.arange(len(kinds)) - np.repeat(unseen.cumsum() - unseen, unseen)
        shuffles = self._rng.random((count // size + 1, len(kinds))).argsort(axis=1)
        shuffle, cut = np.divmod(np.arange(count)[:, None], size)
        order = shuffles[shuffle, (cut + np.arange(len(kinds))) % size]
        in_deck = copy[order] >= np.take_along_axis(hands, kinds[order], axis=1)
        decks: Ints = kinds[order][in_deck].reshape(count, -1)
        return decks


def as_known(view: RoundView) -> Rounds:
    """One round, with everything hidden left blank, and all the unseen cards in the deck."""
    known = np.zeros(1, simulator.ROUND)
    mover, rival = known["mover"], known["rival"]
    for trader, seat in ((mover, view.to_move), (rival, 1 - view.to_move)):
        seen = view.traders[seat]
        trader["rupees"] = seen.goods_rupees + sum(_MEANS[size] for size in seen.bonus_sizes)
        trader["bonuses"], trader["tokens"] = len(seen.bonus_sizes), len(seen.tokens)
        herd = (Card.CAMEL,) * view.counted_herd(seat)
        trader["shown"] = counted(view.known_goods(seat) + herd)
        trader["held"] = counted((seen.hand or view.known_goods(seat)) + herd)
    mover["luck"] = view.traders[view.to_move].known_rupees - mover["rupees"]
    known["market"] = counted(view.market)
    known["stacks"] = [len(stack) for stack in view.stacks]
    known["bonuses_left"] = view.bonuses_left
    known["deck_size"], known["deck_counts"] = view.deck_size, counted(view.unseen())
    for turn in reversed(view.history):
        if not isinstance(turn.move, Exchange):
            break
        known["exchanges"] += 1
    return known
