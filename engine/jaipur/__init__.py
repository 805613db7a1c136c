"""Jaipur, Sébastien Pauchon's trading game for two."""

from engine.errors import IllegalMove
from engine.jaipur.notation import parse_move
from engine.jaipur.round import Round

__all__ = ["IllegalMove", "Round", "parse_move"]
