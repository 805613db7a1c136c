import sqlite3
from contextlib import closing
from random import Random
from unittest.mock import patch

import discord
import pytest
from simcord import ChannelHandle
from simcord.backend.models import Message

from tests.released import RELEASES, Release
from tests.sim import Sim, answer


class Upgraded(Sim):
    """The release's server, with the same ids and messages, and today's bot on its database."""

    def __init__(self, release, env, bots, path):
        self.env, self.bots, self.path = env, bots, path
        self.rng = Random(1)
        server, backend = release.frozen("server"), env.backend
        self.tournaments = server.get("tournaments")
        self.names = server["matches"]
        self.guild = env.create_guild("Bazaar", id=server["guild"])
        with self._next_id(server["channel"]):
            self.channel = self.guild.create_text_channel("games")
        with self._next_id(server["thread"]):
            thread = backend.create_thread(self.channel.id, "A match", backend.bot_user.id)
        self.thread = ChannelHandle(env, self.guild, thread)
        admin = self.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        self.people = {}
        for name, (user_id, dm_id) in server["people"].items():
            with self._next_id(user_id):
                user = env.create_user(name)
            with self._next_id(dm_id):
                backend.get_dm_channel(user_id)
            self.people[name] = self.guild.add_member(user, roles=[admin] * (name == "Admin"))
        closed = f"/channels/{self.people['Fay'].user.dm_channel.id}/messages"
        env.inject_error("POST", closed, status=403, code=50007, times=None)
        for fields in release.frozen("messages"):
            message = Message(author_id=backend.bot_user.id, **fields)
            backend.messages[message.channel_id][message.id] = message

    def _next_id(self, id_):
        return patch.object(self.env.backend, "snowflake", return_value=id_)

    async def ask(self, name, command, /, **options):
        return answer(await self.people[name].slash(self.channel, command, **options))

    async def named(self, role):
        ((id_,),) = self.sql("SELECT id FROM matches WHERE name = ?", self.names[role])
        return await self.host.matches.find(id_)

    def player(self, match, seat):
        return next(each for each in self.people.values() if each.id == match.seats[seat].user_id)


@pytest.fixture(params=RELEASES)
def release(request):
    return Release(request.param)


@pytest.fixture
async def upgraded(release, hasty_computers, env, bots, tmp_path, monkeypatch, caplog):
    """A few minutes after the release was stopped."""
    server = Upgraded(release, env, bots, release.restore(tmp_path / "released.db"))
    await env.settle()
    monkeypatch.setenv("DATABASE_PATH", str(server.path))
    await server.restart(down=release.frozen("server")["seconds"] + 60)
    await env.advance_time(120)  # what fell due meanwhile is met a little at a time
    yield server
    records = caplog.get_records("setup") + caplog.get_records("call")
    assert not [record for record in records if record.exc_info], "the bot logged a traceback"


@pytest.fixture
def stored(release, tmp_path):
    """A query on the database as the release left it."""
    with closing(sqlite3.connect(release.restore(tmp_path / "untouched.db"))) as db:
        yield lambda *query: db.execute(*query).fetchall()
