"""One player's own things: their cards, their herd, their bonus tokens and their total."""

from functools import cache

from PIL.Image import Image

from engine.jaipur.cards import HAND_LIMIT, Card
from engine.jaipur.views import TraderView
from render.canvas import CREAM, GOLD, INK, encode, paste, patch, write
from render.jaipur import pieces
from render.jaipur.pieces import drawing
from render.language import trc
from render.scenery import DUSTY_ROSE, FADED_INK, PALE_ROSE, carpet, plaque

_HEIGHT = 192
_CARD = 98
_CARDS_Y = 74
_SHELF_Y = 163


def draw_hand(trader: TraderView, seat: int) -> bytes:
    """What the viewer does not know is drawn face down."""
    canvas = _backdrop().copy()
    paste(canvas, pieces.emblem(seat, 46), (38, _SHELF_Y))
    cards = (None,) * trader.hand_size if trader.hand is None else trader.hand
    for place, card in enumerate(cards):
        patch(canvas, _backdrop, _draw_card, place, card)
        if card:
            pieces.name_card(canvas, card, _CARD, (_card_x(place), _CARDS_Y))
    herd = write(canvas, trc("picture", "Herd"), (122, _SHELF_Y), 26, PALE_ROSE, "left", room=76)
    camels = "?" if trader.herd is None else trader.herd
    write(canvas, camels, (128 + herd, _SHELF_Y), 36, CREAM, "left")
    _draw_bonuses(canvas, trader)
    if trader.bonus_values is not None:
        _draw_total(canvas, trader.known_rupees)
    return encode(canvas)


def _draw_bonuses(canvas: Image, trader: TraderView) -> None:
    write(canvas, trc("picture", "Bonus"), (330, _SHELF_Y), 26, PALE_ROSE, "right", room=80)
    values = trader.bonus_values or (None,) * len(trader.bonus_sizes)
    if tokens := list(zip(trader.bonus_sizes, values, strict=True)):
        pieces.spread_bonuses(canvas, tokens, (336, _SHELF_Y), 204, 46)
    else:
        none = trc("picture: bonus tokens", "none yet")
        write(canvas, none, (340, _SHELF_Y), 26, DUSTY_ROSE, "left", room=196)


def _draw_total(canvas: Image, rupees: int) -> None:
    paste(canvas, plaque(164, 42, CREAM, GOLD), (626, _SHELF_Y))
    write(canvas, trc("picture", "Total"), (554, _SHELF_Y), 22, FADED_INK, "left", room=62)
    write(canvas, f"₹{rupees}", (700, _SHELF_Y), 36, INK, "right", room=82)


def _draw_card(canvas: Image, place: int, card: Card | None) -> None:
    face = pieces.card(card, _CARD) if card else drawing("back", _CARD)
    paste(canvas, face, (_card_x(place), _CARDS_Y))


def _card_x(place: int) -> int:
    return 61 + 100 * place


@cache
def _backdrop() -> Image:
    canvas = carpet(_HEIGHT)
    # An alcove for each card that a hand may hold shows how much room is left.
    niche = drawing("niche", _CARD, colour="#421838", edge="#8c4a63")
    for place in range(HAND_LIMIT):
        paste(canvas, niche, (_card_x(place), _CARDS_Y))
    paste(canvas, drawing(Card.CAMEL, 46), (94, _SHELF_Y))
    return canvas
