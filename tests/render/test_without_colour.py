"""Pieces are told apart by their lines, so colour is never the only difference."""

from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageFilter

from engine.jaipur.cards import BONUSES, Card
from engine.jodhpur.cards import Suit
from render.jaipur import pieces
from render.jodhpur import sprites
from render.jodhpur.street import RICKSHAW_WIDTH

CLEARLY = 15  # pixels of line that one piece has and the other lacks


def lines(piece):
    """Where the colour changes at all, with no record of what it changes to."""
    flat = Image.alpha_composite(Image.new("RGBA", piece.size, "black"), piece).convert("RGB")
    bands = flat.filter(ImageFilter.FIND_EDGES).split()
    strongest = ImageChops.lighter(ImageChops.lighter(*bands[:2]), bands[2])
    return strongest.point(lambda contrast: 255 * (contrast > 24))


def unshared(*pair):
    first, second = map(lines, pair)
    return sum(
        ImageChops.subtract(one, other.filter(ImageFilter.MaxFilter(3))).histogram()[255]
        for one, other in ((first, second), (second, first))
    )


@pytest.mark.parametrize(
    ("draw", "kinds"),
    [
        (lambda card: pieces.card(card, 98), Card),
        (lambda size: pieces.bonus(size, 48), BONUSES),
        (lambda seat: pieces.emblem(seat, 62), (0, 1)),
        (lambda won: pieces.seal(62, won=won), (False, True)),
        (lambda suit: sprites.rickshaw(suit, RICKSHAW_WIDTH), Suit),
        (sprites.badge, Suit),
    ],
    ids=["cards", "bonuses", "emblems", "seals", "rickshaws", "badges"],
)
def test_pieces_differ_in_their_lines(draw, kinds):
    for first, second in combinations(kinds, 2):
        assert unshared(draw(first), draw(second)) >= CLEARLY, (first, second)


def test_pieces_that_differ_only_in_colour_would_not_pass():
    # Such coins lie in rows that bear their good's name and picture.
    assert unshared(pieces.coin(Card.GOLD, 5, 98), pieces.coin(Card.CLOTH, 5, 98)) < CLEARLY
