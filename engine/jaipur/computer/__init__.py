"""The computer player. It is given a seat's view, so it cannot peek."""

from engine.jaipur.computer.player import LEVELS, appraise, choose_move

__all__ = ["LEVELS", "appraise", "choose_move"]
