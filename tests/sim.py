"""A server in SimCord with the real bot in it, and ways to read it as a player does."""

import sqlite3
from contextlib import closing, contextmanager
from random import Random

import discord

import bot
from cogs.core.controls import Control
from cogs.jaipur.hand import Draft
from engine.jaipur.moves import Exchange, Sell, Take


def components(message):
    """Every component of a message, nested ones included."""
    pending = list(message.components)
    while pending:
        component = pending.pop(0)
        yield component
        pending[:0] = getattr(component, "children", [])


def text(message):
    displays = [c.content for c in components(message) if isinstance(c, discord.TextDisplay)]
    return "\n".join(filter(None, [message.content, *displays]))


def alts(message):
    galleries = [c for c in components(message) if isinstance(c, discord.MediaGalleryComponent)]
    return [item.description for gallery in galleries for item in gallery.items]


def buttons(message):
    return {
        c.label or str(c.emoji): c for c in components(message) if isinstance(c, discord.Button)
    }


def enabled(message):
    return [label for label, button in buttons(message).items() if not button.disabled]


def menu(message, placeholder):
    menus = (c for c in components(message) if isinstance(c, discord.SelectMenu))
    return next(c for c in menus if placeholder in c.placeholder)


def answer(result):
    """The message with which the bot answered a command or a press."""
    return (result.followups[-1] if result.followups else result.response).message


def said(result):
    """The text of a private answer."""
    assert answer(result).flags.ephemeral
    return text(answer(result))


def sensible(moves, rng):
    """A move that keeps a round short: big sales first, with a few exchanges."""
    sales = [move for move in moves if isinstance(move, Sell)]
    if sales and (max(sale.count for sale in sales) >= 3 or rng.random() < 0.4):
        return max(sales, key=lambda sale: sale.count + 2 * rng.random())
    exchanges = [move for move in moves if isinstance(move, Exchange)]
    if exchanges and rng.random() < 0.1:
        return rng.choice(exchanges)
    return rng.choice([move for move in moves if move not in exchanges] or moves)


