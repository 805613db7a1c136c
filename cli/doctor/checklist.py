"""One line for each check, with no secret in it."""

import asyncio
from collections.abc import Awaitable

import discord

from cli import network
from cli.logs import redacted
from cli.settings import SettingError, Settings

PATIENCE_SECONDS = 15

_ADVICE = {
    10003: "With Developer Mode on, right-click the channel and choose Copy Channel ID.",
    50001: "Add the bot to the server, and allow it View Channel there.",
    50013: "Allow the bot's role more in the channel's permissions.",
    160005: "Unlock the thread, or try another channel.",
    160006: "Archive some of the server's threads.",
    200000: "Exempt the bot's role from the server's AutoMod rules.",
    400001: "Discord has limited uploads in this server, so try another.",
}
_OTHER_ADVICE = "Try again, and if it persists, put these lines in a bug report."


class Failed(Exception):
    """The message says what is wrong and what to do."""


class Checklist:
    def __init__(self, settings: Settings) -> None:
        self.passed = True
        self._settings = settings

    async def check(self, name: str, finding: Awaitable[str]) -> bool:
        try:
            with network.diagnosing(self._settings):
                passed, line = True, await _advised(finding)
        except (Failed, SettingError, network.Unreachable) as error:
            passed, line = False, str(error)
        self.passed &= passed
        line = redacted(" ".join(line.split()), self._settings.secrets)
        print(f"{'ok' if passed else 'FAIL':<5}{name:<12}{line}")
        return passed


async def _advised(finding: Awaitable[str]) -> str:
    try:
        return await asyncio.wait_for(finding, PATIENCE_SECONDS)
    except discord.HTTPException as error:
        advice = _ADVICE.get(error.code, _OTHER_ADVICE)
        answer = f"{error.status}, code {error.code}: {error.text[:300]}"
        raise Failed(f"Discord refused ({answer}). {advice}") from None
