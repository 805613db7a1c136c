"""`/jaipur`, and the controls on a hand. What is not a match has a cog of its own, beside it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from cogs.app.base import Callback, Press, choices, command, completion, control
from cogs.app.game import GameCog, bring_table, match_option
from cogs.core import finding, watching
from cogs.core.controls import Control
from cogs.core.finding import MatchName
from cogs.core.reply import Reply
from cogs.core.wording import rivals, tournament_note, uncounted_text
from cogs.jaipur import suggestions, tutorial
from cogs.jaipur.daily import DailyCog
from cogs.jaipur.hand import CONFIRM, PLAY, TAKE, Draft
from cogs.jaipur.log import LogCog
from cogs.jaipur.practice import LEVELS, PracticeCog
from cogs.jaipur.presenter import CONFIRM_MOVES, JaipurPresenter
from cogs.jaipur.puzzles import PuzzleCog
from cogs.jaipur.review import ReviewCog
from cogs.jaipur.tutorial import TutorialCog
from cogs.matchmaking import MatchmakingCog
from engine.jaipur.game import JAIPUR
from engine.jaipur.moves import Move, TakeCamels
from engine.jaipur.typed import typed_exchange, typed_sale, typed_take
from engine.jaipur.views import RoundView
from host import Match, NeedsServer, Refusal, StaleControl, Terms, Uncounted
from render.jaipur.vocabulary import vocabulary
from render.language import phrase, tr
from render.text import lines

_WHICH = phrase("Which match, if you are in several")
_HOW_LONG = phrase("match: first to two seals (the default). round: one round, for one seal")
_LENGTHS = choices(phrase("match"), phrase("round"))

_running_match = match_option(_WHICH, GameCog.complete_running)
_watched_match = match_option(_WHICH, GameCog.complete_watched)


class JaipurCog(GameCog):
    presenter = JaipurPresenter()
    no_match = phrase(
        "You are not in a Jaipur match. Start one with `/jaipur challenge` or `/jaipur practice`."
    )
    companions = (PracticeCog, LogCog, TutorialCog, ReviewCog, DailyCog, PuzzleCog)
    jaipur = app_commands.Group(name="jaipur", description=phrase("The trading card game for two"))

    async def cog_load(self) -> None:
        as_command: Callback = self.challenge.callback

        async def challenge(interaction: Interaction, opponent: discord.User) -> None:
            await as_command(self, interaction, opponent=opponent)

        menu = app_commands.ContextMenu(
            name="Challenge to Jaipur",
            callback=challenge,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
        )
        self.client.tree.add_command(menu)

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
        length=_LENGTHS,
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
        if reply.guild_id is None:
            raise NeedsServer
        if opponent and opponent.bot:
            raise Refusal("Bots don't take challenges. For the computer, use `/jaipur practice`.")
        terms = Terms(
            game=JAIPUR,
            options={"herds": herds, "length": length},
            pace=await self.pace(reply, pace),
            guild_id=reply.guild_id,
            rated=rated,
            invited_id=opponent.id if opponent else None,
        )
        if opponent:
            await self.open_lobby(reply, terms)
        else:
            await self.cog(MatchmakingCog).find(reply, terms)

    @command(jaipur, description=phrase("Play the computer, starting now"))
    @app_commands.describe(
        level=phrase("How well the computer plays (normal by default)"), length=_HOW_LONG
    )
    @app_commands.choices(level=choices(*LEVELS), length=_LENGTHS)
    async def practice(self, reply: Reply, level: str = "normal", length: str = "match") -> None:
        await self.cog(PracticeCog).practise(reply, level, length)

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
    @_running_match
    async def take(self, reply: Reply, good: str, match: MatchName | None = None) -> None:
        await self._typed(reply, match, partial(typed_take, good, vocabulary=vocabulary()))

    @command(jaipur, description=phrase("Take all the camels from the market"))
    @_running_match
    async def camels(self, reply: Reply, match: MatchName | None = None) -> None:
        await self._typed(reply, match, lambda _: TakeCamels())

    @command(
        jaipur, description=phrase("Swap two or more market goods for your own goods and camels")
    )
    @app_commands.describe(
        take=phrase("Goods from the market, like: 2 gold, spice"),
        give=phrase("As many from your hand and herd, like: 2 camels, leather"),
    )
    @_running_match
    async def exchange(
        self, reply: Reply, take: str, give: str, match: MatchName | None = None
    ) -> None:
        read = partial(typed_exchange, take, give, vocabulary=vocabulary())
        await self._typed(reply, match, read)

    @command(jaipur, description=phrase("Sell cards of one good for rupees"))
    @app_commands.describe(good=phrase("The good to sell"))
    @app_commands.describe(count=phrase("How many (all by default)"))
    @_running_match
    async def sell(
        self, reply: Reply, good: str, count: int | None = None, match: MatchName | None = None
    ) -> None:
        read = partial(typed_sale, good, count, vocabulary=vocabulary())
        await self._typed(reply, match, read)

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
        await self._offer_resignation(reply, found)

    @command(jaipur, description=phrase("How to play"))
    async def rules(self, reply: Reply) -> None:
        await reply.send(self.presenter.rules())

    @command(jaipur, description=phrase("Learn by playing, in about three minutes"))
    async def tutorial(self, reply: Reply) -> None:
        await self.cog(TutorialCog).begin(reply)

    @command(jaipur, description=phrase("The best few moves in your practice match"))
    @app_commands.describe(match=_WHICH)
    async def hint(self, reply: Reply, match: MatchName | None = None) -> None:
        if not any(each.source.allows.hints for each in await self.mine(reply.user.id)):
            raise Refusal("You have no practice going, so no hints. Try `/jaipur practice`.")
        await self.cog(PracticeCog).hint(reply, await self.find(reply, match, "jaipur.hint"))

    @command(jaipur, description=phrase("Where a finished match was won and lost"))
    @app_commands.describe(match=phrase("Which match (your last by default)"))
    async def review(self, reply: Reply, match: MatchName | None = None) -> None:
        found = await watching.finished(self.host, reply, match, JAIPUR.name)
        await self.cog(ReviewCog).review(reply, found)

    @take.autocomplete("good")
    @completion
    async def _goods_to_take(self, reply: Reply, typed: str) -> list[Choice[str]]:
        return await self._suggest(reply, suggestions.goods_to_take, typed)

    @exchange.autocomplete("take")
    @completion
    async def _cards_to_take(self, reply: Reply, typed: str) -> list[Choice[str]]:
        return await self._suggest(reply, suggestions.cards_to_take, typed, "give")

    @exchange.autocomplete("give")
    @completion
    async def _cards_to_give(self, reply: Reply, typed: str) -> list[Choice[str]]:
        return await self._suggest(reply, suggestions.cards_to_give, typed, "take")

    @sell.autocomplete("good")
    @completion
    async def _goods_to_sell(self, reply: Reply, typed: str) -> list[Choice[str]]:
        return await self._suggest(reply, suggestions.goods_to_sell, typed)

    @sell.autocomplete("count")
    @completion
    async def _counts_to_sell(self, reply: Reply, typed: str) -> list[Choice[int]]:
        return await self._suggest(reply, suggestions.counts_to_sell, typed, "good")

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

    @control("jaipur.hand")
    async def press_my_hand(self, press: Press) -> None:
        reply, match = press.reply, press.match_of(JAIPUR)
        if press.private:  # a hand that was put away
            await self.courier.redraw_hand(reply, match)
        else:
            self.courier.send_hand(reply, match)

    @control(PLAY)
    async def press_move(self, press: Press) -> None:
        view = _round_seen_by(press.match_of(JAIPUR), press.user_id)
        asks = press.reply.preferences.is_on(CONFIRM_MOVES.name)
        if asks and _draft(press).move in view.legal_moves():
            await self.show_draft(press)
        else:
            await self.press_confirm(press)

    @control(TAKE)
    async def show_draft(self, press: Press) -> None:
        match = press.match_of(JAIPUR)
        current = match.running and press.control.turn == match.turn
        await self.courier.redraw_hand(press.reply, match, str(_draft(press)) if current else "")
        if not current:
            raise StaleControl

    @control(CONFIRM)
    async def press_confirm(self, press: Press) -> None:
        match = press.match_of(JAIPUR)
        try:
            await self.host.play(match.id, press.user_id, _draft(press).move, press.control.turn)
        finally:
            await self.courier.redraw_hand(press.reply, match)

    @control("jaipur.here")
    async def press_match_meant(self, press: Press) -> None:
        match, move = press.match_of(JAIPUR), _draft(press).move
        match = await self.host.play(match.id, press.user_id, move, press.control.turn)
        self.courier.send_hand(press.reply, match)

    @control("jaipur.resign")
    async def press_resign(self, press: Press) -> None:
        match = press.match_of(JAIPUR)
        if not match.running:
            await self.courier.redraw_hand(press.reply, match)
        await self._offer_resignation(press.reply, match)

    @control("jaipur.resign-here")
    async def press_match_to_resign(self, press: Press) -> None:
        await self._offer_resignation(press.reply, press.match_of(JAIPUR))

    async def _suggest(
        self, reply: Reply, offer: Callable[..., list[Choice[Any]]], typed: str, *others: str
    ) -> list[Choice[Any]]:
        """`offer` is given the player's view, what they are typing, and those other options."""
        given = reply.interaction.namespace
        so_far = [str(typed or ""), *(getattr(given, name) or "" for name in others)]
        return await self.suggest(reply, lambda m: offer(_round_seen_by(m, reply.user.id), *so_far))

    async def _typed(
        self, reply: Reply, name: str | None, read: Callable[[RoundView], Move]
    ) -> None:
        def here(match: Match, move: Move) -> Control:
            return Control.on(match, "jaipur.here", Draft.of(move))

        match, _ = await self.play_typed(reply, name, lambda view: read(view.round), here)
        self.courier.send_hand(reply, match)

    async def _offer_resignation(self, reply: Reply, match: Match) -> None:
        uncounted = await self.host.if_resigned(match, reply.user.id)
        if not match.source.allows.rematch:
            cost = tr("You cannot try this deal again.")
        elif uncounted is Uncounted.EARLY:
            cost = tr("It has hardly begun, so it would count in no standings.")
        elif uncounted:
            cost = uncounted_text(uncounted)
        else:
            cost = tr("You lose the match, and your opponent gets this round's seal.")
        if match.source.allows.refereed:
            cost = lines(tr("It is a loss in the tournament."), cost)
            cost += tournament_note(match.source, uncounted)
        rival = rivals(match, reply.user.id)
        question = tr("Resign against {rival}, in {match}?", rival=rival, match=match.name)
        await self.confirm_leaving(reply, match, lines(question, cost), tr("Resign"))


def _draft(press: Press) -> Draft:
    return Draft.parse(press.choice)


def _round_seen_by(match: Match, user_id: int) -> RoundView:
    view: RoundView = match.view(match.seat_for(user_id)).round
    return view
