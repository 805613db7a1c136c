"""`/jodhpur`, and the buttons on its race message."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Choice

from cogs.core.base import Press, command, control
from cogs.core.finding import MOST_CHOICES, MatchName
from cogs.core.game import GameCog
from cogs.core.reply import Reply
from cogs.jodhpur.dashboard import PLAY
from cogs.jodhpur.presenter import JodhpurPresenter
from engine.jodhpur.cards import Lane
from engine.jodhpur.moves import Boost, Drive, Guess, Move, Pick
from engine.jodhpur.race import JODHPUR
from engine.jodhpur.routes import listed_drive
from engine.jodhpur.typed import parse_move
from engine.jodhpur.views import RaceView
from host import Refusal, Terms
from host.turns import LONGEST_ALIAS
from render.jodhpur.words import move_label
from render.text import bold

_WHICH = "Which race, if you are in several"


class JodhpurCog(GameCog):
    presenter = JodhpurPresenter()
    no_match = "You are not in a race that has started. Open one with `/jodhpur race`."
    jodhpur = app_commands.Group(name="jodhpur", description="The rickshaw race for one to four")

    @command(jodhpur, description="Open a race for up to four drivers, or race alone")
    @app_commands.describe(
        specials="Jokers carry a lane forward and Aces cause breakdowns (off by default)",
        computers="Computer drivers for seats that nobody takes (none by default)",
        pace="live: 45 seconds a turn. relaxed: 24 hours",
    )
    async def race(
        self,
        interaction: Interaction,
        specials: bool = False,
        computers: app_commands.Range[int, 0, 3] = 0,
        pace: Literal["live", "relaxed"] | None = None,
    ) -> None:
        if interaction.guild_id is None:
            raise Refusal("Races are held in a server. Try `/jodhpur race` in one of its channels.")
        reply = Reply.to(interaction)
        terms = Terms(
            game=JODHPUR,
            options={"specials": specials},
            pace=await self.pace(reply, pace),
            guild_id=reply.guild_id,
            computers=computers,
        )
        await self.open_lobby(reply, terms)

    @command(jodhpur, description="Guess which lane's card will be higher")
    @app_commands.describe(lane="The lane with the higher card", match=_WHICH)
    async def guess(
        self,
        interaction: Interaction,
        lane: Literal["left", "right"],
        match: MatchName | None = None,
    ) -> None:
        await self._typed(interaction, match, Guess(Lane(lane)))

    @command(jodhpur, description="Play a booster, before the flip")
    @app_commands.describe(card="queen, king, or the fan and its step: fan forward", match=_WHICH)
    async def boost(
        self, interaction: Interaction, card: str, match: MatchName | None = None
    ) -> None:
        await self._typed(interaction, match, parse_move(f"boost {card}"))

    @command(jodhpur, description="Pick your starting lane, or spend your points")
    @app_commands.describe(route="A starting lane, or steps like: overtake forward", match=_WHICH)
    async def drive(
        self, interaction: Interaction, route: str, match: MatchName | None = None
    ) -> None:
        verb = "start" if route.strip().casefold().startswith(tuple(Lane)) else "drive"
        await self._typed(interaction, match, parse_move(f"{verb} {route}"))

    @command(jodhpur, name="name", description="Name your driver")
    @app_commands.describe(name="What the race calls your driver", match=_WHICH)
    async def name_driver(
        self,
        interaction: Interaction,
        name: app_commands.Range[str, 1, LONGEST_ALIAS],
        match: MatchName | None = None,
    ) -> None:
        reply = Reply.to(interaction)
        found = await self.choose(reply, match, await self.mine(reply.user.id, lobbies=True))
        await self.host.lobbies.rename(found.id, reply.user.id, name)
        await reply.tell(f"Your driver in **{found.name}** is now {bold(name)}.")

    @command(jodhpur, description="Bring the race here")
    @app_commands.describe(match=_WHICH)
    async def board(self, interaction: Interaction, match: MatchName | None = None) -> None:
        await self.show_board(Reply.to(interaction), match)

    @command(jodhpur, description="Leave a race, and let the computer take your seat")
    @app_commands.describe(match=_WHICH)
    async def leave(self, interaction: Interaction, match: MatchName | None = None) -> None:
        reply = Reply.to(interaction)
        found = await self.choose(reply, match, await self.mine(reply.user.id, lobbies=True))
        if not found.running:
            left = await self.host.lobbies.leave(found.id, reply.user.id)
            ending = "" if left.status.open else ", and as you opened it, it is called off"
            await reply.tell(f"You have left **{found.name}**{ending}.")
            return
        cost = "The computer takes your seat for good."
        if len(found.present) == 1:
            cost = "You are the last person in it, so it will close."
        await self.confirm_leaving(
            reply, await self.attend(reply, found), f"Leave **{found.name}**? {cost}", "Leave"
        )

    @command(jodhpur, description="How to race")
    async def rules(self, interaction: Interaction) -> None:
        await Reply.to(interaction).send(self.presenter.rules())

    @guess.autocomplete("match")
    @boost.autocomplete("match")
    @drive.autocomplete("match")
    @board.autocomplete("match")
    async def _race_names(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self.complete_match(interaction, typed)

    @name_driver.autocomplete("match")
    @leave.autocomplete("match")
    async def _open_races(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self.complete_match(interaction, typed, lobbies=True)

    @boost.autocomplete("card")
    async def _boosters(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._suggest(interaction, typed, Boost)

    @drive.autocomplete("route")
    async def _routes(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._suggest(interaction, typed, Pick, Drive)

    @control(PLAY)
    async def press_move(self, press: Press) -> None:
        match = press.match_of(JODHPUR)
        await self.host.play(
            match.id, press.user_id, JODHPUR.read(press.choice), press.control.turn
        )

    async def _typed(self, interaction: Interaction, name: str | None, move: Move) -> None:
        reply = Reply.to(interaction)
        match = await self.find(reply, name)
        seat = match.seat_for(reply.user.id)
        view: RaceView = match.view(seat)
        if isinstance(move, Drive) and (points := view.to_spend(seat)):
            move = listed_drive(view.road, seat, points, move)
        match = await self.host.play(match.id, reply.user.id, move)
        link = await self.courier.link(match)
        await self.router.confirm(reply, f"**{move_label(move)}** it is. {link}")

    async def _suggest(
        self, interaction: Interaction, typed: str, *kinds: type[Move]
    ) -> list[Choice[str]]:
        """The player's legal moves of these kinds, each valued as what follows its verb."""
        if (match := await self.typing_in(interaction)) is None:
            return []
        seat = match.seat_for(interaction.user.id)
        choices = (
            Choice(name=move_label(move), value=str(move).partition(" ")[2])
            for move in match.view(seat).legal_moves(seat)
            if isinstance(move, kinds)
        )
        wanted = typed.strip().casefold()
        return [c for c in choices if wanted in f"{c.name} {c.value}".casefold()][:MOST_CHOICES]
