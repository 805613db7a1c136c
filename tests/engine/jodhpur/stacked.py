"""Races set up by hand.

Flips are written "9H 2S, * AC", with * for a Joker. A road is one spot per seat: "L3+1!" is the
left lane, space 3, with one rickshaw ahead in the queue, broken down.
"""

import re
from dataclasses import replace
from unittest.mock import patch

from engine.jodhpur.cards import JOKER, SUITS, Columns, Lane, PlayingCard
from engine.jodhpur.moves import Guess, read_move
from engine.jodhpur.race import Race
from engine.jodhpur.road import Rickshaw, Road

SEED = bytes(32)
LANES = {"L": Lane.LEFT, "R": Lane.RIGHT}


def card(text):
    if text == "*":
        return JOKER
    return PlayingCard(int(text[:-1].replace("A", "1")), SUITS["HSDC".index(text[-1])])


def dealt(flips, seats=4, specials=False, seed=SEED):
    left, right = zip(*(map(card, pair.split()) for pair in flips.split(",")), strict=True)
    with patch.object(Columns, "deal", return_value=Columns(left, right)):
        return Race.start(seed, seats, {"specials": specials})


def racing(road, flips="9C 2C", specials=False):
    """Guesses are open, and seat 0 holds the Mega Fan."""
    rickshaws = tuple(
        Rickshaw(seat, LANES[lane], int(space), int(ahead or 0), bool(broken))
        for seat, (lane, space, ahead, broken) in enumerate(
            re.findall(r"([LR])(\d+)(\+\d)?(!)?", road)
        )
    )
    race = dealt(f"2H 3H, 4H 5H, {flips}", len(rickshaws), specials)
    return replace(race, road=Road(rickshaws), called=())


def spots(race):
    rickshaws = sorted(race.road.rickshaws, key=lambda each: each.seat)
    return " ".join(
        f"{each.lane[0].upper()}{each.space}{f'+{each.ahead}' * bool(each.ahead)}"
        + "!" * each.broken
        for each in rickshaws
    )


def play(race, *moves):
    """Each move is a seat and its notation: "0 guess left"."""
    for move in moves:
        race = race.play(int(move[0]), read_move(move[2:]))
    return race


def flip(race, guesses):
    """Every seat guesses, L or R, in seat order."""
    for seat in race.waiting_for:
        race = race.play(seat, Guess(LANES[guesses[seat]]))
    return race
