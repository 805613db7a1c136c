"""`/jaipur`, and the controls on its tables and hands."""

from collections.abc import Callable
from typing import Literal, TypeVar

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from cogs.core import finding
from cogs.core.base import Press, command, control, number
from cogs.core.finding import MatchName
from cogs.core.game import GameCog
from cogs.core.reply import Reply
from cogs.jaipur import suggestions, tutorial
from cogs.jaipur.coaching import CoachingCog
from cogs.jaipur.daily import DailyCog
from cogs.jaipur.hand import Draft, picked
from cogs.jaipur.presenter import JaipurPresenter
from engine.jaipur.cards import Card
from engine.jaipur.match import JAIPUR, TURNS_TO_COUNT
from engine.jaipur.moves import Exchange, Move, Sell, Take, TakeCamels
from engine.jaipur.typed import parse_card, parse_cards, parse_lot, states_count
from engine.jaipur.views import RoundView
from host import Match, Pace, Refusal, Source, StaleControl, Terms

T = TypeVar("T", str, int)

_WHICH = "Which match, if you are in several"


class JaipurCog(GameCog):
    presenter = JaipurPresenter()
    no_match = (
        "You are not in a Jaipur match. Start one with `/jaipur challenge` or `/jaipur practice`."
    )
    companions = (CoachingCog, DailyCog)
    jaipur = app_commands.Group(name="jaipur", description="The trading card game for two")

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await tutorial.step(0).to_send()  # makes the sprites, so that no player waits for them

    @command(jaipur, description="Challenge a friend, or anyone, to a match")
    @app_commands.describe(
        opponent="Whom to challenge; leave it out and anyone may accept",
        pace="relaxed: 24 hours a turn. live: 3 minutes",
        herds="Whether you see the size of each other's herd (hidden by default)",
    )
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        pace: Literal["relaxed", "live", "slow"] | None = None,
        herds: Literal["hidden", "open"] = "hidden",
    ) -> None:
        if interaction.guild_id is None:
            raise Refusal("Challenges are made in a server. Here you can `/jaipur practice`.")
        if opponent and opponent.bot:
            raise Refusal("Bots don't take challenges. For the computer, use `/jaipur practice`.")
        invited_id = opponent.id if opponent else None
        reply = Reply.to(interaction)
        terms = Terms(
            game=JAIPUR,
            options={"herds": herds},
            pace=await self.pace(reply, pace),
            guild_id=reply.guild_id,
            invited_id=invited_id,
        )
        await self.open_lobby(reply, terms)

    @command(jaipur, description="Play the computer, starting now")
    @app_commands.describe(level="How well the computer plays (normal by default)")
    async def practice(
        self, interaction: Interaction, level: Literal["easy", "normal", "hard"] = "normal"
    ) -> None:
        await self._practise(Reply.to(interaction), level)

    @command(jaipur, description="Today's deal against the computer: one round, one attempt")
    async def daily(self, interaction: Interaction) -> None:
        await self.cog(DailyCog).play(Reply.to(interaction))

    @command(jaipur, description="Take one good from the market")
    @app_commands.describe(good="The good to take", match=_WHICH)
    async def take(
        self, interaction: Interaction, good: str, match: MatchName | None = None
    ) -> None:
        card = parse_card(good)
        await self._typed(interaction, match, TakeCamels() if card is Card.CAMEL else Take(card))

    @command(jaipur, description="Take all the camels from the market")
    @app_commands.describe(match=_WHICH)
    async def camels(self, interaction: Interaction, match: MatchName | None = None) -> None:
        await self._typed(interaction, match, TakeCamels())

    @command(jaipur, description="Swap two or more market goods for your own goods and camels")
    @app_commands.describe(
        take="Goods from the market, like: 2 gold, spice",
        give="As many from your hand and herd, like: 2 camels, leather",
        match=_WHICH,
    )
    async def exchange(
        self, interaction: Interaction, take: str, give: str, match: MatchName | None = None
    ) -> None:
        await self._typed(interaction, match, Exchange(parse_cards(take), parse_cards(give)))

    @command(jaipur, description="Sell cards of one good for rupees")
    @app_commands.describe(good="The good to sell", count="How many (all by default)", match=_WHICH)
    async def sell(
        self,
        interaction: Interaction,
        good: str,
        count: int | None = None,
        match: MatchName | None = None,
    ) -> None:
        card, named = parse_lot(good)
        if states_count(good):
            if count not in (None, named):
                raise Refusal(f"`good` says {named} and `count` says {count}. Give just one.")
            count = named
        reply = Reply.to(interaction)
        found = await self.find(reply, match)
        if count is None:
            seat = found.seat_for(reply.user.id)
            count = found.view(seat).round.traders[seat].hand.count(card)
        await self._typed(interaction, found.name, Sell(card, count))

    @command(jaipur, description="See your hand and play from it")
    @app_commands.describe(match=_WHICH)
    async def hand(self, interaction: Interaction, match: MatchName | None = None) -> None:
        reply = Reply.to(interaction)
        self.courier.send_hand(reply, await self.find(reply, match))

    @command(jaipur, description="Bring the table here")
    @app_commands.describe(match=_WHICH)
    async def board(self, interaction: Interaction, match: MatchName | None = None) -> None:
        await self.show_board(Reply.to(interaction), match)

    @command(jaipur, description="Give up a match")
    @app_commands.describe(match=_WHICH)
    async def resign(self, interaction: Interaction, match: MatchName | None = None) -> None:
        reply = Reply.to(interaction)
        await self._offer_resignation(reply, await self.find(reply, match))

    @command(jaipur, description="How to play")
    async def rules(self, interaction: Interaction) -> None:
        await Reply.to(interaction).send(self.presenter.rules())

    @command(jaipur, name="tutorial", description="Learn by playing, in about three minutes")
    async def teach(self, interaction: Interaction) -> None:
        await Reply.to(interaction).send(tutorial.step(0))

    @command(jaipur, description="The best few moves in your practice match")
    @app_commands.describe(match=_WHICH)
    async def hint(self, interaction: Interaction, match: MatchName | None = None) -> None:
        reply = Reply.to(interaction)
        await self.cog(CoachingCog).hint(reply, await self.find(reply, match))

    @command(jaipur, description="Where a finished match was won and lost")
    @app_commands.describe(match="Which match (your last by default)")
    async def review(self, interaction: Interaction, match: MatchName | None = None) -> None:
        reply = Reply.to(interaction)
        found = await finding.finished(self.host, reply, match, JAIPUR.name)
        await self.cog(CoachingCog).review(reply, found)

    @take.autocomplete("match")
    @camels.autocomplete("match")
    @exchange.autocomplete("match")
    @sell.autocomplete("match")
    @hand.autocomplete("match")
    @board.autocomplete("match")
    @resign.autocomplete("match")
    @hint.autocomplete("match")
    async def _match_names(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self.complete_match(interaction, typed)

    @review.autocomplete("match")
    async def _finished_names(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await finding.finished_choices(self.host, interaction, typed, JAIPUR.name)

    @take.autocomplete("good")
    async def _goods_to_take(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._suggest(interaction, suggestions.goods_to_take, typed)

    @sell.autocomplete("good")
    async def _goods_to_sell(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._suggest(interaction, suggestions.goods_to_sell, typed)

    @sell.autocomplete("count")
    async def _counts(self, interaction: Interaction, typed: str) -> list[Choice[int]]:
        good = interaction.namespace.good
        return await self._suggest(interaction, suggestions.counts_to_sell, good, typed)

    @exchange.autocomplete("take")
    async def _cards_to_take(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        give = interaction.namespace.give
        return await self._suggest(interaction, suggestions.cards_to_take, typed, give)

    @exchange.autocomplete("give")
    async def _cards_to_give(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        take = interaction.namespace.take
        return await self._suggest(interaction, suggestions.cards_to_give, typed, take)

    @control("jaipur.hand")
    async def press_my_hand(self, press: Press) -> None:
        self.courier.send_hand(press.reply, press.match_of(JAIPUR))

    @control("jaipur.play")
    async def press_move(self, press: Press) -> None:
        await self._tapped(press, JAIPUR.read(press.choice))

    @control("jaipur.exchange")
    async def press_confirm(self, press: Press) -> None:
        draft = Draft.parse(press.choice)
        await self._tapped(press, Exchange(draft.take, draft.give))

    @control("jaipur.take")
    async def pick_takes(self, press: Press) -> None:
        await self._compose(press, Draft(picked(press.values)))

    @control("jaipur.give")
    async def pick_gives(self, press: Press) -> None:
        take = Draft.parse(press.control.argument).take
        await self._compose(press, Draft(take, picked(press.values)))

    @control("jaipur.resign")
    async def press_resign(self, press: Press) -> None:
        await self._offer_resignation(press.reply, press.match_of(JAIPUR))

    @control("jaipur.tutorial")
    async def press_tutorial(self, press: Press) -> None:
        await press.reply.send(tutorial.step(0))

    @control("jaipur.lesson")
    async def press_lesson(self, press: Press) -> None:
        await press.reply.update(tutorial.step(number(press.choice.partition(" ")[0])))

    @control("jaipur.practice")
    async def press_practice(self, press: Press) -> None:
        await self._practise(press.reply, "easy")

    async def _practise(self, reply: Reply, level: str) -> None:
        address = await self.address(reply)
        # A command that Discord has given up on must open nothing, and only this tells.
        await reply.acknowledge(private=address.public)
        if reply.timed_out:
            return
        terms = Terms(
            game=JAIPUR,
            options={},
            pace=Pace.UNTIMED,
            guild_id=reply.guild_id,
            computers=1,
            level=level,
        )
        match = await self.host.lobbies.practise(reply.user, terms, address)
        await self.courier.posted(match)
        self.courier.send_hand(reply, match)

    async def _typed(self, interaction: Interaction, name: str | None, move: Move) -> None:
        reply = Reply.to(interaction)
        match = await self.find(reply, name)
        self.courier.send_hand(reply, await self.host.play(match.id, reply.user.id, move))

    async def _tapped(self, press: Press, move: Move) -> None:
        match = press.match_of(JAIPUR)
        try:
            await self.host.play(match.id, press.user_id, move, press.control.turn)
        finally:
            await self.courier.redraw_hand(press.reply, match)

    async def _compose(self, press: Press, draft: Draft) -> None:
        match = press.match_of(JAIPUR)
        current = press.control.turn == match.turn
        await self.courier.redraw_hand(press.reply, match, str(draft) if current else "")
        if not current:
            raise StaleControl

    async def _offer_resignation(self, reply: Reply, match: Match) -> None:
        match.seat_for(reply.user.id)
        cost = "You lose the match, and your opponent gets this round's seal."
        if match.source is Source.PRACTICE:
            cost = "It is only practice, so it costs you nothing."
        elif match.turn < TURNS_TO_COUNT:  # the opponent may make the tenth move while we ask
            cost = f"Until {TURNS_TO_COUNT} moves are made it counts nowhere. After that: {cost}"
        await self.confirm_leaving(reply, match, f"Resign **{match.name}**? {cost}", "Resign")

    async def _suggest(
        self, interaction: Interaction, suggest: Callable[..., list[Choice[T]]], *typed: object
    ) -> list[Choice[T]]:
        if (match := await self.typing_in(interaction)) is None:
            return []
        view: RoundView = match.view(match.seat_of(interaction.user.id)).round
        return suggest(view, *(str(text or "") for text in typed))
