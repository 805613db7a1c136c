"""The computer player. It is given a seat's view, so it cannot peek."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["LEVELS", "appraise", "choose_move", "repeatable_move"]

if TYPE_CHECKING:
    from engine.jaipur.computer.player import LEVELS, appraise, choose_move, repeatable_move
else:

    def __getattr__(name: str) -> object:
        # The player loads the shipped weights. Training imports the other modules, and must
        # work when a change to the network has made those weights unfit.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.player"), name)
