# ruff: noqa: ASYNC240 (a test has nothing else to keep waiting)
import asyncio
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

from cli import health
from cli.lock import heartbeat_file, sole_use
from cli.settings import load_settings
from cli.watch import Watch
from tests.hosting import Hosting
from tests.wire.audit import eventually

DATABASE = Path("data/jaipur.db")


def test_health_follows_the_last_beat():
    with sole_use(DATABASE):
        assert health.report() == 1
        for well in (True, False, True):
            health.write_beat(DATABASE, well=well)
            assert health.report() == (0 if well else 1)


def test_every_trouble_is_named():
    with sole_use(DATABASE):
        health.write_beat(DATABASE, "One.", "Två.", well=True)
        assert health.problem(DATABASE) == "One.\nTvå."


def test_a_full_disk_is_named_though_no_beat_can_be_written(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    with sole_use(DATABASE):
        found = health.problem(DATABASE)
    assert found.startswith("The disk is full")
    assert str(DATABASE.parent.resolve()) in found


async def test_a_database_that_is_corrupt_or_gone_is_named(monkeypatch):
    monkeypatch.setattr("cli.watch.BEAT_SECONDS", 0)
    monkeypatch.setattr("cli.watch.REST_PER_SECOND", 1)
    async with Hosting(DATABASE) as hosting:
        watch = Watch(load_settings(backups_kept="0"), hosting.host)
        watching = asyncio.create_task(watch.run())
        await hosting.win(hosting.alice, hosting.bob)
        while not await hosting.host.db.rewrite():
            pass
        assert watch.troubles() == []
        os.truncate(DATABASE, 8192)
        await eventually(watch.troubles)
        watching.cancel()
        assert "is corrupt" in watch.troubles()[0]
        DATABASE.rename("elsewhere")
        assert "deleted or moved" in watch.troubles()[0]
    assert not Path("data/backups").exists()


def test_beat_does_not_outlive_its_process_or_pass_to_the_next():
    with sole_use(DATABASE):
        health.write_beat(DATABASE, well=True)
    assert "No bot is running" in health.problem(DATABASE)
    with sole_use(DATABASE):
        assert "No bot is running" in health.problem(DATABASE)


def test_silence_is_measured_whatever_the_system_clock_says(monkeypatch):
    with sole_use(DATABASE):
        health.write_beat(DATABASE, well=True)
        os.utime(heartbeat_file(DATABASE), (0, 0))
        assert health.problem(DATABASE) is None
        heartbeat_file(DATABASE).write_text(str(time.monotonic() - health.STALE_SECONDS - 1))
        assert "no sign of life" in health.problem(DATABASE)


def test_bad_setting_is_unhealthy_and_no_other_status():
    Path(".env").write_text("LOG_LEVEL=loud")
    assert health.report() == 1


def test_health_loads_neither_discord_nor_the_games():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "cli", "health"],
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        capture_output=True,
        text=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "cli.health" in loaded) == (1, True)
    assert not loaded & {"discord", "PIL", "numpy", "host"}
