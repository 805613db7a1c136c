"""The table as a spectator sees it: the market, the stacks and the two traders."""

from functools import cache

from engine.jaipur.cards import BONUSES, GOODS, MARKET_SIZE, Card
from engine.jaipur.match import SEALS_TO_WIN
from engine.jaipur.views import MatchView, RoundView, TraderView
from render.canvas import CREAM, GOLD, INK, WIDTH, Picture, Point, encode, faded, paste, write
from render.jaipur import pieces
from render.jaipur.pieces import drawing
from render.scenery import RUBY, awning, carpet, plaque

_HEIGHT = 736
_CARD = 126
_COIN = 44
_COIN_STEP = 40
_SUPPLY_Y = 543
_PANEL = (344, 138)
_PANEL_TOP = 586
_PALE = "#f0c9b4"
_DIM = "#a8738a"


def draw_table(view: MatchView) -> bytes:
    canvas = _backdrop().copy()
    for place in range(MARKET_SIZE):
        paste(canvas, _market_place(view.round, place), (80.5 + 140 * place, 204))
    _draw_sign(canvas, view)
    for good in GOODS:
        _draw_stack(canvas, good, view.round.stack(good))
    _draw_supply(canvas, view.round)
    for seat in (0, 1):
        _draw_trader(canvas, view, seat)
    return encode(canvas)


@cache
def _backdrop() -> Picture:
    canvas = carpet(_HEIGHT)
    paste(canvas, drawing("bazaar", WIDTH), (WIDTH / 2, 152))
    paste(canvas, drawing("signboard", 270), (WIDTH / 2, 44))
    paste(canvas, awning(), (WIDTH / 2, 101))
    for good in GOODS:
        x, y = _stack_at(good)
        paste(canvas, drawing("halo", 64), (x - 35, y - 9))
        paste(canvas, drawing(good, 50), (x - 35, y - 9))
        write(canvas, good.title(), (x + 2, y - 32), 20, _PALE, "left")
    paste(canvas, plaque(WIDTH - 24, 58, "#260d25", "#260d25"), (WIDTH / 2, _SUPPLY_Y))
    return canvas


def _market_place(round_: RoundView, place: int) -> Picture:
    if place < len(round_.market):
        return pieces.card(round_.market[place], _CARD)
    return drawing("niche", _CARD, colour="#7d3347", edge="#fbd0b2")


def _draw_sign(canvas: Picture, view: MatchView) -> None:
    if view.winner is None:
        write(canvas, f"Round {view.round_number}", (WIDTH / 2, 52), 38)
        return
    paste(canvas, drawing("garland", WIDTH), (WIDTH / 2, 106))
    paste(canvas, pieces.emblem(view.winner, 56), (302, 51))
    write(canvas, "wins!", (338, 40), 34, RUBY, "left")
    write(canvas, f"Round {view.round_number}", (338, 69), 22, INK, "left")


def _stack_at(good: Card) -> Point:
    """Where a stack's top coin lies: precious goods on the left, the longer stacks beside them."""
    column, row = divmod(GOODS.index(good), 3)
    return (78, 356)[column], 351 + 68 * row


def _draw_stack(canvas: Picture, good: Card, values: tuple[int, ...]) -> None:
    x, y = _stack_at(good)
    if not values:
        paste(canvas, _sold_out(), (x, y), "left")
    coins = [pieces.coin(good, value, _COIN) for value in values]
    pieces.spread(canvas, coins, (x, y), WIDTH - 10 - round(x), _COIN_STEP)


@cache
def _sold_out() -> Picture:
    label = plaque(136, 36, "#260d25", _DIM, radius=17)
    write(label, "Sold out", (68, 18), 24, _PALE)
    return label


def _draw_supply(canvas: Picture, round_: RoundView) -> None:
    y = _SUPPLY_Y
    # The pile thins as the deck runs down.
    for layer in range(min(4, (round_.deck_size + 9) // 10)):
        paste(canvas, drawing("back", 33), (42 + 4 * layer, y))
    write(canvas, "Deck", (80, y), 24, _PALE, "left")
    write(canvas, round_.deck_size, (140, y), 36, CREAM, "left")
    write(canvas, "Bonus", (214, y), 24, _PALE, "left")
    for place, (size, left) in enumerate(zip(BONUSES, round_.bonuses_left, strict=True)):
        x = 318 + 136 * place
        paste(canvas, _face_down(size, 48, left > 0), (x, y))
        write(
            canvas,
            f"Sell {size}{'+' * (size == max(BONUSES))}",
            (x + 28, y - 13),
            20,
            _PALE,
            "left",
        )
        write(canvas, f"{left} left", (x + 28, y + 12), 26, CREAM if left else _DIM, "left")


@cache
def _face_down(size: int, width: int, there: bool) -> Picture:
    token = pieces.bonus(size, width)
    return token if there else faded(token, 0.22)


def _draw_trader(canvas: Picture, view: MatchView, seat: int) -> None:
    caption = _caption(view, seat)
    lit = caption is not None
    left, top = 12 + seat * (_PANEL[0] + 8), _PANEL_TOP
    paste(canvas, _panel(seat, lit), (left, top + _PANEL[1] / 2), "left")
    if caption:
        paste(canvas, _ribbon(caption), (left + _PANEL[0] / 2, top + 1))
    for slot in range(SEALS_TO_WIN):
        seal = pieces.seal(62, won=slot < view.seals[seat])
        paste(canvas, seal, (left + 246 + 60 * slot, top + 50))
    _draw_holdings(canvas, view.round.traders[seat], (left, top), INK if lit else CREAM)


def _caption(view: MatchView, seat: int) -> str | None:
    if view.winner is not None:
        return "Winner" if seat == view.winner else None
    return "To play" if seat == view.round.to_move and view.round.result is None else None


def _draw_holdings(canvas: Picture, trader: TraderView, corner: Point, colour: str) -> None:
    left, top = corner
    write(canvas, f"₹{trader.goods_rupees}", (left + 92, top + 49), 46, colour, "left")
    y = top + 108
    write(canvas, trader.hand_size, (left + 46, y), 32, colour, "left")
    camel = (drawing if trader.has_camels else pieces.ghost)(Card.CAMEL, 46)
    paste(canvas, camel, (left + 96, y - 1))
    write(canvas, pieces.herd_size(trader), (left + 119, y), 32, colour, "left")
    for place, size in enumerate(BONUSES):
        x, held = left + 184 + 57 * place, trader.bonus_sizes.count(size)
        paste(canvas, _face_down(size, 36, held > 0), (x, y))
        if held:
            write(canvas, held, (x + 18, y), 30, colour, "left")


@cache
def _panel(seat: int, lit: bool) -> Picture:
    """A trader's mat, which is lit on their turn."""
    panel = plaque(*_PANEL, *((CREAM, GOLD) if lit else ("#5f2747", "#8c4a63")))
    paste(panel, pieces.emblem(seat, 74), (48, 45))
    paste(panel, drawing("back", 29), (28, 108))
    return panel


@cache
def _ribbon(caption: str) -> Picture:
    ribbon = plaque(136, 36, RUBY, GOLD, radius=17)
    write(ribbon, caption, (68, 17), 25, CREAM)
    return ribbon
