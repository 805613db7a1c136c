"""`python -m training.puzzles`: find the puzzles of `/jaipur puzzle`, and write their file.

Thousands of rounds are played at once, much as `normal` plays. Only a position in which the
network likes a single move goes to the solver. Set OPENBLAS_NUM_THREADS=1.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count
from random import Random

import numpy as np

from engine.jaipur import puzzles
from engine.jaipur.cards import BONUSES
from engine.jaipur.computer import appraise, choose_move, policy, simulator
from engine.jaipur.computer.actions import KINDS, move_of
from engine.jaipur.computer.budget import Budget
from engine.jaipur.computer.endgame import Endgame, may_end
from engine.jaipur.computer.luck import as_it_is
from engine.jaipur.computer.network import shipped
from engine.jaipur.computer.policy import STYLES
from engine.jaipur.computer.simulator import MEAN_BONUS, Rounds
from engine.jaipur.computer.worlds import Worlds
from engine.jaipur.moves import Move
from engine.jaipur.round import Round
from engine.jaipur.views import RoundView

WANTED = {1: 20, 3: 300}
"""By the turns that the win takes, the rival's included."""
FEWEST_MOVES = 5
"""With fewer to choose from, guessing would do."""
CLEARLY_LOWER = 0.85
LOOK_SECONDS = 0.3

_SAFELY_LOWER = 0.8  # so that a second opinion agrees
_PROOF_SECONDS = 0.03
_ROUNDS_AT_ONCE = 300
_BREADTH = 3.0
_TRIES = 8


def only_win(view: RoundView, rng: Random, others_below: float = CLEARLY_LOWER) -> Move | None:
    """The one move that is proved to win, if the computer rates every other clearly lower."""
    (best, chance), *others = appraise(view, rng, LOOK_SECONDS, timed=False)
    return best if chance == 1 and others[0][1] < others_below else None


def main() -> None:
    found: list[tuple[tuple[int, ...], str]] = []
    have: Counter[int] = Counter()
    for first in count(0, _ROUNDS_AT_ONCE):
        for number, round_, action in _leads(range(first, first + _ROUNDS_AT_ONCE), found):
            view, move = round_.view(round_.to_move), move_of(action)
            turns = 1 if view.ends_round(move) else 3
            if have[turns] == WANTED[turns] or not _proved(view, action, turns):
                continue
            if only_win(view, Random(number), _SAFELY_LOWER) == move:
                have[turns] += 1
                order = (turns, _misses(view, move), len(view.legal_moves()), number)
                found.append((order, _line(number, round_, _won(round_.play(move)))))
        puzzles.FILE.write_text("".join(f"{line}\n" for _, line in sorted(found)), "ascii")
        print(f"{len(found)} puzzles in {first + _ROUNDS_AT_ONCE} rounds", flush=True)
        if have == WANTED:
            return


def _leads(
    numbers: range, found: list[tuple[tuple[int, ...], str]]
) -> Iterator[tuple[int, Round, int]]:
    """Each deal's promising positions with their likely action, until it has given a puzzle."""
    deals = [puzzles.deal(number).rounds[0] for number in numbers]
    played, leads = _play(np.concatenate([_simulated(deal) for deal in deals]), numbers.start)
    for place, likely in leads.items():
        round_, before = deals[place], len(found)
        for turn, action in enumerate(played[place][: max(likely) + 1]):
            if turn in likely and len(found) == before:
                yield numbers[place], round_, likely[turn]
            round_ = round_.play(move_of(action))


def _play(rounds: Rounds, seed: int) -> tuple[dict[int, list[int]], dict[int, dict[int, int]]]:
    """By round: its actions, and by turn the action that alone looked like winning."""
    rng, style, live = np.random.default_rng(seed), STYLES["normal"], np.arange(len(rounds))
    played, leads = defaultdict(list), defaultdict(dict)
    while len(rounds):
        options = policy.options(shipped(), rounds, _BREADTH)
        chances, margins = options.values.T
        best = options.best(chances)
        others = chances.copy()
        others[best] = 0
        alone = (others[options.best(others)] < _SAFELY_LOWER) & (chances[best] > _SAFELY_LOWER)
        alone &= may_end(rounds, 3) & (np.bincount(policy.allowed(rounds)[0]) >= FEWEST_MOVES)
        for place, action in zip(live[alone], options.actions[best[alone]], strict=True):
            leads[place][len(played[place])] = action
        rupees, _, _ = simulator.proceeds(rounds, options.round, options.actions)
        appeal = margins + style.impatience * rupees + rng.normal(0, style.vagueness, len(rupees))
        actions = options.actions[options.best(appeal)]
        for place, action in zip(live, actions, strict=True):
            played[place].append(action)
        rounds = simulator.play(rounds, actions)
        going = np.flatnonzero(~rounds["over"])
        rounds, live = simulator.select(rounds, going), live[going]
    return played, leads


def _simulated(deal: Round) -> Rounds:
    rounds = as_it_is(deal)
    rounds["deck"][0, : len(deal.deck)] = [KINDS.index(card) for card in reversed(deal.deck)]
    for number, size in enumerate(BONUSES):
        stack = deal.bonus_stacks[size][::-1]
        rounds["bonus_luck"][0, number, : len(stack)] = stack - MEAN_BONUS[number]
    return rounds


def _proved(view: RoundView, action: int, turns: int) -> bool:
    budget = Budget(_PROOF_SECONDS, timed=False)
    with budget.up_to(1):
        endgame = Endgame(Worlds(view, np.random.default_rng(0)), budget)
        return not endgame.risks(np.array([action]), turns)[0]
    return False


def _misses(view: RoundView, answer: Move) -> int:
    """How hard it is: how often the levels with human habits play something else."""
    tries = ((level, Random(seed)) for level in STYLES for seed in range(_TRIES))
    return sum(choose_move(view, level, rng) != answer for level, rng in tries)


def _won(answered: Round) -> Round:
    """The end, after the reply that comes closest and the solver's last move."""
    if answered.result:
        return answered
    seat = 1 - answered.to_move

    def lead(round_: Round) -> int:
        if round_.result:
            return round_.result.rupees[seat] - round_.result.rupees[1 - seat]
        view = round_.view(seat)
        return max(lead(round_.play(m)) for m in view.legal_moves() if view.ends_round(m))

    replies = map(answered.play, answered.legal_moves())
    replied = min(replies, key=lambda round_: (round_.result is not None, lead(round_)))
    if replied.result:
        return replied
    return replied.play(choose_move(replied.view(seat), "hard", Random(0), 0))


def _line(number: int, start: Round, won: Round) -> str:
    round_, places = puzzles.deal(number).rounds[0], []
    for turn in won.history:
        places.append(str(round_.legal_moves().index(turn.move)))
        round_ = round_.play(turn.move)
    places.insert(len(start.history), "|")
    return f"{number}: {' '.join(places)}"


if __name__ == "__main__":
    main()
