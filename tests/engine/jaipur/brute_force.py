"""The last turns of a round, solved slowly with the engine alone, to check the computer against."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

from engine.jaipur.cards import BONUSES, goods_in, tidy, without
from engine.jaipur.moves import Exchange, Sell, Take


def immediate_wins(round_):
    """The moves that end the round and win it, whatever is hidden."""
    ending = (move for move in round_.legal_moves() if round_.play(move).result)
    return [move for move in ending if chance_at_end(round_.play(move), round_) == 1]


def guarantee(start, move, turns):
    """The chance of having won within so many turns, if the rival always makes the worst reply.

    Past three turns, this holds only for a rival with no hidden cards.
    """
    return sum(odds * _after(world, move, turns, start) for world, odds in worlds(start))


def worlds(round_):
    """The round with each hand that the rival might hold, and its odds."""
    seat = 1 - round_.to_move
    rival, shown = round_.traders[seat], _shown(round_, seat)
    unseen = tidy(round_.deck + without(rival.hand, shown))
    for hidden, odds in _lots(goods_in(unseen), len(rival.hand) - len(shown)):
        traders = list(round_.traders)
        traders[seat] = replace(rival, hand=tidy(shown + hidden))
        yield replace(round_, traders=tuple(traders), deck=without(unseen, hidden)), odds


def chance_at_end(end, start):
    """For the mover at `start`, over every bonus token that was face down to them then."""
    seat, known = start.to_move, start.traders[start.to_move].bonuses
    mine, theirs = end.result.scores[seat], end.result.scores[1 - seat]
    lead = mine.rupees - theirs.rupees + theirs.bonus_rupees
    lead -= sum(bonus.value for bonus in mine.bonuses[len(known) :])
    signs = [(bonus.size, 1) for bonus in mine.bonuses[len(known) :]]
    signs += [(bonus.size, -1) for bonus in theirs.bonuses]
    ours, others = ((len(score.bonuses), len(score.tokens)) for score in (mine, theirs))
    tie = Fraction(1, 2) if ours == others else ours > others
    swings = _swings(known, tuple(signs))
    won = sum(n * (tie if lead + swing == 0 else lead + swing > 0) for swing, n in swings.items())
    return Fraction(won, swings.total())


def _after(round_, move, turns, start):
    played = round_.play(move)
    if played.result:
        return chance_at_end(played, start)
    if turns == 1:
        return 0
    return sum(
        odds * _best(replace(round_, deck=top + without(round_.deck, top)).play(move), turns, start)
        for top, odds in _lots(tidy(round_.deck), len(played.history[-1].drawn))
    )


def _best(round_, turns, start):
    better, ideal = (max, 1) if round_.to_move == start.to_move else (min, 0)
    best = 1 - ideal
    for move in round_.legal_moves():
        if turns > 2 or not isinstance(move, Exchange):  # an exchange ends no round
            best = better(best, _after(round_, move, turns - 1, start))
        if best == ideal:
            break
    return best


@cache
def _lots(cards, size):
    ways = Counter(combinations(cards, size))
    return [(lot, Fraction(count, ways.total())) for lot, count in ways.items()]


@cache
def _swings(known, signs):
    """In how many ways the face-down tokens can move the lead by each amount."""
    swings = Counter([0])
    for size, stack in BONUSES.items():
        unseen = without(stack, [bonus.value for bonus in known if bonus.size == size])
        held = [sign for drawn, sign in signs if drawn == size]
        before, swings = swings, Counter()
        for values in permutations(unseen, len(held)):
            change = sum(sign * value for sign, value in zip(held, values, strict=True))
            swings.update({swing + change: count for swing, count in before.items()})
    return swings


def _shown(round_, seat):
    shown = Counter()
    for turn in round_.history:
        match turn.move if turn.seat == seat else None:
            case Take(good):
                shown[good] += 1
            case Exchange(take, give):
                shown = shown + Counter(take) - Counter(give)
            case Sell(good, count):
                shown -= Counter({good: count})
    return tuple(shown.elements())
