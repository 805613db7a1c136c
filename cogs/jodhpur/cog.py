"""`/jodhpur`, and the buttons on its race message."""

from collections.abc import Callable

from discord import app_commands
from discord.app_commands import Choice

from cogs.app.base import Press, choices, command, completion, control
from cogs.app.game import GameCog, bring_table, match_option
from cogs.core.controls import Control
from cogs.core.finding import MOST_CHOICES, MatchName
from cogs.core.reply import Reply
from cogs.core.wording import match_title
from cogs.jodhpur.dashboard import PLAY
from cogs.jodhpur.presenter import JodhpurPresenter
from cogs.lobby import LobbyCog
from engine.jodhpur.cards import Lane
from engine.jodhpur.moves import Boost, Drive, Guess, Move, Pick
from engine.jodhpur.race import JODHPUR
from engine.jodhpur.typed import typed_boost, typed_route
from engine.jodhpur.views import RaceView
from engine.words import LONGEST_TEXT, normalised
from host import Gathering, Lobby, Match, NeedsServer, Terms
from host.match.turns import LONGEST_ALIAS
from render.jodhpur.names import labelled, move_label
from render.jodhpur.vocabulary import vocabulary
from render.language import phrase, tr
from render.text import bold

_WHICH = phrase("Which race, if you are in several")

_running_race = match_option(_WHICH, GameCog.complete_running)
_open_race = match_option(_WHICH, GameCog.complete_open)


