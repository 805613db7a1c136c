"""`/jaipur`: its commands and their suggestions. The work is done by the cogs beside it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from cogs.app.base import Completer, choices, command, completion
from cogs.app.game import bring_table, match_option
from cogs.core import finding, watching
from cogs.core.finding import MatchName
from cogs.core.reply import Reply
from cogs.jaipur import suggestions, tutorial
from cogs.jaipur.base import JaipurBase, round_seen_by
from cogs.jaipur.coaching import CoachingCog
from cogs.jaipur.daily import DailyCog
from cogs.jaipur.log import LogCog
from cogs.jaipur.moving import MovingCog
from cogs.jaipur.puzzles import PuzzleCog
from cogs.jaipur.review import ReviewCog
from cogs.jaipur.starting import StartingCog
from cogs.jaipur.tutorial import TutorialCog
from engine.jaipur.game import JAIPUR
from engine.jaipur.moves import TakeCamels
from engine.jaipur.typed import typed_exchange, typed_sale, typed_take
from render.jaipur.vocabulary import vocabulary
from render.language import phrase

_WHICH = phrase("Which match, if you are in several")
_HOW_LONG = phrase("match: first to two seals (the default). round: one round, for one seal")

_running_match = match_option(_WHICH, JaipurBase.complete_running)
_watched_match = match_option(_WHICH, JaipurBase.complete_watched)


def _suggesting(offer: Callable[..., list[Choice[Any]]], *other_options: str) -> Completer:
    """`offer` is given the player's view, what they are typing, and those other options."""

    async def complete(cog: JaipurBase, reply: Reply, typed: str) -> list[Choice[Any]]:
        given = reply.interaction.namespace
        so_far = [str(typed or ""), *(getattr(given, n) or "" for n in other_options)]
        return await cog.suggest(reply, lambda m: offer(round_seen_by(m, reply.user.id), *so_far))

    complete.__qualname__ = "JaipurCog.complete"  # or discord.py would not pass it the cog
    return completion(complete)


