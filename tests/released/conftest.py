from random import Random
from unittest.mock import patch

import discord
import pytest
from simcord import ChannelHandle, ResponseMessage
from simcord.backend.models import Message

from cogs.core.reply import Reply
from tests.released import RELEASES, Release
from tests.sim import Sim, answer


class Upgraded(Sim):
    """The release's server, with the same ids and messages, and today's bot on its database."""

    def __init__(self, release, env, bots, path):
        self.env, self.bots, self.path = env, bots, path
        self.rng = Random(1)
        self.presses = release.frozen("presses")
        self.refusals = []
        """The errors that players have been shown."""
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
            self.show(fields)

    def _next_id(self, id_):
        return patch.object(self.env.backend, "snowflake", return_value=id_)

    def show(self, fields):
        """Put a message on the players' screens as the release drew it."""
        message = Message(author_id=self.env.backend.bot_user.id, **fields)
        self.env.backend.messages[message.channel_id][message.id] = message
        return ResponseMessage(self.env, message)

    def presser(self, name):
        """Who makes a press of `presses.json`: a member in the server, or a user in their DM."""
        player = self.people[self.presses[name]["player"]]
        in_dm = self.presses[name]["message"]["channel_id"] == player.user.dm_channel.id
        return player.user if in_dm else player

    async def press(self, name):
        press = self.presses[name]
        message, player = self.show(press["message"]), self.presser(name)
        if press["values"] is None:
            return await player.click(message, custom_id=press["custom_id"])
        channels = {str(self.channel.id): self.channel}  # SimCord wants a channel menu's as handles
        values = [channels.get(value, value) for value in press["values"]]
        return await player.select(message, values, custom_id=press["custom_id"])

    def pressed(self, name):
        """The message of a press, as it is now."""
        fields = self.presses[name]["message"]
        stored = self.env.backend.get_message(fields["channel_id"], fields["id"])
        return ResponseMessage(self.env, stored).message

    async def ask(self, name, command, /, **options):
        return answer(await self.people[name].slash(self.channel, command, **options))

    async def named(self, role):
        ((id_,),) = self.sql("SELECT id FROM matches WHERE name = ?", self.names[role])
        return await self.host.matches.find(id_)

    def status(self, role):
        return self.sql("SELECT status FROM matches WHERE name = ?", self.names[role])[0][0]

    def moves(self, role):
        query = "SELECT move FROM moves JOIN matches ON id = match_id WHERE name = ?"
        return [move for (move,) in self.sql(f"{query} ORDER BY number", self.names[role])]


@pytest.fixture(params=RELEASES)
def release(request):
    return Release(request.param)


@pytest.fixture
async def upgraded(release, hasty_computers, env, bots, tmp_path, monkeypatch, caplog):
    """A few minutes after the release was stopped."""
    server = Upgraded(release, env, bots, release.restore(tmp_path / "released.db"))
    explain = Reply.explain
    monkeypatch.setattr(
        Reply,
        "explain",
        lambda reply, error: server.refusals.append(error) or explain(reply, error),
    )
    await env.settle()
    monkeypatch.setenv("DATABASE_PATH", str(server.path))
    await server.restart(down=release.frozen("server")["seconds"] + 60)
    await env.advance_time(120)  # what fell due meanwhile is met a little at a time
    yield server
    records = caplog.get_records("setup") + caplog.get_records("call")
    assert not [record for record in records if record.exc_info], "the bot logged a traceback"
