"""All that the doctor knows of the cogs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cogs.app import application
from cogs.core import permissions
from cogs.core.screen import Screen
from cogs.jaipur import tutorial


@dataclass(frozen=True)
class Expected:
    commands: list[dict[str, Any]]
    missing: Callable[..., list[str]]
    table: Screen
    next_table: Screen


async def slips_of(bot: Any) -> list[str]:
    return application.slips(await bot.command_payloads())


async def expected_of(bot: Any) -> Expected:
    tables = tutorial.step(0), tutorial.step(1)
    return Expected(await bot.command_payloads(), permissions.missing, *tables)
