"""The bot, with a calendar that steps to the start of next month on SIGUSR1."""

import signal
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import discord

sys.path.insert(0, str(Path(__file__).parents[2]))

import bot

ahead = timedelta()


def step(*_: object) -> None:
    global ahead
    now = datetime.now(UTC)
    later = now.replace(day=28) + timedelta(days=4)
    ahead = datetime(later.year, later.month, 1, tzinfo=UTC) - now


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, step)
    discord.utils.utcnow = lambda: datetime.now(UTC) + ahead
    bot.main()
