"""A round's score sheet: a column for each player, and who takes the seal."""

from PIL.Image import Image

from engine.jaipur.cards import CAMEL_TOKEN, GOODS, Card
from engine.jaipur.scoring import Decider, Result, Score
from render.canvas import CREAM, GOLD, INK, PLUM, WIDTH, encode, paste, write
from render.jaipur import pieces
from render.jaipur.pieces import drawing
from render.language import tr, trc, trn
from render.scenery import FADED_INK, HEADING_ROOM, RUBY, RULE, archway, plaque

_HEIGHT = 640
_COLUMNS = (154, 426)
_COLUMN_WIDTH = 256
_GOODS_Y, _BONUS_Y, _CAMELS_Y, _TOTAL_Y, _VERDICT_Y = 246, 328, 392, 460, 556


def draw_sheet(result: Result, number: int, seals: tuple[int, int], to_win: int = 2) -> bytes:
    """`seals` are those held once this round's is awarded."""
    canvas = archway(_HEIGHT).copy()
    write(canvas, tr("Round {number}", number=number), (WIDTH / 2, 90), 44, room=HEADING_ROOM)
    rows = {
        _GOODS_Y: trc("picture", "Goods"),
        _BONUS_Y: trc("picture", "Bonus"),
        _CAMELS_Y: trc("picture", "Camels"),
        _TOTAL_Y: trc("picture", "Total"),
    }
    for y, label in rows.items():
        write(canvas, label, (44, y), 28, FADED_INK, "left", room=_COLUMNS[0] - 48)
    for y in (196, 296, 360, 424):
        canvas.paste(RULE, (44, y - 1, WIDTH - 44, y + 1))
    canvas.paste(RULE, (_COLUMNS[1] - 7, 128, _COLUMNS[1] - 5, 492))
    for seat, left in enumerate(_COLUMNS):
        paste(canvas, pieces.emblem(seat, 72), (left + 66, 154))
        for slot in range(to_win):
            paste(canvas, pieces.seal(54, won=slot < seals[seat]), (left + 138 + 54 * slot, 157))
        _draw_score(canvas, result.scores[seat], left)
        _draw_total(canvas, result.rupees[seat], left, won=result.winner == seat)
    _draw_verdict(canvas, result, sealed=to_win > 0)
    return encode(canvas)


def _draw_score(canvas: Image, score: Score, left: int) -> None:
    for place, good in enumerate(GOODS):
        row, column = divmod(place, 3)
        x, y = left + 66 * column, _GOODS_Y - 22 + 44 * row
        if earned := sum(token.value for token in score.tokens if token.good is good):
            paste(canvas, drawing(good, 36), (x, y), "left")
            write(canvas, earned, (x + 36, y), 23, INK, "left")
        else:
            paste(canvas, pieces.ghost(good, 36), (x, y), "left")
    tokens = [(bonus.size, bonus.value) for bonus in score.bonuses]
    pieces.spread_bonuses(canvas, tokens, (left, _BONUS_Y), 200, 46)
    paste(canvas, drawing(Card.CAMEL, 46), (left, _CAMELS_Y), "left")
    write(canvas, f"×{score.herd}", (left + 48, _CAMELS_Y), 26, INK, "left")
    if score.camel_token:
        paste(canvas, pieces.camel_token(56), (left + 146, _CAMELS_Y))
    subtotals = {
        _GOODS_Y: score.goods_rupees,
        _BONUS_Y: score.bonus_rupees,
        _CAMELS_Y: CAMEL_TOKEN * score.camel_token,
    }
    for y, rupees in subtotals.items():
        write(canvas, rupees, (left + _COLUMN_WIDTH - 6, y), 36, INK, "right")


def _draw_total(canvas: Image, rupees: int, left: int, *, won: bool) -> None:
    at = (left + _COLUMN_WIDTH / 2, _TOTAL_Y)
    if won:
        paste(canvas, plaque(176, 60, RUBY, GOLD, radius=29), at)
    write(canvas, f"₹{rupees}", at, 48, CREAM if won else INK)


def _draw_verdict(canvas: Image, result: Result, *, sealed: bool) -> None:
    middle, y = WIDTH / 2, _VERDICT_Y
    paste(canvas, plaque(WIDTH - 80, 100, PLUM, GOLD, radius=20), (middle, y))
    if result.winner is None:
        level = tr("Level on rupees, bonus tokens and goods tokens")
        tie = tr("A tie: no seal") if sealed else tr("A tie")
        write(canvas, tie, (middle, y - 16), 40, CREAM, room=600)
        write(canvas, level, (middle, y + 26), 24, GOLD, room=600)
        return
    paste(canvas, pieces.emblem(result.winner, 80), (100, y))
    takes = trc("picture: after the winner's emblem", "takes the seal")
    wins = trc("picture: after the winner's emblem", "wins")
    write(canvas, takes if sealed else wins, (152, y - 16), 40, CREAM, "left", room=390)
    write(canvas, _margin(result, result.winner), (152, y + 26), 24, GOLD, "left", room=390)
    if sealed:
        paste(canvas, drawing("seal", 128), (606, y))


def _margin(result: Result, winner: int) -> str:
    assert result.decider is not None
    won, lost = (result.scores[seat].merits[result.decider] for seat in (winner, 1 - winner))
    if result.decider is Decider.RUPEES:
        return trn("by {count} rupee", "by {count} rupees", won - lost)
    if result.decider is Decider.BONUS_TOKENS:
        return tr("Tie-break: {won}–{lost} on bonus tokens", won=won, lost=lost)
    return tr("Tie-break: {won}–{lost} on goods tokens", won=won, lost=lost)
