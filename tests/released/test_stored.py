"""Each release's database and records, at the command line."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

import bot
from tests.marks import posix_only

# Each migration here gives the kill something to prevent, however little the real one writes.
KILLED_WHILE_MIGRATING = """
import asyncio, os, pathlib, signal, sqlite3, sys
from data import database

def trace(statement):
    if statement.lstrip().startswith(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)

def connect(*arguments, connect=sqlite3.connect, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size=1")  # so that uncommitted pages reach the disk
    connection.set_trace_callback(trace)
    return connection

async def migrate():
    await (await database.Database.open(pathlib.Path(sys.argv[1]))).close()

scripts = [f"{script}; UPDATE moves SET move = ''" for script in database.migrations()]
database.migrations, sqlite3.connect = lambda: scripts, connect
asyncio.run(migrate())
"""


@pytest.fixture
def database(release, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_PATH", str(tmp_path / "jaipur.db"))
    return release.restore(tmp_path / "jaipur.db")


@pytest.fixture
def jaipur_bot(monkeypatch, capsys):
    """Run a command that should succeed, and give what it printed."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["jaipur-bot", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit_:
            bot.main()
        printed = capsys.readouterr()
        assert exit_.value.code == 0, printed.err
        return printed.out

    return run


def logs(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(
            "SELECT id, name, seed, status, number, seat, move"
            " FROM matches LEFT JOIN moves ON id = match_id ORDER BY id, number"
        ).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return [*db.execute("PRAGMA user_version"), *db.iterdump()]


@pytest.mark.parametrize("flags", [[], ["--rebuild"]])
def test_the_database_is_sound_and_keeps_every_move(database, jaipur_bot, flags):
    before = logs(database)
    assert "is sound" in jaipur_bot("check", *flags)
    assert logs(database) == before


def test_the_database_can_be_backed_up_before_it_is_migrated(database, jaipur_bot):
    jaipur_bot("backup", "copy.db")
    assert logs("copy.db") == logs(database)


@posix_only
@pytest.mark.parametrize("statement", ["VACUUM", "COMMIT"])
def test_a_migration_that_is_killed_loses_nothing(database, jaipur_bot, statement):
    before, moves = dump(database), logs(database)
    command = [sys.executable, "-c", KILLED_WHILE_MIGRATING, database, statement]
    killed = subprocess.run(command, cwd=Path(bot.__file__).parent, timeout=60)
    assert killed.returncode == -signal.SIGKILL
    if statement == "COMMIT":
        assert Path(f"{database}-wal").stat().st_size, "the kill came before any write"
    assert dump(database) == before
    assert "is sound" in jaipur_bot("check")
    assert logs(database) == moves


@pytest.mark.parametrize(("game", "winner"), [("jaipur", "Bob"), ("jodhpur", "Alice")])
def test_a_record_verifies_against_the_hash_that_was_posted(release, jaipur_bot, game, winner):
    posted = sha256(bytes.fromhex(release.frozen(f"{game}-record")["seed"])).hexdigest()
    assert any(posted in message["content"] for message in release.frozen("messages"))
    assert f"{winner} won" in jaipur_bot(
        "verify", release.files / f"{game}-record.json", "--hash", posted
    )
