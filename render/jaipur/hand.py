"""One player's own things: their cards, their herd, their bonus tokens and their total."""

from functools import cache

from PIL.Image import Image

from engine.jaipur.cards import HAND_LIMIT, Card
from engine.jaipur.views import TraderView
from render.canvas import CREAM, GOLD, INK, encode, paste, patch, scene, write
from render.jaipur import pieces
from render.jaipur.pieces import drawing
from render.language import trc
from render.scenery import DUSTY_ROSE, FADED_INK, PALE_ROSE, plaque

_HEIGHT = 164
_CARD = 98
_CARDS_Y = 61
_SHELF_Y = 137


def draw_hand(trader: TraderView, seat: int) -> bytes:
    canvas = _backdrop().copy()
    paste(canvas, pieces.emblem(seat, 42), (38, _SHELF_Y))
    for place, card in enumerate(trader.hand or ()):
        patch(canvas, _backdrop, _draw_card, place, card)
        pieces.name_card(canvas, card, _CARD, (_card_x(place), _CARDS_Y))
    herd = write(canvas, trc("picture", "Herd"), (122, _SHELF_Y), 26, PALE_ROSE, "left", room=76)
    write(canvas, trader.herd, (128 + herd, _SHELF_Y), 36, CREAM, "left")
    write(canvas, trc("picture", "Bonus"), (330, _SHELF_Y), 26, PALE_ROSE, "right", room=80)
    if tokens := list(zip(trader.bonus_sizes, trader.bonus_values or (), strict=True)):
        pieces.spread_bonuses(canvas, tokens, (336, _SHELF_Y), 204, 44)
    else:
        none = trc("picture: bonus tokens", "none yet")
        write(canvas, none, (340, _SHELF_Y), 26, DUSTY_ROSE, "left", room=196)
    write(canvas, trc("picture", "Total"), (554, _SHELF_Y), 22, FADED_INK, "left", room=62)
    write(canvas, f"₹{trader.known_rupees}", (700, _SHELF_Y), 36, INK, "right", room=82)
    return encode(canvas)


def _draw_card(canvas: Image, place: int, card: Card) -> None:
    paste(canvas, pieces.card(card, _CARD), (_card_x(place), _CARDS_Y))


def _card_x(place: int) -> int:
    return 61 + 100 * place


@cache
def _backdrop() -> Image:
    canvas = scene("render", "carpet", height=_HEIGHT)
    # An alcove for each card that a hand may hold shows how much room is left.
    niche = drawing("niche", _CARD, colour="#421838", edge="#8c4a63")
    for place in range(HAND_LIMIT):
        paste(canvas, niche, (_card_x(place), _CARDS_Y))
    paste(canvas, drawing(Card.CAMEL, 42), (94, _SHELF_Y))
    paste(canvas, plaque(164, 40, CREAM, GOLD), (626, _SHELF_Y))
    return canvas
