"""Jaipur, Sébastien Pauchon's trading game for two."""

from engine.errors import IllegalMove
from engine.jaipur.round import Round
from engine.jaipur.typed import parse_move

__all__ = ["IllegalMove", "Round", "parse_move"]
