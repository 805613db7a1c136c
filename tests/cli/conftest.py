import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cli.settings import Settings
from data.database import Database


@pytest.fixture(autouse=True)
def empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """Keep the developer's own settings out of every test."""
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
def database(empty_folder) -> Path:
    """A database as the bot makes it, at the default DATABASE_PATH."""

    async def make(path):
        await (await Database.open(path)).close()

    path = Path("data/jaipur.db")
    with ThreadPoolExecutor() as thread:  # leaves the test's own event loop alone
        thread.submit(asyncio.run, make(path)).result()
    return path
