"""Dealing out the hidden cards in ways that fit a view, and the moves that the rival has made.

Someone who passes over a second gold probably holds no first. Every hand that the rival might
hold is replayed from the deal, and weighed by how natural it makes their moves.
"""

import numpy as np

from engine.jaipur.cards import BONUSES, GOODS, HAND_DEALT, Card
from engine.jaipur.computer import actions as act
from engine.jaipur.computer import simulator
from engine.jaipur.computer.actions import CAMEL, KINDS, Floats, Ints, counted
from engine.jaipur.computer.budget import Budget
from engine.jaipur.computer.facts import afterstates
from engine.jaipur.computer.network import shipped
from engine.jaipur.computer.policy import shortfall
from engine.jaipur.computer.simulator import MEAN_BONUS, Rounds
from engine.jaipur.moves import Exchange
from engine.jaipur.views import RoundView, Turn

_MEANS = dict(zip(BONUSES, MEAN_BONUS.tolist(), strict=True))
_HANDS = [act.lots(GOODS, size) for size in range(HAND_DEALT + 1)]
_REPLAY_PRICE = 70e-6
_READING_PRICE = 9e-6

# People are less predictable than the network, and any move may be a whim.
_SOFTENING = 1.6
_WHIM = 0.1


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
        hands = _HANDS[self._unseen.sum() - view.deck_size]
        self.hands: Ints = hands[(hands <= self._unseen).all(axis=1)]
        """Every set of cards that the hidden part of the rival's hand might be."""
        self.odds = act.ways_to_draw(self._unseen, self.hands)

    def read_rival(self, budget: Budget) -> None:
        """Favour the hands that explain the rival's moves, as far as the budget allows."""
        hands = self.hands
        turns = min(budget.effort.past_positions // len(hands), (len(self._history) + 1) // 2)
        if turns and len(hands) > 1:
            budget.spend(len(self._history) * _REPLAY_PRICE + turns * len(hands) * _READING_PRICE)
            self.odds = _odds_given_moves(self._holding(hands), self._history, turns)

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
        bounds = self.odds.cumsum()
        points = (self._rng.permutation(count) + self._rng.random()) / count
        picks: Ints = np.searchsorted(bounds[:-1], points * bounds[-1])
        return self.hands[picks]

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


def _odds_given_moves(now: Rounds, history: tuple[Turn, ...], most_turns: int) -> Floats:
    """The odds of each round in `now`, given the rival's last `most_turns` moves."""
    actions = [act.action_of(turn.move, turn.camels) for turn in history]
    rounds = _as_dealt(now, history, actions)
    dealt = rounds["rival" if len(history) % 2 == 0 else "mover"]["held"]
    odds = act.ways_to_draw((dealt + now["deck_counts"])[:, :CAMEL], dealt[:, :CAMEL])

    turns = range(len(history) - 1, -1, -2)[:most_turns]
    faced = []
    for number, action in enumerate(actions):
        if number in turns:
            faced.append(rounds)
        rounds = simulator.play(rounds, np.full(len(now), action))
    made = np.repeat([actions[number] for number in reversed(turns)], len(now))
    chances = _chance_of(np.concatenate(faced), made)
    odds *= chances.reshape(-1, len(now)).prod(axis=0)
    return odds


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
    rounds["market"] = now["market"] - traded - counted(drawn)
    rounds["deck_counts"] = now["deck_counts"] + counted(drawn)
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
