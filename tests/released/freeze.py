"""Make the files in `1.0/` by playing on release 1.0, commit a5fcb1c. They should never change.

    git worktree add ../release a5fcb1c
    PYTHONPATH=../release python tests/released/freeze.py

Every import of the project below is the release's, not today's.
"""

import asyncio
import json
import os
import sqlite3
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import simcord
from simcord.components import walk_components

import bot
from engine.jaipur.moves import Exchange, Sell
from engine.log import Entry
from tests.sim import Sim, alts, answer, buttons, components, text

MESSAGE_FIELDS = ("id", "channel_id", "type", "timestamp", "flags", "content", "components")
MESSAGE_FIELDS += ("attachments", "interaction_metadata")


class Release(Sim):
    files = Path(__file__).with_name("1.0").absolute()
    patience = 5.5

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.dev, self.erin, self.fay, self.zed = map(self.member, ("Dev", "Erin", "Fay", "Zed"))
        self.boss = self.admin()
        everyone = (self.alice, self.bob, self.carol, self.dev, self.erin, self.fay, self.zed)
        self.people = {each.id: each for each in (*everyone, self.boss)}
        self.host.matches.rng = Random(3)
        self.names, self.presses, self.records = {}, {}, {}

    async def label(self, role):
        """Name the newest match after the part that it plays in the tests."""
        match = await self.match()
        self.names[role] = match.name
        await self.env.advance_time(5)
        return match

    async def named(self, name):
        return await self.host.matches.named(name)

    def mover(self, match):
        return self.people[match.seats[match.awaited[0]].user_id]

    def stored(self, message):
        fields = asdict(self.env.backend.get_message(message.channel.id, message.id))
        return {name: fields[name] for name in MESSAGE_FIELDS}

    def keep(self, name, player, message, ending=None, values=None):
        """Note a press for the tests to make. `name` is the action, then any remark."""
        stored = self.stored(message)
        ids = (each.get("custom_id", "") for each in walk_components(stored["components"]))
        action = f"{name.split()[0]}:"
        custom_id = next(i for i in ids if i.startswith(action) and i.endswith(ending or ""))
        self.presses[name] = {
            "player": player.name,
            "custom_id": custom_id,
            "values": values,
            "message": stored,
        }

    def keep_button(self, name, player, message, label):
        self.keep(name, player, message, buttons(message)[label].custom_id)

    def keep_move(self, role, match, move, hand=None):
        player = self.mover(match)
        ending, values = ("sale", [str(move)]) if isinstance(move, Sell) else (str(move), None)
        self.keep(f"jaipur.play {role}", player, hand or self.hand(player, match), ending, values)

    def one_tap(self, match):
        moves = match.position.state.legal_moves(match.awaited[0])
        return next(move for move in moves if not isinstance(move, Exchange))

    async def ask(self, player, command, /, **options):
        return answer(await player.slash(self.channel, command, **options))

    def board(self, match):
        return next(m for m in reversed(self.public()) if match.name in text(m) and alts(m))

    async def race(self, role, opener, *others, **options):
        lobby = await self.ask(opener, "jodhpur race", pace="relaxed", **options)
        for player in others:
            await player.click(lobby, label="Join")
        await opener.click(lobby, label="Start")
        return await self.label(role)

    async def to_the_brink(self, match):
        """Play until one more move would end the match. Gives the match and that move."""
        with self.as_bot():
            while True:
                seat = match.awaited[0]
                if match.game.name == "jaipur":
                    move = self.choose(match)
                else:
                    move = match.game.choose(match.view(seat), "easy", self.rng, 0)
                if match.position.after(Entry(seat, str(move))).over:
                    break
                match = await self.host.play(match.id, self.mover(match).id, move)
                assert match.running, "a move made for a player ended it; try another seed"
        await self.env.settle()
        return match, move

    async def finish(self, match):
        await self.play(*await self.to_the_brink(match))

    async def play(self, match, move):
        with self.as_bot():
            await self.host.play(match.id, self.mover(match).id, move)
        await self.env.settle()

    async def duel(self, role, challenger, opponent, turns=0, **options):
        await self.challenge(challenger, opponent, **options)
        return await self.skip(await self.label(role), lambda match: match.turn >= turns)

    async def void(self, role):
        asked = await self.ask(self.boss, "server", void=self.names[role])
        await self.boss.click(asked, label="Void the match")

    async def play_the_past(self):
        alice, bob, carol, erin = self.alice, self.bob, self.carol, self.erin
        await self.finish(await self.duel("won", alice, bob, herds="open"))
        await self.env.advance_time(31 * 24 * 3600)
        await self.resign(carol, await self.duel("resigned", bob, carol, 10))
        await self.resign(alice, await self.duel("voided", alice, carol, 10))
        await self.void("voided")
        await self.resign(alice, await self.duel("anonymised", erin, alice, 10))
        for driver in (alice, bob, carol, erin):  # so that a race ends on a press of theirs
            await driver.click(await self.ask(driver, "preferences"), label="Auto-drive: on")
        await self.finish(await self.race("race won", alice, bob, specials=True))
        await self.finish(await self.race("solo race", carol))
        await self.finish(await self.race("voided race", alice, carol))
        await self.void("voided race")
        await self.finish(await self.race("anonymised race", erin, bob))
        match = await self.race("race with a leaver", alice, bob, carol)
        match, move = await self.to_the_brink(match)
        leaver = self.people[match.seats[match.view(None).road.order[-1]].user_id]
        await leaver.click(await self.ask(leaver, "jodhpur leave"), label="Leave")
        await self.play(match, move)
        privacy = await self.ask(erin, "privacy")
        await erin.click(privacy, label="Delete my data")
        await erin.click(privacy, label="Delete everything")

    async def leave_matches_running(self):
        alice, bob, carol, dev, fay = self.alice, self.bob, self.carol, self.dev, self.fay
        match = await self.duel("overdue", dev, carol, 10, pace="live")
        await self.env.advance_time(200)
        self.keep("claim", carol if self.mover(match) is dev else dev, self.table(match))

        match, move = await self.to_the_brink(await self.duel("last move", alice, bob))
        self.keep_move("last move", match, move)
        match, move = await self.to_the_brink(await self.race("last flip", alice, bob))
        self.keep("jodhpur.play", self.mover(match), self.board(match), str(move))

        closed = f"/channels/{fay.user.dm_channel.id}/messages"
        self.env.inject_error("POST", closed, status=403, code=50007, times=None)
        match = await self.duel("closed DMs", fay, dev, 10)
        match = await self.skip(match, lambda match: self.mover(match) is fay)
        self.keep("jaipur.hand", fay, self.table(match))
        hand = answer(await fay.click(self.table(match), label="My hand"))
        self.keep_move("closed DMs", match, self.one_tap(match), hand)

        await dev.user.slash("jaipur practice", level="easy")
        match = await self.label("practice")
        self.keep("jaipur.hint", dev, self.hand(dev, match))
        self.keep_move("practice", match, self.one_tap(match))

        await self.compose_an_exchange(await self.duel("exchange", carol, dev, 10))

    async def compose_an_exchange(self, match):
        def exchanges(match):
            moves = match.position.state.legal_moves(match.awaited[0])
            return [move for move in moves if isinstance(move, Exchange)]

        match = await self.skip(match, exchanges)
        player = self.mover(match)
        self.keep("jaipur.resign", player, self.hand(player, match))
        self.keep("resign", player, await self.ask(player, "jaipur resign", match=match.name))
        await self.compose(player.user, lambda: self.hand(player, match), exchanges(match)[0])
        hand = self.hand(player, match)
        for menu in (each for each in components(hand) if hasattr(each, "options")):
            chosen = [option.value for option in menu.options if option.default]
            self.keep(menu.custom_id.split(":")[0], player, hand, menu.custom_id, chosen)
        self.keep("jaipur.exchange", player, hand)

    async def use_the_servers_settings(self):
        panel = await self.ask(self.boss, "server")
        await self.boss.click(panel, label="Threads: off")
        match = await self.duel("thread", self.bob, self.carol, 10)
        self.keep_move("thread", match, self.one_tap(match))
        self.keep("server.threads", self.boss, panel)
        self.keep("server.pace", self.boss, panel, values=["live"])
        self.keep("server.channels", self.boss, panel, values=[])
        asked = await self.ask(self.boss, "server", void=self.names["solo race"])
        self.keep("server.void", self.boss, asked)
        self.keep("dismiss", self.boss, await self.ask(self.boss, "server", void=match.name))

    async def leave_lobbies_open(self):
        for action, opener, invited, presser in [
            ("join", self.alice, self.dev, self.dev),
            ("decline", self.bob, self.fay, self.fay),
            ("withdraw", self.carol, self.alice, self.carol),
        ]:
            self.keep(action, presser, await self.ask(opener, "jaipur challenge", opponent=invited))
            await self.label(f"challenge to {action}")
        lobby = await self.ask(self.dev, "jodhpur race", computers=1, pace="relaxed")
        await self.label("race lobby")
        await self.carol.click(lobby, label="Join")
        await self.ask(self.dev, "jodhpur name", name="Toofan")
        self.keep("leave", self.carol, lobby)
        self.keep("start", self.dev, lobby)

    async def open_the_other_screens(self):
        bob, zed = self.bob, self.zed
        table = self.table(await self.named(self.names["resigned"]))
        for action in ("rematch", "replay", "jaipur.review"):
            self.keep(action, bob, table)
        for game, role in (("jaipur", "won"), ("jodhpur", "race with a leaver")):
            replay = await self.ask(bob, "replay", match=self.names[role])
            self.records[game] = await self.download(replay, ".json")
        self.keep_button("replay.step", bob, replay, "Next")
        help_ = await self.ask(zed, "help")
        self.keep("rules", zed, help_)
        self.keep("jaipur.tutorial", zed, help_)
        await self.take_the_tutorial(zed)
        preferences = await self.ask(zed, "preferences")
        await zed.click(preferences, label="Nudges: on")
        self.keep("prefer", zed, preferences, "nudges on")
        privacy = await self.ask(self.fay, "privacy")
        self.keep("privacy.export", self.fay, privacy)
        self.keep("privacy.delete", self.fay, privacy)
        await self.fay.click(privacy, label="Delete my data")
        self.keep("privacy.erase", self.fay, privacy)
        with patch("data.standings.PAGE_ROWS", 2):  # so that so few players get a second page
            board = await self.ask(zed, "leaderboard")
        self.keep_button("leaderboard", zed, board, "Next")

    async def take_the_tutorial(self, pupil):
        lesson = await self.ask(pupil, "jaipur tutorial")
        self.keep("jaipur.lesson", pupil, lesson, "take spice")
        for _ in range(5):
            onward = next(c for c in components(lesson) if not getattr(c, "disabled", True))
            lesson = answer(await pupil.click(lesson, custom_id=onward.custom_id))
        self.keep("jaipur.practice", pupil, lesson)

    async def play_everything(self):
        await self.play_the_past()
        await self.leave_matches_running()
        await self.use_the_servers_settings()
        await self.leave_lobbies_open()
        await self.open_the_other_screens()

    @property
    def actions(self):
        return self.bots[-1].services.router.handlers

    def watchable(self, match):
        return match.progress and match.guild_id

    async def screens(self):
        """What someone who has never played is shown: the commands, and their answers."""
        asks = []
        for name in self.names.values():
            match = await self.named(name)
            if self.watchable(match):
                asks.append((f"{match.game.name} board", {"match": name}))
        for game, by in [
            *(("jaipur", by) for by in ("seals", "wins", "rating")),
            *(("jodhpur", by) for by in ("wins", "rating")),
        ]:
            periods = ("all time", "this month", "last month")
            asks += [("leaderboard", {"game": game, "by": by, "period": p}) for p in periods]
        asks += [("profile", {"player": each}) for each in (self.alice, self.bob, self.carol)]
        return [await self.screen(*each) for each in asks]

    async def screen(self, command, options):
        shown = await self.ask(self.zed, command, **options)
        options = {key: getattr(value, "name", value) for key, value in options.items()}
        return {"command": command, "options": options, "text": text(shown), "alts": alts(shown)}

    def messages(self):
        places = [self.channel, *self.channel.threads]
        places += [each.user.dm_channel for each in self.people.values()]
        return [self.stored(message) for place in places for message in self.public(place)]

    def server(self):
        (thread,) = self.channel.threads
        return {
            "seconds": self.env.backend.clock.elapsed,
            "guild": self.guild.id,
            "channel": self.channel.id,
            "thread": thread.id,
            "people": {p.name: [p.id, p.user.dm_channel.id] for p in self.people.values()},
            "matches": self.names,
        }


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        pragmas = [
            f"PRAGMA {name}={db.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("application_id", "user_version")
        ]
        return "\n".join([*pragmas, *db.iterdump(), ""])


