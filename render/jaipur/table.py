"""The table as a spectator sees it: the market, the stacks and the two traders."""

from functools import cache
from itertools import zip_longest

from PIL.Image import Image

from engine.jaipur.cards import BONUSES, GOODS, MARKET_SIZE, PRECIOUS, Card, Cards
from engine.jaipur.views import MatchView, RoundView, TraderView
from render.canvas import (
    CREAM,
    GOLD,
    INK,
    WIDTH,
    Point,
    encode,
    faded,
    paste,
    patch,
    write,
)
from render.jaipur import pieces
from render.jaipur.pieces import drawing
from render.language import tr, trc, trn, worded
from render.scenery import DUSTY_ROSE, PALE_ROSE, RUBY, awning, carpet, plaque
from render.text import capitalised

_HEIGHT = 736
_CARD = 126
_COIN = 44
_SUPPLY_Y = 543
_PANEL = (344, 138)
_PANEL_TOP = 586
_TRAY = "#2c0f29"


def draw_table(view: MatchView, new: Cards = ()) -> bytes:
    """`new` are the market's cards to mark as just arrived."""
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
        _draw_trader(canvas, view, seat)
    _label_market(canvas, view.round)
    _mark_new(canvas, view.round.market, new)
    _label_supply(canvas, view.round)
    return encode(canvas, grain=5)


@cache
def _backdrop() -> Image:
    canvas = carpet(_HEIGHT)
    paste(canvas, drawing("bazaar", WIDTH), (WIDTH / 2, 152))
    paste(canvas, drawing("signboard", 270), (WIDTH / 2, 44))
    paste(canvas, awning(), (WIDTH / 2, 101))
    for good in GOODS:
        x, y = _stack_at(good)
        paste(canvas, plaque(_tray_length(good), 42, _TRAY, _TRAY, radius=20), (x, y), "left")
        paste(canvas, drawing("halo", 64), (x - 35, y - 9))
        paste(canvas, drawing(good, 50), (x - 35, y - 9))
    paste(canvas, plaque(WIDTH - 24, 58, _TRAY, _TRAY), (WIDTH / 2, _SUPPLY_Y))
    return canvas


def _label_market(canvas: Image, view: RoundView) -> None:
    for place, card in enumerate(view.market):
        pieces.name_card(canvas, card, _CARD, _market_at(place))
    for good in GOODS:
        (x, y), room = _stack_at(good), _tray_length(good) - 28
        write(canvas, capitalised(worded(good)), (x + 2, y - 32), 20, PALE_ROSE, "left", room=room)
        if not view.stack(good):
            sold_out = trc("picture", "sold out")
            write(canvas, sold_out, (x + 18, y - 1), 26, DUSTY_ROSE, "left", room=room)


def _mark_new(canvas: Image, market: Cards, new: Cards) -> None:
    for place, card in enumerate(market):
        if market[place:].count(card) <= new.count(card):
            x, y = _market_at(place)
            paste(canvas, plaque(88, 36, RUBY, GOLD, radius=17), at := (x, y - 80))
            write(canvas, trc("picture: on a card", "New"), at, 25, CREAM, room=74)


def _label_supply(canvas: Image, view: RoundView) -> None:
    y = _SUPPLY_Y
    deck = write(canvas, trc("picture", "Deck"), (78, y), 24, PALE_ROSE, "left", room=80)
    write(canvas, view.deck_size, (84 + deck, y), 36, CREAM, "left")
    write(canvas, trc("picture", "Bonus"), (290, y), 24, PALE_ROSE, "right", room=76)
    for size, left in zip(BONUSES, view.bonuses_left, strict=True):
        x = _bonus_x(size) + 28
        sale = trc("picture", "Sell {cards}", cards=f"{size}{'+' * (size == max(BONUSES))}")
        write(canvas, sale, (x, y - 13), 20, PALE_ROSE, "left", room=82)
        tokens = trc("picture: bonus tokens", "{tokens} left", tokens=left)
        write(canvas, tokens, (x, y + 12), 26, CREAM if left else DUSTY_ROSE, "left", room=82)


def _market_at(place: int) -> Point:
    return 80.5 + 140 * place, 204


def _draw_market_place(canvas: Image, place: int, card: Card | None) -> None:
    at = _market_at(place)
    if card:
        paste(canvas, pieces.card(card, _CARD), at)
    else:
        paste(canvas, drawing("niche", _CARD, colour="#7d3347", edge="#fbd0b2"), at)


