"""The buttons with which anyone can begin, from any message and with no command."""

from discord import ButtonStyle

from cogs.core.controls import Button, Control
from cogs.core.presenter import Presenters
from render.language import tr


def ways_in(presenters: Presenters) -> list[Button]:
    """Find a game, whatever the first game offers a newcomer, and Leaderboard."""
    name, first = next(iter(presenters.items()))
    return [find_button(name), *first.ways_in(), Button(tr("Leaderboard"), Control("leaders"))]


def find_button(game_name: str) -> Button:
    return Button(tr("Find a game"), Control("find", game_name), ButtonStyle.success)
