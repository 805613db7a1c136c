"""What a host sees of the running process: its health, backups, log and proxy."""

import asyncio
import os
import signal
import sqlite3
import sys
from base64 import b64encode
from contextlib import closing, suppress
from functools import partial

import pytest
from yarl import URL

from cli import health
from tests.marks import posix_only
from tests.standin import BOT_TOKEN
from tests.wire.audit import eventually, play_on, rows
from tests.wire.players import Duel
from tests.wire.process import BOT, BotProcess

pytestmark = posix_only

LOGIN = b64encode(b"me:s3cret@home")


class Proxy:
    """An HTTP proxy that wants a login, and leads only to the stand-in."""

    def __init__(self, discord):
        self.down = False
        self._target = URL(discord.url)
        self._open = []

    def go_down(self):
        self.down = True
        for connection in self._open:
            connection.close()

    async def relay(self, reader, writer):
        with closing(writer), suppress(ConnectionError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            self._open.append(writer)
            if self.down or LOGIN not in head:
                status = 502 if self.down else 407
                writer.write(b"HTTP/1.1 %d No\r\nContent-Length: 0\r\n\r\n" % status)
                return
            answer, onward = await asyncio.open_connection(self._target.host, self._target.port)
            onward.write(head)
            await asyncio.gather(pipe(reader, onward), pipe(answer, writer))


async def pipe(reader, writer):
    with closing(writer):
        while chunk := await reader.read(65536):
            writer.write(chunk)


@pytest.fixture
async def proxy(discord):
    proxy = Proxy(discord)
    server = await asyncio.start_server(proxy.relay, "127.0.0.1", 0)
    proxy.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
    with closing(server):
        yield proxy


async def until_well(bot, well=True):
    await eventually(lambda: (health.problem(bot.database) is None) == well)


async def test_restarts_announce_one_database_and_make_one_backup(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        await until_well(bot)
        await eventually(lambda: "Backed up" in bot.log)
        await bot.stop(signal.SIGKILL)
        assert "No bot is running" in health.problem(bot.database)
        await bot.start()
        await until_well(bot)
        assert await bot.stop(signal.SIGTERM) == 0
        assert "No bot is running" in health.problem(bot.database)
    assert bot.log.count(f"new, empty database at {bot.database}") == 1
    made = list((tmp_path / "backups").iterdir())
    assert bot.log.count("Backed up") == len(made)
    assert [path.stat().st_mode & 0o777 for path in (made[0].parent, made[0])] == [0o700, 0o600]


async def test_with_the_days_sessions_nearly_spent_it_waits_and_says_why(discord, tmp_path):
    discord.world.gateway.identifies, discord.world.gateway.resets_in = 990, 3600
    bot = BotProcess(discord, tmp_path)
    await bot.launch()
    try:
        await eventually(lambda: "not connected" in health.problem(bot.database))
    finally:
        assert await bot.stop(signal.SIGTERM) == 0
    assert "only 10 more log-ins today, so waiting 3600 s" in bot.log
    assert discord.world.gateway.identifies == 990


@pytest.mark.parametrize("saved", ["", "DISCORD_TOKEN=since.reset\n"])
async def test_a_terminal_asks_for_a_token_until_discord_takes_one(discord, tmp_path, saved):
    (env := tmp_path / ".env").write_text(saved)
    ours, theirs = os.openpty()
    os.set_blocking(ours, False)
    screen = bytearray()

    def shows(words, times=1):
        with suppress(BlockingIOError):
            screen.extend(os.read(ours, 4096))
        return screen.count(words) == times

    process = await asyncio.create_subprocess_exec(
        *(sys.executable, BOT),
        cwd=tmp_path,
        env=os.environ | {"DISCORD_API_URL": discord.url, "DISCORD_TOKEN": "", "DATABASE_PATH": ""},
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        start_new_session=True,
    )
    try:
        for number, typed in enumerate(("two words", "wrong.token", f"Bot {BOT_TOKEN}"), 1):
            await eventually(partial(shows, b"Paste the token", number))
            assert env.read_text() == saved
            os.write(ours, f"{typed}\n".encode())
        await eventually(partial(shows, b"Logged in"))
    finally:
        process.kill()
        await process.wait()
        os.close(ours)
        os.close(theirs)
    assert b"discord.com/developers" in screen
    assert [each for each in (b"wrong.token", BOT_TOKEN.encode()) if each in screen] == []
    assert (env.read_text(), env.stat().st_mode & 0o777) == (f"DISCORD_TOKEN={BOT_TOKEN}\n", 0o600)


async def test_outage_behind_a_proxy_shows_in_health_and_not_as_tracebacks(
    discord, proxy, tmp_path
):
    through = f"http://me:s3cret%40home@{proxy.address}"
    settings = {"https_proxy": through, "LOG_LEVEL": "DEBUG"}
    async with BotProcess(discord, tmp_path, **settings) as bot:
        await until_well(bot)
        proxy.go_down()
        await until_well(bot, False)
        await eventually(lambda: "Attempting a reconnect" in bot.log)

        with closing(sqlite3.connect(bot.database)) as other:
            other.execute("BEGIN IMMEDIATE")
            proxy.down = False
            await eventually(discord.world.gateway.connected.is_set)
            await eventually(lambda: "cannot write" in (health.problem(bot.database) or ""))
        await until_well(bot)
        assert [each for each in ("s3cret", LOGIN.decode()) if each in bot.log] == []
        assert "aiohttp/client.py" not in bot.log


async def test_proxy_that_refuses_the_login_is_named(discord, proxy, tmp_path):
    bot = BotProcess(discord, tmp_path, HTTPS_PROXY=f"http://me:wrong@{proxy.address}")
    assert await bot.run() == 1
    (line,) = bot.log.splitlines()
    assert "407" in line
    assert "HTTPS_PROXY" in line


async def test_an_old_backup_does_not_purge_a_server_that_has_the_bot_again(discord, channels, bot):
    await play_on([duel := Duel(discord.world, channels[0])], 1)
    await bot.stop(signal.SIGTERM)
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute("UPDATE servers SET left_at = 1")
        db.execute(
            "INSERT INTO timers (event, key, calendar, due_at)"
            " SELECT 'purge', id, 1, 2 FROM servers"
        )
    await bot.start()
    await eventually(lambda: not rows(bot.database, "SELECT 1 FROM timers WHERE event = 'purge'"))
    assert rows(bot.database, "SELECT id FROM matches") == [(duel.match_id,)]