class Sim:
    def __init__(self, env, bots, path):
        self.env, self.bots, self.path = env, bots, path
        self.rng = Random(1)
        self.guild = env.create_guild("Bazaar")
        self.channel = self.guild.create_text_channel("games")
        self.alice, self.bob, self.carol = map(self.member, ("Alice", "Bob", "Carol"))

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def admin(self, **more):
        permissions = discord.Permissions(manage_guild=True, **more)
        return self.member(
            "Admin", roles=[self.guild.create_role("Admin", permissions=permissions)]
        )

    def as_bot(self):
        """For calling the host directly: SimCord then waits for the work that sets off."""
        return self.env.as_bot()

    @contextmanager
    def fast_forward(self):
        """As `as_bot`, but only the last position of each match is drawn, as in a rush."""
        listeners, latest = self.host.matches.listeners, {}
        place = listeners.index(deliver := self.bots[-1].services.courier.deliver)
        listeners[place] = lambda match: latest.update({match.id: match})
        with self.as_bot():
            try:
                yield
            finally:
                listeners[place] = deliver
                for match in latest.values():
                    deliver(match)

    async def dispatch(self, event, *arguments):
        """For a gateway event that SimCord has no way to cause."""
        with self.as_bot():
            self.bots[-1].dispatch(event, *arguments)
        await self.env.settle()

    async def remove_bot(self):
        with self.as_bot():
            await self.bots[-1].get_guild(self.guild.id).leave()
        await self.env.settle()

    async def leaderboard(self, **options):
        return text(answer(await self.carol.slash(self.channel, "leaderboard", **options)))

    async def profile(self, asker, **options):
        """Every page of it, as text."""
        first = answer(await asker.slash(self.channel, "profile", **options))
        turns = [each for each in buttons(first).values() if not each.disabled]
        tabs = [each.custom_id for each in turns if each.custom_id.startswith("profile")]
        rest = [answer(await asker.click(first, custom_id=tab)) for tab in tabs]
        return "\n".join(line for page in (first, *rest) for line in (text(page), *alts(page)))

    async def prefer(self, player, label):
        await player.click(answer(await player.slash(self.channel, "preferences")), label=label)

    async def download(self, message, suffix):
        (attachment,) = (a for a in message.attachments if a.filename.endswith(suffix))
        return await attachment.read()

    @property
    def host(self):
        return self.bots[-1].services.host

    async def restart(self, down=0):
        """Stop the bot, let `down` seconds pass, and start another on the same file."""
        await self.bots[-1].close()
        if down:
            await self.env.advance_time(down)
        self.bots.append(bot.create_bot())
        await self.env.restart_bot(self.bots[-1])
        await self.env.settle()

    async def crash(self, down=0):
        """As `restart`, but nothing is done or saved on the way out, as in a kill."""
        self.host.tasks.on_closing.clear()
        saved = self.sql("SELECT * FROM play_time")[0]
        await self.bots[-1].close()
        self.sql("UPDATE play_time SET reading = ?, behind = ?", *saved)
        await self.restart(down)

    async def beat(self):
        """What the process does every few seconds."""
        with self.as_bot():
            well = await self.bots[-1].beat()
        await self.env.settle()
        return well

    def refuse(self, method, path, status, code=0):
        self.env.inject_error(method, path, status=status, code=code, times=None)

    def relent(self):
        self.env.backend.faults.clear()

    def calls(self, since=0):
        """Those that count against Discord's global limit."""
        made = self.env.http_requests[since:]
        return [r for r in made if not r.path.startswith(("/interactions", "/webhooks"))]

    def traces_of(self, player):
        """Those that any of the database's files hold, as text or as SQLite's integers."""
        stored = b"".join(path.read_bytes() for path in self.path.parent.glob("jaipur.db*"))
        ids = (player.id, player.user.dm_channel.id)
        traces = [player.name.encode(), *(n.to_bytes(8) for n in ids), *(b"%d" % n for n in ids)]
        return [trace for trace in traces if trace in stored]

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.path)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    async def match(self, match=None):
        """That match as it stands now, or else the newest. Tests read it to choose moves."""
        id_ = match.id if match else self.sql("SELECT max(id) FROM matches")[0][0]
        return await self.host.matches.find(id_)

    def snapshot(self, match, seat=None):
        return self.host.snapshot(match, seat)

    def player(self, match, seat):
        members = (self.alice, self.bob, self.carol)
        return next(member for member in members if member.id == match.seats[seat].user_id)

    async def turn(self, match=None):
        """The player to move, the other one, and the match."""
        match = await self.match(match)
        (seat,) = match.awaited
        return self.player(match, seat), self.player(match, 1 - seat), match

    def public(self, channel=None):
        return [m for m in (channel or self.channel).history() if not m.flags.ephemeral]

    def private(self, player):
        return [m for m in self.channel.history(viewer=player) if m.flags.ephemeral]

    def dms(self, player):
        return [m for m in player.user.dm_channel.history() if m.author.bot]

    def table(self, match, channel=None):
        """The match's one table."""
        (table,) = (m for m in self.public(channel) if _shows(m, match, "Round"))
        return table

    def hand(self, player, match):
        """The player's one hand for this match, in their DM."""
        (hand,) = (m for m in self.dms(player) if _shows(m, match, "Round"))
        return hand

    async def challenge(self, challenger=None, opponent=None, channel=None, **options):
        """A Jaipur match, challenged and accepted."""
        challenger, opponent = challenger or self.alice, opponent or self.bob
        options["opponent"] = opponent
        result = await challenger.slash(channel or self.channel, "jaipur challenge", **options)
        await opponent.click(result.response, label="Accept")
        return await self.match()

    def choose(self, match):
        return sensible(match.position.state.legal_moves(match.awaited[0]), self.rng)

    async def type(self, player, move, *, in_dm=False, **options):
        match move:
            case Take(good):
                name, options = "take", {"good": good.value} | options
            case Sell(good, count):
                name, options = "sell", {"good": good.value, "count": count} | options
            case Exchange(take, give):
                lists = {"take": " ".join(take), "give": ", ".join(give)}
                name, options = "exchange", lists | options
            case _:
                name = "camels"
        if in_dm:
            return await player.user.slash(f"jaipur {name}", **options)
        return await player.slash(self.channel, f"jaipur {name}", **options)

    async def pick(self, actor, message, placeholder, labels):
        select = menu(message, placeholder)
        options, values = list(select.options), []
        for label in labels:
            option = next(option for option in options if option.label.startswith(label))
            options.remove(option)
            values.append(option.value)
        return await actor.select(message, values, custom_id=select.custom_id)

    async def tap(self, actor, hand, move):
        """Make a move from a hand, in any language. `hand()` gives the message as it is now."""
        if isinstance(move, Exchange):
            await self.begin_exchange(actor, hand, move)
        return await self._use(actor, hand(), str(Draft.of(move)))

    async def begin_exchange(self, actor, hand, move):
        take = str(Draft(move.take)).removesuffix("-")
        if not _offering(hand(), take):
            await self._use(actor, hand(), str(Draft(more=True)))
        return await self._use(actor, hand(), take)

    async def _use(self, actor, message, code):
        (control,) = _offering(message, code)
        if isinstance(control, discord.Button):
            return await actor.click(message, custom_id=control.custom_id)
        return await actor.select(message, [code], custom_id=control.custom_id)

    async def tap_turn(self, match=None):
        """The player to move taps some move in their DM."""
        player, _, match = await self.turn(match)
        return await self.tap(player.user, lambda: self.hand(player, match), self.choose(match))

    async def skip(self, match, until):
        """Play through the host until a condition holds: quick, for tests of what comes after."""
        match = await self.match(match)
        with self.fast_forward():
            while match.running and not until(match):
                user_id = match.seats[match.awaited[0]].user_id
                match = await self.host.play(match.id, user_id, self.choose(match))
        await self.env.settle()
        return await self.match(match)

    async def resign(self, player, match):
        asked = await player.slash(self.channel, "jaipur resign", match=match.name)
        await player.click(asked.response, label="Resign")
        return await self.match(match)

    async def win(self, winner, loser):
        """A match that counts: ten turns, then a resignation."""
        match = await self.skip(await self.challenge(winner, loser), lambda m: m.turn >= 10)
        return await self.resign(loser, match)


def _shows(message, match, alt):
    return match.name in text(message) and any(each.startswith(alt) for each in alts(message))


def _offering(message, code):
    """The controls that carry a draft's code, bare or behind a tutorial's or a review's own."""
    return [
        each
        for each in components(message)
        if any(option.value == code for option in getattr(each, "options", []))
        or (
            isinstance(each, discord.Button)
            and f" {Control.parse(each.custom_id).argument}".endswith(f" {code}")
        )
    ]
