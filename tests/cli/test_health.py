import os
import subprocess
import sys
import time
from pathlib import Path

from cli import health
from cli.lock import heartbeat_file, sole_use

DATABASE = Path("data/jaipur.db")


def test_health_follows_the_last_beat():
    with sole_use(DATABASE):
        assert health.report() == 1
        for well in (True, False, True):
            health.write_beat(DATABASE, well=well)
            assert health.report() == (0 if well else 1)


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