def write(path, content):
    """JSON with an item to a line."""
    if isinstance(content, dict):
        items, ends = (f'"{k}": {json.dumps(v)}' for k, v in content.items()), "{}"
    else:
        items, ends = map(json.dumps, content), "[]"
    path.write_text("\n".join([ends[0], ",\n".join(items), ends[1], ""]))


async def freeze(kind, path):
    os.environ["DATABASE_PATH"] = str(path)
    bots, out = [bot.create_bot()], kind.files
    env = simcord.Env(bots[0], shard_count=1, settle_timeout=kind.patience)
    await env.start()
    try:
        await env.advance_time(60)  # so that no id is one that a new SimCord hands out at once
        release = kind(env, bots, path)
        await env.settle()
        await release.play_everything()
        assert not set(release.actions) - {name.split()[0] for name in release.presses}
        write(out / "messages.json", release.messages())
        write(out / "presses.json", release.presses)
        write(out / "screens.json", await release.screens())
        write(out / "server.json", release.server())
        tree = bots[0].tree
        write(out / "commands.json", [each.to_dict(tree) for each in tree.get_commands()])
        for game, record in release.records.items():
            (out / f"{game}-record.json").write_bytes(record)
    finally:
        await env.shutdown()
        await bots[0].close()
    (out / "database.sql").write_text(dump(path), encoding="utf-8")


def main(kind, seeds):
    """`seeds` names the release's source of them."""
    kind.files.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, patch(seeds, Random(7).randbytes):
        asyncio.run(freeze(kind, Path(folder) / "jaipur.db"))


if __name__ == "__main__":
    main(Release, "host.lobbies.token_bytes")
