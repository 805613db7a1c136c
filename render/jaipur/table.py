"""The table as a spectator sees it: the market, the stacks and the two traders."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import zip_longest

from PIL.Image import Image

from engine.jaipur.cards import BONUSES, GOODS, MARKET_SIZE, PRECIOUS, Card, Cards
from engine.jaipur.views import MatchView, RoundView, TraderView
from render.canvas import CREAM, GOLD, INK, WIDTH, Point, encode, faded, paste, patch, scene, write
from render.jaipur import pieces
from render.jaipur.pieces import drawing
from render.language import tr, trc
from render.scenery import DUSTY_ROSE, PALE_ROSE, RUBY, awning, plaque

# The table, a hand and its controls must share one screen of a phone.
_HEIGHT = 438
_CARD = 126
_COIN = 42
_ROWS_Y = (223, 269, 315)
_BONUS_X = 602
_DECK = (WIDTH / 2, 370)
_MAT = (310, 90)
_MAT_TOP = 341
_TRAY = "#2c0f29"


def draw_table(view: MatchView, new: Cards = (), known: Sequence[Cards] = ((), ())) -> bytes:
    """`new` are the market's cards to mark, and `known` those of each hand to show face up."""
    canvas = _backdrop().copy()
    for place, card in zip_longest(range(MARKET_SIZE), view.round.market):
        patch(canvas, _backdrop, _draw_market_place, place, card)
    _draw_sign(canvas, view)
    for good in GOODS:
        patch(canvas, _backdrop, _draw_stack, good, view.round.stack(good))
    patch(canvas, _backdrop, _draw_deck, min(4, (view.round.deck_size + 9) // 10))
    for size, left in zip(BONUSES, view.round.bonuses_left, strict=True):
        patch(canvas, _backdrop, _draw_bonuses, size, left > 0)
    for seat in (0, 1):
        _draw_trader(canvas, view, seat, known[seat])
    _label_market(canvas, view.round.market, new)
    _label_supply(canvas, view.round)
    return encode(canvas, grain=5)


@cache
def _backdrop() -> Image:
    canvas = scene("render", "carpet", height=_HEIGHT)
    paste(canvas, drawing("bazaar", WIDTH), (WIDTH / 2, 99))
    paste(canvas, awning(), (WIDTH / 2, 50))
    paste(canvas, drawing("signboard", 170), (WIDTH / 2, 27))
    for good in GOODS:
        x, y = _stack_at(good)
        tray = plaque(_tray_length(good), 40, _TRAY, _TRAY, radius=19)
        paste(canvas, tray, (x, y), "left")
        paste(canvas, drawing("halo", 46), (x - 26, y))
        paste(canvas, drawing(good, 38), (x - 26, y))
    paste(canvas, plaque(134, 138, _TRAY, _TRAY), (_BONUS_X + 42, _ROWS_Y[1]))
    return canvas


def _label_market(canvas: Image, market: Cards, new: Cards) -> None:
    for place, card in enumerate(market):
        x, y = _market_at(place)
        pieces.name_card(canvas, card, _CARD, (x, y))
        if market[place:].count(card) <= new.count(card):
            paste(canvas, plaque(88, 34, RUBY, GOLD, radius=16), at := (x, y - 56))
            write(canvas, trc("picture: on a card", "New"), at, 25, CREAM, room=74)


def _label_supply(canvas: Image, view: RoundView) -> None:
    for good in GOODS:
        if not view.stack(good):
            (x, y), room = _stack_at(good), _tray_length(good) - 28
            sold_out = trc("picture", "sold out")
            write(canvas, sold_out, (x + 18, y - 1), 26, DUSTY_ROSE, "left", room=room)
    write(canvas, view.deck_size, (_DECK[0], _DECK[1] + 44), 32, CREAM)
    for size, left, y in zip(BONUSES, view.bonuses_left, _ROWS_Y, strict=True):
        x = _BONUS_X + 24
        sale = trc("picture", "Sell {cards}", cards=f"{size}{'+' * (size == max(BONUSES))}")
        write(canvas, sale, (x, y - 11), 20, PALE_ROSE, "left", room=82)
        tokens = trc("picture: bonus tokens", "{tokens} left", tokens=left)
        write(canvas, tokens, (x, y + 11), 24, CREAM if left else DUSTY_ROSE, "left", room=82)


def _market_at(place: int) -> Point:
    return 80.5 + 140 * place, 121


def _draw_market_place(canvas: Image, place: int, card: Card | None) -> None:
    at = _market_at(place)
    if card:
        paste(canvas, pieces.card(card, _CARD), at)
    else:
        paste(canvas, drawing("niche", _CARD, colour="#7d3347", edge="#fbd0b2"), at)


def _draw_sign(canvas: Image, view: MatchView) -> None:
    if view.winner is None:
        write(canvas, tr("Round {number}", number=view.round_number), (WIDTH / 2, 33), 28, room=120)
        return
    paste(canvas, drawing("garland", WIDTH), (WIDTH / 2, 58))
    paste(canvas, pieces.emblem(view.winner, 38), (316, 32))
    wins = trc("picture: after the winner's emblem", "wins")
    write(canvas, wins, (339, 32), 30, RUBY, "left", room=82)


def _stack_at(good: Card) -> Point:
    """Where a stack's top coin lies: precious goods on the left, the longer stacks beside them."""
    column, row = divmod(GOODS.index(good), 3)
    return (62, 288)[column], _ROWS_Y[row]


def _draw_stack(canvas: Image, good: Card, values: tuple[int, ...]) -> None:
    coins = [pieces.coin(good, value, _COIN) for value in values]
    pieces.spread(canvas, coins, _stack_at(good), _tray_length(good), _COIN)


def _tray_length(good: Card) -> int:
    return 170 if good in PRECIOUS else 284


def _draw_deck(canvas: Image, layers: int) -> None:
    """The pile thins as the deck runs down."""
    x, y = _DECK
    paste(canvas, pieces.ghost("back", 40), (x - 6, y))
    for layer in range(layers):
        paste(canvas, drawing("back", 40), (x - 6 + 4 * layer, y))


def _draw_bonuses(canvas: Image, size: int, any_left: bool) -> None:
    token, y = pieces.bonus(size, 42), _ROWS_Y[size - min(BONUSES)]
    paste(canvas, token if any_left else faded(token), (_BONUS_X, y))


def _draw_trader(canvas: Image, view: MatchView, seat: int, known: Cards) -> None:
    """The mat of the winner, or of the player to move, is lit."""
    to_play = seat == view.round.to_move and view.round.result is None
    lit = to_play if view.winner is None else seat == view.winner
    left, colour = (12, WIDTH - 12 - _MAT[0])[seat], INK if lit else CREAM
    seals = tuple(slot < view.seals[seat] for slot in range(view.seals_to_win))
    patch(canvas, _backdrop, _draw_mat, left, seat, lit, seals)
    trader, y = view.round.traders[seat], _MAT_TOP + 25
    write(canvas, f"₹{view.round.open_rupees(seat)}", (left + 54, y), 42, colour, "left", room=90)
    # A hidden herd is a camel with no figure.
    camel = (drawing if trader.has_camels else pieces.ghost)(Card.CAMEL, 40)
    paste(canvas, camel, (left + 166, y))
    if trader.herd is not None or not trader.has_camels:
        write(canvas, trader.herd or 0, (left + 186, y), 30, colour, "left")
    _draw_holdings(canvas, trader, known, left, colour)


def _draw_holdings(canvas: Image, trader: TraderView, known: Cards, left: int, colour: str) -> None:
    """The bonus tokens on the right, and the hand in the room that they leave."""
    x, y = left + _MAT[0] - 6, _MAT_TOP + 66
    for size, held in sorted(Counter(trader.bonus_sizes).items(), reverse=True):
        x -= 48
        paste(canvas, pieces.bonus(size, 32), (x + 16, y))
        write(canvas, held, (x + 31, y), 28, colour, "left")
    hand = (*known, *[None] * (trader.hand_size - len(known)))
    cards = [pieces.small_card(card, 38) for card in hand]
    pieces.spread(canvas, cards, (left + 9, y), x - left - 11, 36)


def _draw_mat(canvas: Image, left: int, seat: int, lit: bool, seals: tuple[bool, ...]) -> None:
    mat = plaque(*_MAT, *((CREAM, GOLD) if lit else ("#5f2747", "#8c4a63"))).copy()
    paste(mat, pieces.emblem(seat, 42), (29, 25))
    for slot, won in enumerate(seals, -len(seals)):
        paste(mat, pieces.seal(44, won=won), (_MAT[0] + 14 + 42 * slot, 26))
    paste(canvas, mat, (left, _MAT_TOP + _MAT[1] / 2), "left")
