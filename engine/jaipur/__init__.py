"""Jaipur, Sébastien Pauchon's trading game for two."""

from engine.errors import IllegalMove
from engine.jaipur.moves import Exchange, Sell, Take, TakeCamels
from engine.jaipur.round import Round
from engine.jaipur.typed import parse_move

__all__ = ["Exchange", "IllegalMove", "Round", "Sell", "Take", "TakeCamels", "parse_move"]