class JodhpurCog(GameCog):
    presenter = JodhpurPresenter()
    no_match = phrase("You are not in a race that has started. Open one with `/jodhpur race`.")
    jodhpur = app_commands.Group(
        name="jodhpur", description=phrase("The rickshaw race for one to four")
    )

    @command(jodhpur, description=phrase("Open a race for up to four drivers, or race alone"))
    @app_commands.describe(
        specials=phrase("Jokers carry a lane forward and Aces cause breakdowns (off by default)"),
        computers=phrase("Computer drivers for seats that nobody takes (none by default)"),
        pace=phrase("A turn: 45 seconds if live, 24 hours if relaxed, 3 days if slow"),
    )
    @app_commands.choices(pace=choices(phrase("live"), phrase("relaxed"), phrase("slow")))
    async def race(
        self,
        reply: Reply,
        specials: bool = False,
        computers: app_commands.Range[int, 0, 3] = 0,
        pace: str | None = None,
    ) -> None:
        if reply.guild_id is None:
            raise NeedsServer
        terms = Terms(
            game=JODHPUR,
            options={"specials": specials},
            pace=await self.pace(reply, pace),
            guild_id=reply.guild_id,
            computers=computers,
        )
        await self.open_lobby(reply, terms)

    @command(jodhpur, description=phrase("Guess which lane's card will be higher"))
    @app_commands.describe(lane=phrase("The lane with the higher card"))
    @_running_race
    @app_commands.choices(
        lane=[
            Choice(name=phrase("left lane"), value=Lane.LEFT.value),
            Choice(name=phrase("right lane"), value=Lane.RIGHT.value),
        ]
    )
    async def guess(self, reply: Reply, lane: str, match: MatchName | None = None) -> None:
        await self._typed(reply, match, lambda _: Guess(Lane(lane)))

    @command(jodhpur, description=phrase("Play a booster, before the flip"))
    @app_commands.describe(card=phrase("queen, king, or the fan and its step: fan forward"))
    @_running_race
    async def boost(self, reply: Reply, card: str, match: MatchName | None = None) -> None:
        await self._typed(reply, match, lambda _: typed_boost(card, vocabulary()), card)

    @command(jodhpur, description=phrase("Pick your starting lane, or spend your points"))
    @app_commands.describe(route=phrase("A starting lane, or steps like: overtake forward"))
    @_running_race
    async def drive(self, reply: Reply, route: str, match: MatchName | None = None) -> None:
        await self._typed(reply, match, lambda view: typed_route(route, view, vocabulary()), route)

    @command(jodhpur, name="name", description=phrase("Name your driver"))
    @app_commands.describe(name=phrase("What the race calls your driver"))
    @_open_race
    async def name_driver(
        self,
        reply: Reply,
        name: app_commands.Range[str, 1, LONGEST_ALIAS],
        match: MatchName | None = None,
    ) -> None:
        # The tag keeps a name that ends like one whole.
        deed = Control("jodhpur.name", " ".join(name.split()), tag=1)
        await self._rename(reply, await self.choose(reply, match, deed, lobbies=True), name)

    @control("jodhpur.name")
    async def press_name(self, press: Press) -> None:
        await self._rename(press.reply, press.subject, press.choice)

    async def _rename(self, reply: Reply, race: Gathering, name: str) -> None:
        await self.host.lobbies.rename(race.id, reply.user.id, name)
        title = match_title(race, reply.user.id)
        await reply.tell(tr("{match}: your driver is now {name}.", match=title, name=bold(name)))

    @command(jodhpur, description=phrase("Bring the race here"))
    @match_option(_WHICH, GameCog.complete_watched)
    async def board(self, reply: Reply, match: MatchName | None = None) -> None:
        await bring_table(self, reply, await self.watched(reply, match, "board"))

    @command(jodhpur, description=phrase("Leave a race, and let the computer take your seat"))
    @_open_race
    async def leave(self, reply: Reply, match: MatchName | None = None) -> None:
        found = await self.choose(reply, match, Control("jodhpur.leave"), lobbies=True)
        await self._leave(reply, found)

    @control("jodhpur.leave")
    async def press_leave(self, press: Press) -> None:
        await self._leave(press.reply, press.subject)

    async def _leave(self, reply: Reply, race: Lobby | Match) -> None:
        title = match_title(race, reply.user.id)
        if isinstance(race, Lobby):
            if await self.cog(LobbyCog).leave_lobby(reply, race):
                await reply.tell(tr("{match}: you have left this match.", match=title))
            return
        if len(race.present) == 1:
            question = phrase("Leave the race? You are the last person in it, so it will close.")
        elif await self.host.if_resigned(race, reply.user.id):
            question = phrase(
                "Leave the race? The computer takes your seat for good, and the race counts in "
                "no standings."
            )
        else:
            question = phrase(
                "Leave the race? The computer takes your seat for good, and you place behind "
                "all who stay."
            )
        await self.confirm_leaving(reply, race, f"{title}\n{tr(question)}", tr("Leave"))

    @command(jodhpur, description=phrase("How to race"))
    async def rules(self, reply: Reply) -> None:
        await reply.send(self.presenter.rules())

    @boost.autocomplete("card")
    @completion
    async def _boosters(self, reply: Reply, typed: str) -> list[Choice[str]]:
        return await self._suggest(reply, typed, Boost)

    @drive.autocomplete("route")
    @completion
    async def _routes(self, reply: Reply, typed: str) -> list[Choice[str]]:
        return await self._suggest(reply, typed, Pick, Drive)

    @control(PLAY)
    async def press_move(self, press: Press) -> None:
        match, move = press.match_of(JODHPUR), JODHPUR.read(press.choice)
        await self.host.play(match.id, press.user_id, move, press.control.turn)

    @control("jodhpur.here")
    async def press_race_meant(self, press: Press) -> None:
        await self.press_move(press)
        await self._confirm(press.reply, press.match, JODHPUR.read(press.choice))

    async def _typed(
        self, reply: Reply, name: str | None, parse: Callable[[RaceView], Move], text: str = ""
    ) -> None:
        def read(view: RaceView) -> Move:
            return labelled(text, view) or parse(view)

        def here(race: Match, move: Move) -> Control:
            return Control.on(race, "jodhpur.here", move)

        await self._confirm(reply, *await self.play_typed(reply, name, read, here))

    async def _confirm(self, reply: Reply, race: Match, move: Move) -> None:
        link = await self.courier.link(race, race.seat_for(reply.user.id))
        await self.router.confirm(reply, f"{tr('**{move}** it is.', move=move_label(move))} {link}")

    async def _suggest(self, reply: Reply, typed: str, *kinds: type[Move]) -> list[Choice[str]]:
        """The player's legal moves of these kinds, each valued as what follows its verb."""

        def offer(match: Match) -> list[Choice[str]]:
            seat = match.seat_for(reply.user.id)
            offered = (
                Choice(name=move_label(move), value=str(move).partition(" ")[2])
                for move in match.view(seat).legal_moves(seat)
                if isinstance(move, kinds)
            )
            wanted = normalised(typed[:LONGEST_TEXT])
            fitting = [c for c in offered if wanted in normalised(f"{c.name} {c.value}")]
            return fitting[:MOST_CHOICES]

        return await self.suggest(reply, offer)
