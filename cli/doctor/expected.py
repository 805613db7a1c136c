"""All that the doctor knows of the cogs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cogs import permissions
from cogs.jaipur import tutorial
from cogs.screen import Screen


@dataclass(frozen=True)
class Expected:
    commands: list[dict[str, Any]]
    missing: Callable[..., list[str]]
    table: Screen
    next_table: Screen


async def expected_of(bot: Any) -> Expected:
    cogs = [kind.__new__(kind) for kind in bot._cog_types]  # their commands need no services
    commands = [each.to_dict(bot.tree) for cog in cogs for each in cog.get_app_commands()]
    tables = tutorial.step(0), tutorial.step(1)
    return Expected(commands, permissions.missing, *tables)
