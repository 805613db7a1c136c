"""One line for each check, with no secret in it."""

import asyncio
from collections.abc import Awaitable

from cli import network
from cli.logs import redacted
from cli.settings import SettingError, Settings
from cogs.check.routes import advising
from host import Refusal

PATIENCE_SECONDS = 15


class Failed(Exception):
    """The message says what is wrong and what to do."""


class Checklist:
    def __init__(self, settings: Settings) -> None:
        self.passed = True
        self._settings = settings

    async def check(self, name: str, finding: Awaitable[str]) -> bool:
        try:
            with network.diagnosing(self._settings), advising():
                passed, line = True, await asyncio.wait_for(finding, PATIENCE_SECONDS)
        except (Failed, Refusal, SettingError, network.Unreachable) as error:
            passed, line = False, str(error)
        self.passed &= passed
        line = redacted(" ".join(line.split()), self._settings.secrets)
        print(f"{'ok' if passed else 'FAIL':<5}{name:<12}{line}")
        return passed
