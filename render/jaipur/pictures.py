"""Jaipur's pictures. Each is a pure function from what a viewer knows to an encoded image."""

from render.jaipur.chart import draw_chances
from render.jaipur.hand import draw_hand
from render.jaipur.sheet import draw_sheet
from render.jaipur.table import draw_table

__all__ = ["draw_chances", "draw_hand", "draw_sheet", "draw_table"]
