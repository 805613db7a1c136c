"""Players, and whole rounds between them, for the computer's tests and benchmarks."""

from dataclasses import replace

from engine.jaipur import Round
from engine.jaipur.cards import BONUSES, DECK, Card, without
from engine.jaipur.computer import choose_move
from engine.jaipur.game import JAIPUR
from engine.jaipur.moves import Exchange, Sell, Take, TakeCamels
from engine.jaipur.scoring import Token, bonus_for
from tests.engine.jaipur.positions import cards

BONUS_WORTH = {None: 0, 3: 2, 4: 5, 5: 9}


def level(name, budget=0.1):
    return lambda view, rng: choose_move(view, name, rng, budget)


def at_random(view, rng):
    return rng.choice(view.legal_moves())


def greedy(view, rng):
    """The move worth most at once, with ties settled by chance."""

    def top_tokens(*lot):
        return sum(sum(view.stack(card)[:1]) for card in lot if card is not Card.CAMEL)

    def worth(move):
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


def deal(name):
    return JAIPUR.start(f"strength {name}".encode(), 2, JAIPUR.with_defaults({})).rounds[0]


def dealt(hand, market):
    """The starter's view of a deal, given their five cards and the two beside the camels."""
    rival = cards("leather leather leather camel camel")
    top = (*cards(hand), *rival, *cards(market))
    return Round.deal((*top, *without(DECK, top)), BONUSES).view(0)


def own_view(round_):
    return round_.view(round_.to_move)


def positions(round_, players, rng):
    """The round before each move, and as it ends."""
    yield round_
    while not round_.result:
        round_ = round_.play(players[round_.to_move](own_view(round_), rng))
        yield round_


def with_trader(round_, seat, **changes):
    traders = list(round_.traders)
    traders[seat] = replace(traders[seat], **changes)
    return replace(round_, traders=tuple(traders))


def with_gift(round_, seat, rupees):
    tokens = (*round_.traders[seat].tokens, Token(Card.GOLD, rupees))
    return with_trader(round_, seat, tokens=tokens)