class JaipurCog(JaipurBase):
    companions = (
        StartingCog,
        MovingCog,
        LogCog,
        TutorialCog,
        CoachingCog,
        ReviewCog,
        DailyCog,
        PuzzleCog,
    )
    jaipur = app_commands.Group(name="jaipur", description=phrase("The trading card game for two"))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await tutorial.step(0).to_send()  # makes the sprites, so that no player waits for them

    @command(jaipur, description=phrase("Challenge a friend, or anyone, to a match"))
    @app_commands.describe(
        opponent=phrase("Whom to challenge; leave it out and anyone may accept"),
        pace=phrase("relaxed: 24 hours a turn. live: 3 minutes. slow: 3 days"),
        herds=phrase("Whether you see the size of each other's herd (hidden by default)"),
        length=_HOW_LONG,
        rated=phrase("Whether it counts in the standings (it does by default)"),
    )
    @app_commands.choices(
        pace=choices(phrase("relaxed"), phrase("live"), phrase("slow")),
        herds=choices(phrase("hidden"), phrase("open")),
        length=choices(phrase("match"), phrase("round")),
    )
    async def challenge(
        self,
        reply: Reply,
        opponent: discord.User | None = None,
        pace: str | None = None,
        herds: str = "hidden",
        length: str = "match",
        rated: bool = True,
    ) -> None:
        options = {"herds": herds, "length": length}
        await self.cog(StartingCog).challenge(reply, opponent, pace, options, rated=rated)

    @command(jaipur, description=phrase("Play the computer, starting now"))
    @app_commands.describe(
        level=phrase("How well the computer plays (normal by default)"), length=_HOW_LONG
    )
    @app_commands.choices(
        level=choices(phrase("easy"), phrase("normal"), phrase("hard")),
        length=choices(phrase("match"), phrase("round")),
    )
    async def practice(self, reply: Reply, level: str = "normal", length: str = "match") -> None:
        await self.cog(StartingCog).practise(reply, level, length)

    @command(
        jaipur, description=phrase("Today's deal against the computer: one round, one attempt")
    )
    async def daily(self, reply: Reply) -> None:
        await self.cog(DailyCog).play(reply)

    @command(jaipur, description=phrase("Find the one move that wins the round for certain"))
    async def puzzle(self, reply: Reply) -> None:
        await self.cog(PuzzleCog).pose(reply)

    @command(jaipur, description=phrase("Take one good from the market"))
    @app_commands.describe(good=phrase("The good to take"))
    @app_commands.autocomplete(good=_suggesting(suggestions.goods_to_take))
    @_running_match
    async def take(self, reply: Reply, good: str, match: MatchName | None = None) -> None:
        read = partial(typed_take, good, vocabulary=vocabulary())
        await self.cog(MovingCog).typed(reply, match, read)

    @command(jaipur, description=phrase("Take all the camels from the market"))
    @_running_match
    async def camels(self, reply: Reply, match: MatchName | None = None) -> None:
        await self.cog(MovingCog).typed(reply, match, lambda _: TakeCamels())

    @command(
        jaipur, description=phrase("Swap two or more market goods for your own goods and camels")
    )
    @app_commands.describe(
        take=phrase("Goods from the market, like: 2 gold, spice"),
        give=phrase("As many from your hand and herd, like: 2 camels, leather"),
    )
    @app_commands.autocomplete(take=_suggesting(suggestions.cards_to_take, "give"))
    @app_commands.autocomplete(give=_suggesting(suggestions.cards_to_give, "take"))
    @_running_match
    async def exchange(
        self, reply: Reply, take: str, give: str, match: MatchName | None = None
    ) -> None:
        read = partial(typed_exchange, take, give, vocabulary=vocabulary())
        await self.cog(MovingCog).typed(reply, match, read)

    @command(jaipur, description=phrase("Sell cards of one good for rupees"))
    @app_commands.describe(
        good=phrase("The good to sell"), count=phrase("How many (all by default)")
    )
    @app_commands.autocomplete(good=_suggesting(suggestions.goods_to_sell))
    @app_commands.autocomplete(count=_suggesting(suggestions.counts_to_sell, "good"))
    @_running_match
    async def sell(
        self, reply: Reply, good: str, count: int | None = None, match: MatchName | None = None
    ) -> None:
        read = partial(typed_sale, good, count, vocabulary=vocabulary())
        await self.cog(MovingCog).typed(reply, match, read)

    @command(jaipur, description=phrase("See your hand and play from it"))
    @_running_match
    async def hand(self, reply: Reply, match: MatchName | None = None) -> None:
        self.courier.send_hand(reply, await self.find(reply, match, "hand"))

    @command(jaipur, description=phrase("Bring your table here, or watch someone else's"))
    @_watched_match
    async def board(self, reply: Reply, match: MatchName | None = None) -> None:
        await bring_table(self, reply, await self.watched(reply, match, "board"))

    @command(jaipur, description=phrase("What your rival holds, the cards sold, and the moves"))
    @_watched_match
    async def log(self, reply: Reply, match: MatchName | None = None) -> None:
        found = await self.watched(reply, match, "jaipur.log")
        await reply.send(self.cog(LogCog).page(reply, found))

    @command(jaipur, description=phrase("Give up a match"))
    @_running_match
    async def resign(self, reply: Reply, match: MatchName | None = None) -> None:
        found = await self.find(reply, match, "jaipur.resign-here")
        await self.cog(MovingCog).offer_resignation(reply, found)

    @command(jaipur, description=phrase("How to play"))
    async def rules(self, reply: Reply) -> None:
        await reply.send(self.presenter.rules())

    @command(
        jaipur, name="tutorial", description=phrase("Learn by playing, in about three minutes")
    )
    async def teach(self, reply: Reply) -> None:
        await self.cog(TutorialCog).begin(reply)

    @command(jaipur, description=phrase("The best few moves in your practice match"))
    @app_commands.describe(match=_WHICH)
    async def hint(self, reply: Reply, match: MatchName | None = None) -> None:
        await self.cog(CoachingCog).hint(reply, match)

    @command(jaipur, description=phrase("Where a finished match was won and lost"))
    @app_commands.describe(match=phrase("Which match (your last by default)"))
    async def review(self, reply: Reply, match: MatchName | None = None) -> None:
        found = await watching.finished(self.host, reply, match, JAIPUR.name)
        await self.cog(ReviewCog).review(reply, found)

    @hint.autocomplete("match")
    @completion
    async def _practice_names(self, reply: Reply, typed: str) -> list[Choice[str]]:
        mine = await self.mine(reply.user.id)
        return finding.choices((m for m in mine if m.source.allows.hints), typed, reply.user.id)

    @review.autocomplete("match")
    @completion
    async def _finished_names(self, reply: Reply, typed: str) -> list[Choice[str]]:
        over = await watching.finished_in_sight(self.host, reply, typed, JAIPUR.name)
        return finding.choices(over, typed, reply.user.id)
