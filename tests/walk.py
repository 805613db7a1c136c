"""A random walk: people use whatever commands and controls the bot has, while things go wrong.

It finds commands in the tree and controls in messages, so a new one joins the walk by itself.
"""

import asyncio
from collections import Counter
from contextlib import suppress
from math import inf
from random import Random

import discord
import simcord
from simcord import BackendError

from bot import GAMES
from cogs.app.gateway import ASK_EVERY
from cogs.jaipur.tutorial import LESSONS
from host import Person
from host.admin import upkeep
from host.match.clock import DAY, HOUR
from host.restoring import restore
from host.tournaments import rounds
from tests.backroom import Backroom
from tests.backstage import forge
from tests.in_front import InFront
from tests.invariants import Invariants, controls
from tests.sim import sensible

Kind = discord.AppCommandOptionType

TYPED = ["", "2 gold", "all spice", "camel", "forward", "queen", "2h", "**x** @everyone", "é" * 90]
ROUTES = ["/channels/*", "/webhooks/*", "/interactions/*", "/users/@me/channels", "*/threads"]
ERASE = "privacy.erase"
CALM = 0.4  # the share of a walk that passes before anything goes wrong


class Walk:
    def __init__(self, sim, seed, step_clock, locales, languages):
        self.sim, self.backend, self.rng = sim, sim.env.backend, Random(seed)
        self.step_clock, self.locales, self.languages = step_clock, locales, languages
        self.admins = sim.guild.create_role("Admins", permissions=discord.Permissions.all())
        self.people, self.erased = [], []
        for _ in range(4):
            self._arrive()
        self.channels = [sim.channel, sim.guild.create_text_channel("more")]
        self.used = Counter()
        """Commands by name, and controls by action."""
        self.seen = []
        """Every control that was ever on show, with its message."""
        self.backup = None
        self.shaken = False
        """Something has gone wrong, and the bot may not have had time to recover."""
        self.invariants = Invariants(sim)
        self.in_front = InFront(sim)
        self._seed_the_bot()

    async def run(self, steps):
        await self._play_alone(self.people[-1])
        await self._set_the_tables()
        weights = {
            self.command: 26,
            self.press: 34,
            self.type_a_move: 10,
            self.press_stale: 5,
            self.play_on: 14,
            self.wait: 7,
            self.refuse: 3,
            self.sim.relent: 5,
            self.restart: 1.5,
            self.back_up_or_restore: 2,
            self.go_silent: 1.5,
            self.pause: 1.5,
            self.set_clock: 1,
            self.delete_message: 1.5,
            self.replace_channel: 0.3,
        }
        mishaps = (self.refuse, self.restart, self.back_up_or_restore, self.pause)
        for number in range(steps):
            (step,) = self.rng.choices(list(weights), list(weights.values()))
            if step in mishaps and number < CALM * steps:
                continue
            self.shaken |= step in mishaps
            self.in_front.look(self.people)
            if (pending := step()) is not None:
                await pending
            self.invariants.check_log(typed_or_tapped=step in (self.command, self.press))
            await self.invariants.check_hands(shaken=self.shaken)

    # What people do

    async def command(self):
        name, options = self._rarest(dict(self._commands()))
        person, in_dm = self.rng.choice(self.people), self.rng.random() < 0.15
        if name.startswith(("server", "tournament create", "tournament manage")):
            person, in_dm = self.people[0], False
        where = () if in_dm else (self.rng.choice(self.channels),)
        actor = person.user if in_dm else person
        with suppress(simcord.SetupError):  # Discord itself would not have sent it
            if options is None:
                await person.context_menu(self.channels[0], name, self.rng.choice(self.people))
            else:
                values = {}
                for option in options:
                    if option.get("required") or self.rng.random() < 0.4:
                        values[option["name"]] = await self._value(actor, where, name, option)
                await self.in_front.slash(person, None if in_dm else where[0], name, **values)
            self.used[name] += 1

    async def press(self):
        if offered := self._on_show():
            _, choices = self._rarest(offered, eager=("join", "start", "tournament.join"))
            await self._use(*self.rng.choice(choices[-3:]))

    async def type_a_move(self):
        with suppress(simcord.SetupError):
            await self.in_front.type_a_move(self.rng, self.people, self.channels)

    async def press_stale(self):
        if self.seen:
            await self._use(*self.rng.choice(self.seen))

    async def play_on(self):
        """Several moves at once, so that matches get somewhere."""
        if running := await self._running():
            await self._play(self.rng.choice(running), self.rng.choice([1, 4, 12, 60]))

    # What happens to them

    async def wait(self):
        seconds = self.rng.choice([20, 70, 200, HOUR, 13 * HOUR, 2 * DAY])
        await self.sim.env.advance_time(seconds := 70 if self.backend.faults else seconds)
        self.shaken &= seconds < HOUR

    def refuse(self):
        status = self.rng.choice([400, 403, 404, 503])
        method, route = self.rng.choice(["*", "POST", "PATCH"]), self.rng.choice(ROUTES)
        code, times = self.rng.randrange(10**4, 10**6), self.rng.choice([1, 3, 12])
        self.sim.env.inject_error(method, route, status=status, code=code, times=times)

    async def restart(self):
        self.sim.relent()  # a bot that cannot log in exits, and SimCord cannot start another
        await self.rng.choice([self.sim.restart, self.sim.crash])(self.rng.choice([0, 60, DAY]))
        self._seed_the_bot()

    async def go_silent(self):
        """The gateway sends nothing and does not close, while the process runs on."""
        await self._gap(self.sim.env.advance_time)

    async def pause(self):
        """The process is frozen, and wakes to find every timer overdue."""

        async def freeze(seconds):
            self.backend.advance_clock(seconds)
            await self.sim.env.advance_time(1)

        await self._gap(freeze)

    async def back_up_or_restore(self):
        path = self.sim.path
        if self.backup is None:
            self.backup = path.with_name("backup")
            self.backup.unlink(missing_ok=True)
            await upkeep.backup(path, self.backup)
            return
        await self.sim.bots[-1].close()
        if self.rng.random() < 0.5:
            self.used["a lost database"] += 1
            for file in path.parent.glob(f"{path.name}*"):
                file.unlink()
        await asyncio.to_thread(restore, self.backup, path, path.with_name("backups"), GAMES)
        self.used["a restore"] += 1
        self.backup = None
        await self.restart()
        self.invariants.accept_log()
        self.in_front.forget()
        self.invariants.check_gone(self.erased)

    def set_clock(self):
        self.step_clock(self.rng.choice([0, 0, 2 * HOUR, -2 * DAY, 365 * DAY]))

    async def delete_message(self):
        if public := self.sim.public(self.rng.choice(self.channels)):
            await self.people[0].delete(self.rng.choice(public[-5:]))

    async def replace_channel(self):
        self.backend.delete_channel(self.channels.pop().id)
        self.channels.append(self.sim.guild.create_text_channel("more"))
        await self.sim.env.settle()

    # What must hold afterwards

    async def check(self):
        sim = self.sim
        await self._restore_after_a_deletion()
        sim.relent()
        self.step_clock(0)
        await sim.restart()
        await sim.env.advance_time(20 * 60)
        await self.invariants.check_messages()
        for (id_,) in sim.sql("SELECT id FROM tournaments WHERE stage = 'running' AND restored"):
            with sim.as_bot():  # it waits for a player to press My match
                await sim.host.tournaments.wake(id_)
        for _ in range(20):  # a tournament seats more as these end
            for match in await self._running():
                await self._finish(match)
            await sim.env.advance_time(5 * 60)
            if not await self._running():
                break
        assert await self._running() == []
        for _ in range(2):  # the walk may have voided or erased every result
            await Backroom(sim).throw(sim.alice, sim.bob)
        await self._void_one()
        await self.invariants.check_messages()
        await sim.env.advance_time(60 * DAY)
        assert sim.sql("SELECT * FROM seats WHERE open") == []
        running = sim.sql("SELECT name, round, restored FROM tournaments WHERE stage = 'running'")
        assert running == [], running
        assert (await upkeep.check(sim.path, GAMES)).problems == []
        assert [trace for person in self.erased for trace in sim.traces_of(person)] == []

    def unused(self):
        handlers = self.sim.bots[-1].services.router.handlers
        return sorted({*dict(self._commands()), *handlers} - set(self.used))

    # How

    async def _restore_after_a_deletion(self):
        """Chance seldom brings a backup, a deletion and a restore in that order."""
        self.sim.relent()
        if self.backup is None:
            await self.back_up_or_restore()
        leaver = self.people[-1]
        with self.sim.as_bot():
            await self.sim.host.privacy.erase(leaver.id)
        await self.sim.env.settle()
        self._leave(leaver.id)
        await self.back_up_or_restore()

    async def _gap(self, pass_time):
        """The bot last hears Discord now, and again only after this. Nobody loses time to it."""
        play_time = self.sim.host.play_time
        with self.sim.as_bot():
            play_time.confirm(next_within=ASK_EVERY)
        await self.sim.env.settle()
        before = self.invariants.verdicts_on_time()
        await pass_time(self.rng.choice([40, 160, HOUR, 4 * DAY]))
        with self.sim.as_bot():
            play_time.confirm(next_within=inf)
        assert self.invariants.verdicts_on_time() == before, "a clock ran while the bot was deaf"
        await self.sim.env.settle()

    async def _play_alone(self, person):
        """Chance would not reach the controls at the end of the tutorial and the daily deal."""
        if "en-US" in self.languages:  # `tap` reads English labels
            sim, language = self.sim, self.locales.pop(person.id)
            await person.slash(self.channels[0], "jaipur tutorial")
            for lesson in LESSONS:
                await sim.tap(person, lambda: sim.private(person)[0], lesson.move)
            self.locales[person.id] = language
        await person.slash(self.channels[0], "jaipur daily")
        while running := await self._running():
            await self._play(running[0], 1)
        await person.slash(self.channels[0], "jaipur daily")

    async def _set_the_tables(self):
        """A short walk would seldom get a match between people going, so it begins amid some."""
        host, (admin, *others) = self.sim.host, self.people
        for rival in others[:2]:
            await admin.slash(self.channels[0], "jaipur challenge", opponent=rival, length="round")
            await self._seat(host.lobbies.join, "matches", [rival])
        await self._play((await self._running())[0], 2000)
        await admin.slash(self.channels[0], "jodhpur race", pace="slow")
        await self._seat(host.lobbies.join, "matches", others[1:])
        await admin.slash(self.channels[0], "tournament create", name="Ω", pace="slow")
        await self._seat(host.tournaments.join, "tournaments", self.people)
        with self.sim.as_bot():
            await host.lobbies.start(self._newest("matches"), admin.id)
            await host.tournaments.change(self._newest("tournaments"), rounds.start)
        await self.sim.env.settle()
        for opener in others[1:]:  # the second is offered the first one's
            await opener.slash(self.channels[1], "jaipur challenge")
        self.invariants.accept_log()

    async def _seat(self, join, table, people):
        with self.sim.as_bot():
            for each in people:
                await join(self._newest(table), Person(each.id, each.name, self.locales[each.id]))
        await self.sim.env.settle()

    def _newest(self, table):
        return self.sim.sql(f"SELECT max(id) FROM {table}")[0][0]

    def _arrive(self):
        number = len(self.people) + len(self.erased)
        person = self.sim.member(f"Ωλ{number}ψ", roles=[] if self.people else [self.admins])
        self.locales[person.id] = self.languages[number % len(self.languages)]
        self.people.append(person)

    def _seed_the_bot(self):
        self.sim.host.matches.rng = Random(self.rng.random())

    def _rarest(self, offered, eager=()):
        weights = [(6 if name in eager else 1) / (1 + self.used[name]) ** 0.7 for name in offered]
        return self.rng.choices(list(offered.items()), weights)[0]

    def _commands(self):
        tree = self.sim.bots[-1].tree
        for command in (each.to_dict(tree) for each in tree.get_commands()):
            options = command.get("options") or []
            if command["type"] != 1:
                yield command["name"], None
            elif options and options[0]["type"] == Kind.subcommand.value:
                yield from ((f"{command['name']} {o['name']}", o["options"]) for o in options)
            else:
                yield command["name"], options

    async def _value(self, actor, where, command, option):
        choices = option.get("choices")
        if option.get("autocomplete") and self.rng.random() < 0.85:
            with suppress(AssertionError, BackendError, discord.HTTPException):  # it was refused
                choices = await actor.autocomplete(*where, command, option["name"], "")
        if choices:
            return self.rng.choice(choices)["value"]
        return {
            Kind.string: lambda: self.rng.choice(TYPED) or "x",
            Kind.integer: lambda: self.rng.randint(1, 3),
            Kind.boolean: lambda: self.rng.random() < 0.5,
            Kind.user: lambda: self.rng.choice(self.people),
        }[Kind(option["type"])]()

    def _on_show(self):
        offered = {}
        for channel_id, messages in self.backend.messages.items():
            for message in list(messages.values())[-25:]:
                if self._viewers(message):
                    for part in controls(message):
                        if not part.get("disabled"):
                            action = part["custom_id"].partition(":")[0]
                            offered.setdefault(action, []).append((channel_id, message.id, part))
        self.seen += [choices[-1] for choices in offered.values()]
        del self.seen[:-2000]
        return offered

    def _viewers(self, message):
        channel = self.backend.channels[message.channel_id]
        if channel.guild_id is None:
            return [p.user for p in self.people if self.backend.dm_channels.get(p.id) == channel.id]
        return [person for person in self.people if message.visible_to(person.id)]

    async def _use(self, channel_id, message_id, part):
        message = self.backend.messages.get(channel_id, {}).get(message_id)
        if not (message and (viewers := self._viewers(message))):
            return
        actor, action = self.rng.choice(viewers), part["custom_id"].partition(":")[0]
        data = {"custom_id": part["custom_id"], "component_type": part["type"]}
        if part["type"] != discord.ComponentType.button.value:
            data["values"] = self._picks(part)
        if action == ERASE and actor.id == self.people[0].id:
            return  # somebody has to stay an admin
        with suppress(simcord.SetupError):
            await forge(actor, message, data)
            self.in_front.press(actor, message, part)
            self.used[action] += 1
            if action == ERASE:
                self._leave(actor.id)

    def _picks(self, menu):
        if "options" in menu:
            values = [option["value"] for option in menu["options"]]
            if "en" in values and "en-US" not in self.languages:
                values.remove("en")
        elif menu["type"] == discord.ComponentType.channel_select.value:
            values = [str(channel.id) for channel in self.channels]
        elif menu["type"] == discord.ComponentType.role_select.value:
            values = [str(self.admins.id)]
        else:
            values = [str(person.id) for person in self.people]
        most = min(len(values), menu.get("max_values", 1))
        return self.rng.sample(values, self.rng.randint(min(menu.get("min_values", 1), most), most))

    def _leave(self, user_id):
        (person,) = (each for each in self.people if each.id == user_id)
        self.people.remove(person)
        self.erased.append(person)
        self._arrive()

    async def _running(self):
        ids = self.sim.sql("SELECT id FROM matches WHERE status = 'running'")
        return [await self.sim.host.matches.get(id_) for (id_,) in ids]

    async def _play(self, match, moves):
        host = self.sim.host
        with self.sim.fast_forward():
            for _ in range(moves):
                if not (match := await host.matches.get(match.id)).awaited:
                    break
                seat = match.awaited[0]
                if match.game.think_seconds:
                    move = sensible(match.position.state.legal_moves(seat), self.rng)
                else:
                    move = match.game.choose(match.view(seat), "easy", self.rng, 0)
                await host.play(match.id, match.seats[seat].user_id, move)
        await self.sim.env.settle()

    async def _void_one(self):
        """The earliest that counts, so that the ratings after it are worked out again."""
        for (id_,) in self.sim.sql(
            "SELECT id FROM matches WHERE uncounted IS NULL"
            " AND finish NOT NULL ORDER BY finish LIMIT 1"
        ):
            with self.sim.as_bot():
                await self.sim.host.moderation.void(self.sim.guild.id, id_)
        await self.sim.env.advance_time(60)

    async def _finish(self, match):
        """To its end by the rules, or for two turns if that would keep a computer thinking."""
        for _ in range(2):
            await self._play(match, 2000)
        if (match := await self.sim.host.matches.get(match.id)).running:
            assert match.terms.computers, f"{match.name} is stuck"
            with self.sim.as_bot():
                await self.sim.host.resign(match.id, match.seats[match.present[0]].user_id)
            await self.sim.env.settle()
