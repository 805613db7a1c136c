"""Two simple Jaipur players to measure the computer against. Both use the engine itself."""

from dataclasses import dataclass, field
from math import log, sqrt
from random import Random
from time import process_time

from engine.jaipur import Round
from engine.jaipur.cards import (
    BONUSES,
    GOODS,
    HAND_LIMIT,
    Card,
    bonus_for,
    goods_in,
    smallest_sale,
    without,
)
from engine.jaipur.computer.actions import cards_of
from engine.jaipur.computer.memory import Memory
from engine.jaipur.moves import Exchange, Move, Sell, Take, TakeCamels
from engine.jaipur.round import Trader
from engine.jaipur.scoring import Bonus
from engine.jaipur.views import RoundView

BONUS_WORTH = {None: 0, 3: 2, 4: 5, 5: 9}
EXPLORATION = 0.7


def greedy(view: RoundView, rng: Random) -> Move:
    """The move worth most at once, with ties settled by chance."""

    def top_tokens(*cards: Card) -> int:
        return sum(sum(view.stack(card)[:1]) for card in cards if card is not Card.CAMEL)

    def worth(move: Move) -> float:
        match move:
            case Sell(_, count):
                return view.quote(move)[0] + BONUS_WORTH[bonus_for(count)]
            case Take(good):
                return top_tokens(good) + 0.5
            case TakeCamels():
                return view.market.count(Card.CAMEL)
            case Exchange(take, give):
                return top_tokens(*take) - top_tokens(*give) - 3

    return max(view.legal_moves(), key=lambda move: (worth(move), rng.random()))


@dataclass(slots=True)
class _Node:
    wins: float = 0
    visits: int = 0
    available: int = 1
    children: dict[Move, "_Node"] = field(default_factory=dict)

    def bound(self) -> float:
        return self.wins / self.visits + EXPLORATION * sqrt(log(self.available) / self.visits)


def tree_search(view: RoundView, rng: Random, budget: float) -> Move:
    """Single-observer information-set Monte Carlo tree search, with random playouts.

    It remembers what the computer remembers. Its budget is processor time, so a busy machine
    does not weaken it.
    """
    deadline, memory, root = process_time() + budget, Memory.of(view), _Node()
    while not root.children or process_time() < deadline:
        _iterate(root, _guess(view, memory, rng), rng)
    return max(root.children.items(), key=lambda item: (item[1].visits, item[1].wins))[0]


def _iterate(node: _Node, round_: Round, rng: Random) -> None:
    path: list[tuple[_Node, int]] = []
    while not round_.result and (node.visits or not path):
        moves = round_.legal_moves()
        tried = {move: node.children[move] for move in moves if move in node.children}
        for child in tried.values():
            child.available += 1
        if untried := [move for move in moves if move not in tried]:
            move = rng.choice(untried)
        else:
            move = max(tried, key=lambda move: tried[move].bound())
        node = node.children.setdefault(move, _Node())
        path.append((node, round_.to_move))
        round_ = round_.play(move)
    while not round_.result:
        round_ = round_.play(rng.choice(_plain_moves(round_)))
    for node, seat in path:
        node.visits += 1
        node.wins += {seat: 1, None: 0.5}.get(round_.result.winner, 0)


def _plain_moves(round_: Round) -> list[Move]:
    """Playouts leave out exchanges, which would make them many times longer and slower."""
    hand = round_.traders[round_.to_move].hand
    moves: list[Move] = [Sell(g, n) for g in GOODS if (n := hand.count(g)) >= smallest_sale(g)]
    if len(hand) < HAND_LIMIT:
        moves += [Take(good) for good in GOODS if good in round_.market]
    return [*moves, TakeCamels()] if Card.CAMEL in round_.market else moves


def _guess(view: RoundView, memory: Memory, rng: Random) -> Round:
    """A round that fits the view."""
    hidden = rng.sample(goods_in(cards_of(memory.unseen)), memory.rival_hidden)
    deck = list(without(cards_of(memory.unseen), hidden))
    rng.shuffle(deck)
    stacks = {size: memory.unseen_bonuses(size) for size in BONUSES}
    for stack in stacks.values():
        rng.shuffle(stack)
    me, rival = view.traders[view.to_move], view.traders[1 - view.to_move]
    mine = tuple(Bonus(size, value) for size in BONUSES for value in memory.bonuses[size])
    theirs = tuple(Bonus(size, stacks[size].pop()) for size in rival.bonus_sizes)
    traders = (
        Trader(tokens=me.tokens, bonuses=mine).trade(cards_of(memory.held)),
        Trader(tokens=rival.tokens, bonuses=theirs).trade((*cards_of(memory.rival_shown), *hidden)),
    )
    return Round(
        deck=tuple(deck),
        market=view.market,
        traders=traders[::-1] if view.to_move else traders,
        stacks=dict(zip(GOODS, view.stacks, strict=True)),
        bonus_stacks={size: tuple(stack) for size, stack in stacks.items()},
        starter=view.to_move,
    )
