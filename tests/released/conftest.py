import sqlite3
from contextlib import closing
from unittest.mock import patch

import discord
import pytest
from simcord.backend.models import Message
from simcord.builders import ChannelHandle
from simcord.results import ResponseMessage

from tests.released import frozen, restore
from tests.sim import Sim, answer


class Upgraded:
    """The release's server, with the same ids and messages, and today's bot on its database."""

    def __init__(self, env, bots, path):
        self.env, self.bots, self.path = env, bots, path
        server, backend = frozen("server"), env.backend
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
        for fields in frozen("messages"):
            self.show(fields)

    restart = Sim.restart

    def _next_id(self, id_):
        return patch.object(self.env.backend, "snowflake", return_value=id_)

    def show(self, fields):
        """Put a message on the players' screens as the release drew it."""
        message = Message(author_id=self.env.backend.bot_user.id, **fields)
        self.env.backend.messages[message.channel_id][message.id] = message
        return ResponseMessage(self.env, message)

    async def press(self, name, custom_id=None):
        """Make a press of `presses.json`, or the same with another `custom_id` on its button."""
        press = frozen("presses")[name]
        if custom_id:
            button = {"type": 2, "style": 2, "label": "Press", "custom_id": custom_id}
            press["message"]["components"] = [{"type": 1, "components": [button]}]
        message, player = self.show(press["message"]), self.people[press["player"]]
        if message.channel_id == player.user.dm_channel.id:
            player = player.user
        if press["values"] is None:
            return await player.click(message, custom_id=custom_id or press["custom_id"])
        return await player.select(message, press["values"], custom_id=press["custom_id"])

    async def ask(self, name, command, /, **options):
        return answer(await self.people[name].slash(self.channel, command, **options))

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.path)) as db, db:
            return db.execute(statement, values).fetchall()

    def status(self, role):
        return self.sql("SELECT status FROM matches WHERE name = ?", self.names[role])[0][0]

    def moves(self, role):
        query = "SELECT move FROM moves JOIN matches ON id = match_id WHERE name = ?"
        return [move for (move,) in self.sql(f"{query} ORDER BY number", self.names[role])]


@pytest.fixture
async def upgraded(env, bots, tmp_path, monkeypatch, caplog):
    """A few minutes after the release was stopped."""
    server = Upgraded(env, bots, restore(tmp_path / "released.db"))
    await env.settle()
    monkeypatch.setenv("DATABASE_PATH", str(server.path))
    await server.restart(down=frozen("server")["seconds"] + 60)
    await env.advance_time(120)  # what fell due meanwhile is met a little at a time
    yield server
    records = caplog.get_records("setup") + caplog.get_records("call")
    assert not [record for record in records if record.exc_info], "the bot logged a traceback"