def _draw_sign(canvas: Image, view: MatchView) -> None:
    if view.winner is None:
        write(canvas, tr("Round {number}", number=view.round_number), (WIDTH / 2, 52), 38, room=200)
        return
    paste(canvas, drawing("garland", WIDTH), (WIDTH / 2, 106))
    paste(canvas, pieces.emblem(view.winner, 56), (297, 51))
    wins = trc("picture: after the winner's emblem", "wins")
    rounds = trn("in {count} round", "in {count} rounds", view.round_number)
    write(canvas, wins, (332, 40), 36, RUBY, "left", room=130)
    write(canvas, rounds, (332, 68), 22, INK, "left", room=130)


def _stack_at(good: Card) -> Point:
    """Where a stack's top coin lies: precious goods on the left, the longer stacks beside them."""
    column, row = divmod(GOODS.index(good), 3)
    return (78, 356)[column], 351 + 68 * row


def _draw_stack(canvas: Image, good: Card, values: tuple[int, ...]) -> None:
    x, y = _stack_at(good)
    coins = [pieces.coin(good, value, _COIN) for value in values]
    pieces.spread(canvas, coins, (x, y), _tray_length(good), _COIN)


def _tray_length(good: Card) -> int:
    return 204 if good in PRECIOUS else 354


def _draw_deck(canvas: Image, layers: int) -> None:
    """The pile thins as the deck runs down."""
    y = _SUPPLY_Y
    paste(canvas, pieces.ghost("back", 33), (42, y))
    for layer in range(layers):
        paste(canvas, drawing("back", 33), (42 + 4 * layer, y))


def _bonus_x(size: int) -> int:
    return 318 + 136 * (size - min(BONUSES))


def _draw_bonuses(canvas: Image, size: int, any_left: bool) -> None:
    token = pieces.bonus(size, 48)
    paste(canvas, token if any_left else faded(token), (_bonus_x(size), _SUPPLY_Y))


def _draw_trader(canvas: Image, view: MatchView, seat: int) -> None:
    caption = _caption(view, seat)
    left, top = 12 + seat * (_PANEL[0] + 8), _PANEL_TOP
    patch(
        canvas,
        _backdrop,
        _draw_mat,
        (left, top),
        seat,
        caption is not None,
        tuple(slot < view.seals[seat] for slot in range(view.seals_to_win)),
    )
    if caption:
        write(canvas, caption, (left + 152, top + 1), 25, CREAM, room=120)
    colour = INK if caption else CREAM
    write(canvas, f"₹{view.round.open_rupees(seat)}", (left + 92, top + 49), 46, colour, "left")
    _draw_holdings(canvas, view.round.traders[seat], (left, top), colour)


def _caption(view: MatchView, seat: int) -> str | None:
    if view.winner is not None:
        return trc("picture", "Winner") if seat == view.winner else None
    to_play = seat == view.round.to_move and view.round.result is None
    return trc("picture", "To play") if to_play else None


def _draw_holdings(canvas: Image, trader: TraderView, corner: Point, colour: str) -> None:
    left, top = corner
    y = top + 108
    write(canvas, trader.hand_size, (left + 46, y), 32, colour, "left")
    camel = (drawing if trader.has_camels else pieces.ghost)(Card.CAMEL, 46)
    paste(canvas, camel, (left + 96, y - 1))
    write(canvas, pieces.herd_size(trader), (left + 119, y), 32, colour, "left")
    for place, size in enumerate(BONUSES):
        x, held = left + 184 + 57 * place, trader.bonus_sizes.count(size)
        if held:
            paste(canvas, pieces.bonus(size, 36), (x, y))
            write(canvas, held, (x + 18, y), 30, colour, "left")


def _draw_mat(canvas: Image, corner: Point, seat: int, lit: bool, seals: tuple[bool, ...]) -> None:
    """A trader's mat, which is lit on their turn."""
    left, top = corner
    panel = plaque(*_PANEL, *((CREAM, GOLD) if lit else ("#5f2747", "#8c4a63"))).copy()
    paste(panel, pieces.emblem(seat, 74), (48, 45))
    paste(panel, drawing("back", 29), (28, 108))
    paste(canvas, panel, (left, top + _PANEL[1] / 2), "left")
    if lit:
        paste(canvas, plaque(136, 36, RUBY, GOLD, radius=17), (left + 152, top + 2))
    for slot, won in enumerate(seals, -len(seals)):
        paste(canvas, pieces.seal(62, won=won), (left + 366 + 60 * slot, top + 50))
