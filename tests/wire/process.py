"""A bot in a process of its own, pointed at the stand-in."""

import asyncio
import os
import re
import sys
import time
from pathlib import Path
from signal import Signals
from typing import Self

from tests.standin import BOT_TOKEN, StandIn

BOT = Path(__file__).parents[2] / "bot.py"
START_SECONDS = 60


class BotProcess:
    """Runs in `folder`, which holds its database and its log. Leaving the block kills it."""

    def __init__(self, discord: StandIn, folder: Path, script: Path = BOT, **settings: str) -> None:
        self.database = folder / "jaipur.db"
        self.started = 0.0
        self._discord = discord
        self._folder = folder
        self._script = script
        self._log = folder / f"{script.stem}-{id(self)}.log"
        self._settings = {
            "DISCORD_TOKEN": BOT_TOKEN,
            "DATABASE_PATH": str(self.database),
            "LOG_LEVEL": "INFO",
            **settings,
            "DISCORD_API_URL": discord.url,
        }
        self._process: asyncio.subprocess.Process

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException:
            await self.stop(Signals.SIGKILL)
            raise
        return self

    async def __aexit__(self, _: object, error: BaseException | None, __: object) -> None:
        await self.stop(Signals.SIGKILL)
        if error:
            error.add_note(f"The end of the bot's log:\n{self.log[-4000:]}")

    async def launch(self, *arguments: str) -> None:
        self.started = time.monotonic()
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                sys.executable,
                self._script,
                *arguments,
                cwd=self._folder,
                env=os.environ | self._settings,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def start(self) -> None:
        """Launch the bot and wait until it is on the gateway."""
        connected = self._discord.world.gateway.connected
        connected.clear()
        await self.launch()
        waits = [asyncio.create_task(each.wait()) for each in (connected, self._process)]
        await asyncio.wait(waits, timeout=START_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        if not connected.is_set():
            raise RuntimeError(f"The bot did not start:\n{self.log}")

    async def run(self, *arguments: str) -> int:
        """The exit status of a command that should end by itself."""
        await self.launch(*arguments)
        try:
            return await asyncio.wait_for(self._process.wait(), START_SECONDS)
        finally:
            await self.stop(Signals.SIGKILL)

    def signal(self, how: Signals) -> None:
        if self._process.returncode is None:
            self._process.send_signal(how)

    async def stop(self, how: Signals) -> int:
        self.signal(how)
        return await asyncio.wait_for(self._process.wait(), START_SECONDS)

    @property
    def log(self) -> str:
        return self._log.read_text(encoding="utf-8")

    @property
    def cpu_seconds(self) -> float:
        """User and system time, over all threads. Linux only."""
        fields = self._proc("stat").rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    @property
    def megabytes(self) -> float:
        """Resident memory. Linux only."""
        return self._memory("VmRSS")

    @property
    def peak_megabytes(self) -> float:
        return self._memory("VmHWM")

    def _memory(self, measure: str) -> float:
        return int(re.findall(rf"{measure}:\s*(\d+)", self._proc("status"))[0]) * 1024 / 1e6

    def _proc(self, name: str) -> str:
        return Path(f"/proc/{self._process.pid}/{name}").read_text()
