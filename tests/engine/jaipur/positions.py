"""Rounds set up by hand, and rounds reached by chance."""

from dataclasses import replace
from random import Random

from hypothesis import strategies as st

from engine.jaipur import Round, parse_move
from engine.jaipur.cards import BONUSES, DECK, TOKENS, Card, tidy
from engine.jaipur.round import Trader
from tests.sim import sensible


def cards(names):
    return tidy(Card(name) for name in names.split())


def position(market="camel camel gold gold spice", hand="", herd=0, stacks=None, **changes):
    """Seat 0 is to move, with this hand and herd."""
    dealt = Round.deal(DECK, BONUSES)
    traders = (Trader(cards(hand), herd), Trader(cards("cloth"), 0))
    round_ = replace(dealt, market=cards(market), traders=traders, stacks=TOKENS | (stacks or {}))
    return replace(round_, **changes)


def after(round_, *moves):
    for move in moves:
        round_ = round_.play(parse_move(move))
    return round_


def played(seed, turns):
    rng = Random(seed)
    bonuses = {size: rng.sample(values, len(values)) for size, values in BONUSES.items()}
    round_ = Round.deal(rng.sample(DECK, len(DECK)), bonuses)
    while len(round_.history) < turns and not round_.result:
        round_ = round_.play(sensible(round_.legal_moves(), rng))
    return round_


def with_other_secrets(round_, viewer, rng):
    """The same round, but for everything that this viewer may not know."""
    hidden = [seat for seat in (0, 1) if seat != viewer]
    unseen = [*round_.deck, *(card for seat in hidden for card in round_.traders[seat].hand)]
    rng.shuffle(unseen)
    unseen.sort(key=lambda card: card is not Card.CAMEL)  # hands hold no camels
    traders = list(round_.traders)
    for seat in hidden:
        trader = replace(traders[seat], hand=tidy(unseen.pop() for _ in traders[seat].hand))
        if not round_.result:
            bonuses = [replace(b, value=rng.choice(BONUSES[b.size])) for b in trader.bonuses]
            herd = trader.herd and rng.randint(1, 9)
            trader = replace(trader, herd=herd, bonuses=tuple(bonuses))
        traders[seat] = trader
    stacks = {n: tuple(rng.sample(BONUSES[n], len(s))) for n, s in round_.bonus_stacks.items()}
    deck = tuple(rng.sample(unseen, len(unseen)))
    return replace(round_, deck=deck, traders=tuple(traders), bonus_stacks=stacks)


rounds = st.builds(played, st.integers(0, 10**6), st.integers(0, 70))
