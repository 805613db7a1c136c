"""Rounds that the network plays against itself, and the lessons drawn from them."""

from typing import NamedTuple

import numpy as np

from engine.jaipur.cards import BONUSES, DECK, HAND_DEALT, MARKET_SIZE, OPENING_CAMELS
from engine.jaipur.computer import policy, simulator
from engine.jaipur.computer.actions import CAMEL, KINDS, Flags, Floats, Ints, counted
from engine.jaipur.computer.facts import afterstates
from engine.jaipur.computer.network import LOG_ODDS_PER_RUPEE, RUPEES_PER_UNIT, Network, Weights
from engine.jaipur.computer.simulator import Rounds

TRACE_DECAY = 0.6
TEMPERATURE = 0.2  # rupees
BLUNDER_TEMPERATURE = 10
BREADTH = 2.0
SURVEY_RATE = 0.03
BLUNDER_RATE = 0.008
HANDICAP_RATE = 0.12
HANDICAP_RUPEES = 15


class Lessons(NamedTuple):
    facts: Ints
    """A line for each position."""
    leads: Ints
    targets: Floats
    """The network's two outputs as they should be: the chance, and the lead still to be gained."""


class Surveys(NamedTuple):
    """Turns on which the judge valued every move, for the scout to learn from."""

    facts: Ints
    shortfalls: Floats
    """How much worse each move is than the best of its turn, in rupees."""
    sizes: Ints
    """The number of moves in each turn."""


class _Ply(NamedTuple):
    """One turn of all the rounds still in play."""

    rounds: Ints
    facts: Ints
    lead: Ints
    best: Floats
    chosen: Floats
    over: Flags


def deal(count: int, rng: np.random.Generator) -> Rounds:
    cards = rng.permuted(np.tile([KINDS.index(card) for card in DECK], (count, 1)), axis=1)
    dealt = np.cumsum([HAND_DEALT, HAND_DEALT, MARKET_SIZE - len(OPENING_CAMELS)])
    first, second, market, deck = np.split(np.eye(len(KINDS), dtype=np.int8)[cards], dealt, axis=1)
    rounds = simulator.untouched(count)
    for trader, hand in ((rounds["mover"], first), (rounds["rival"], second)):
        trader["held"] = hand.sum(axis=1)
        trader["shown"][:, CAMEL] = trader["held"][:, CAMEL]  # the hand's size gives it away
    rounds["market"] = market.sum(axis=1) + counted(OPENING_CAMELS)
    rounds["deck_counts"] = deck.sum(axis=1)
    rounds["deck_size"] = deck.shape[1]
    rounds["deck"][:, : deck.shape[1]] = cards[:, dealt[-1] :]
    for number, stack in enumerate(BONUSES.values()):
        luck = np.tile(stack - simulator.MEAN_BONUS[number], (count, 1))
        rounds["bonus_luck"][:, number, : len(stack)] = rng.permuted(luck, axis=1)
    return rounds


def self_play(weights: Weights, count: int, seed: tuple[int, ...]) -> tuple[Lessons, Surveys]:
    network, rng = Network(weights), np.random.default_rng(seed)
    rounds, live = deal(count, rng), np.arange(count)
    # Equal players seldom drift far apart, but the computer must also judge lopsided rounds.
    for trader in (rounds["mover"], rounds["rival"]):
        handicapped = rng.random(count) < HANDICAP_RATE
        trader["rupees"] = handicapped * rng.geometric(1 / HANDICAP_RUPEES, count)
    plies: list[_Ply] = []
    surveys: list[Surveys] = []
    outcomes = np.zeros((2, count, 2), np.float32)
    while len(rounds):
        # One roll decides both, so that a blunder is picked from all the moves.
        roll = rng.random(len(rounds))
        surveyed = roll < SURVEY_RATE
        temperature = np.where(roll < BLUNDER_RATE, BLUNDER_TEMPERATURE, TEMPERATURE)
        options = policy.options(network, rounds, np.where(surveyed, np.inf, BREADTH))
        best = options.values[options.best(policy.utility(options.values))]
        costs = _costs(options, best)
        surveys.append(_survey(rounds, options, costs, surveyed))

        chosen = options.best(temperature[options.round] * rng.gumbel(size=len(costs)) - costs)
        facts, lead = afterstates(rounds, options.round[chosen], options.actions[chosen])
        rounds = simulator.play(rounds, options.actions[chosen])

        over = rounds["over"]
        seat, ended = len(plies) % 2, simulator.outcome(rounds[over])
        outcomes[seat, live[over]] = ended
        outcomes[1 - seat, live[over]] = simulator.opposite(ended)
        plies.append(_Ply(live, facts.T.astype(np.int16), lead, best, options.values[chosen], over))
        rounds, live = simulator.select(rounds, np.flatnonzero(~over)), live[~over]
    return _lessons(plies, outcomes), Surveys(*map(np.concatenate, zip(*surveys, strict=True)))


def _costs(options: policy.Candidates, best: Floats) -> Floats:
    """How much worse each move is than the best, in rupees, whether the round is close or not."""
    chance = best[:, 0]
    rupee = policy.CHANCE_PER_RUPEE + LOG_ODDS_PER_RUPEE * chance * (1 - chance)
    return policy.shortfall(options.round, policy.utility(options.values)) / rupee[options.round]


def _survey(rounds: Rounds, options: policy.Candidates, costs: Floats, surveyed: Flags) -> Surveys:
    wanted = surveyed[options.round]
    facts, _ = afterstates(rounds, options.round[wanted], options.actions[wanted])
    return Surveys(facts.T.astype(np.int16), costs[wanted], np.bincount(options.round)[surveyed])


def _lessons(plies: list[_Ply], returns: Floats) -> Lessons:
    """TD(λ) targets, worked backwards from each seat's outcome.

    A seat learns only from its own later values, since the rival's leave out its private cards.
    The return follows the best move's value, so a seat is not blamed for its own exploring.
    """
    lessons = []
    for number, ply in reversed(list(enumerate(plies))):
        target = returns[number % 2, ply.rounds]
        returns[number % 2, ply.rounds] = ply.best + TRACE_DECAY * (target - ply.chosen)
        chance, to_gain = target[:, 0], (target[:, 1] - ply.lead) / RUPEES_PER_UNIT
        targets = np.column_stack([chance.clip(0, 1), to_gain]).astype(np.float32)
        lessons.append([column[~ply.over] for column in (ply.facts, ply.lead, targets)])
    return Lessons(*map(np.concatenate, zip(*lessons, strict=True)))
