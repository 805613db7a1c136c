"""The steps that every game's commands share."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar

from discord import app_commands
from discord.app_commands import Choice

from cogs.app.base import Callback, Cog, completion
from cogs.app.choosing import Chooser, Unclear
from cogs.app.places import new_address, playable_channel, require_playable
from cogs.core import finding, permissions, watching
from cogs.core.controls import Control, yes_or_no
from cogs.core.presenter import Presenter
from cogs.core.reply import Reply
from cogs.core.screen import plain
from cogs.core.wording import match_title, refusal_text
from cogs.delivery.state import CHANNEL, LOBBY, TABLE, Outbox
from engine.errors import IllegalMove, MoveError, PlayerError
from host import Address, Lobby, Match, Pace, Refusal, Source, StaleControl, Status, Summary, Terms
from host.admin.moderation import NO_SUCH_MATCH
from host.match import turns
from host.play.matches import started
from render.language import tr

MoveT = TypeVar("MoveT")
ValueT = TypeVar("ValueT", str, int)

WATCHED_AT_MOST = 50
FOR_NOTHING = "free"
"""On a Resign button: the player was told that the match would not count."""


def match_option(description: str, suggest: Callable[..., Any]) -> Callable[[Callback], Callback]:
    """Describe a command's `match` option, and have a `completion` of `GameCog` fill it in."""

    def decorate(callback: Callback) -> Callback:
        described = app_commands.describe(match=description)(callback)
        return app_commands.autocomplete(match=suggest)(described)

    return decorate


class GameCog(Cog):
    presenter: ClassVar[Presenter[Any]]
    no_match: ClassVar[str]
    """A `phrase` for a player who is in no match of this game: how to start one."""
    companions: ClassVar[tuple[type[Cog], ...]] = ()
    """The game's other cogs."""

    async def pace(self, reply: Reply, chosen: str | None) -> Pace:
        settings = await self.host.servers.settings(reply.guild_id)
        return Pace(chosen or settings.pace or self.presenter.default_pace)

    async def address(self, reply: Reply) -> Address:
        channel_id = await playable_channel(self.host, reply)
        return await new_address(self.host, reply, reply.guild_id, channel_id)

    async def open_lobby(self, reply: Reply, terms: Terms) -> None:
        """Open a lobby in this channel, with its invitation as the answer."""
        lobby = await self.host.lobbies.open(reply.user, terms, await self.address(reply))
        self.courier.answer(reply, lobby, Outbox(CHANNEL), LOBBY)

    async def mine(self, user_id: int, *, lobbies: bool = False) -> list[Summary]:
        playing = await self.host.summaries.playing(user_id)
        game = self.presenter.game.name
        return [each for each in playing if each.game.name == game and (each.running or lobbies)]

    async def choose(
        self, reply: Reply, name: str | None, deed: Control, *, lobbies: bool = False
    ) -> Lobby | Match:
        """The open match that a command means. If the bot must ask, each answer is this `deed`."""
        chooser = await self._chooser(reply, lobbies=lobbies)
        try:
            match = await chooser.open_match(name, self.no_match)
        except Unclear as unclear:
            raise unclear.question(reply.user.id, deed) from None
        if match.running:
            return await self._attend(reply, match)
        return await self.host.matches.find(match.id)

    async def find(self, reply: Reply, name: str | None, action: str) -> Match:
        """As `choose`, for a running match and a control with this action."""
        return started(await self.choose(reply, name, Control(action)))

    async def play_typed(
        self,
        reply: Reply,
        name: str | None,
        read: Callable[[Any], MoveT],
        control: Callable[[Match, MoveT], Control],
    ) -> tuple[Match, MoveT]:
        """Make the move that `read` finds in the player's view of the match that they mean.

        If the bot must ask, `control` gives the one that makes a legal move in a match.
        """
        me, chooser = reply.user.id, await self._chooser(reply)
        try:
            match = await self._attend(reply, await chooser.to_move_in(name, self.no_match))
        except Unclear as unclear:
            moves, unread = {}, None
            for each in await self._awaiting(me, unclear.candidates):
                try:
                    turns.play(each, me, move := read(each.view(each.seat_for(me))))
                    moves[each.id] = control(each, move)
                except MoveError as error:
                    unread = None if isinstance(error, IllegalMove) else error
            if unread and not moves:  # a slip of the finger, wherever it was meant for
                raise unread from None
            raise unclear.question(me, Control("hand"), moves) from None
        try:
            move = read(match.view(match.seat_for(me)))
            return await self.host.play(match.id, me, move, match.turn), move
        except StaleControl:
            raise Refusal("The position changed just then, so that move was not made.") from None
        except PlayerError as error:
            if len(chooser.mine) < 2:
                raise
            title, why = match_title(match, me), refusal_text(error)
            raise Refusal("{match}: {text}", match=title, text=why) from error

    async def suggest(
        self, reply: Reply, offer: Callable[[Match], list[Choice[ValueT]]]
    ) -> list[Choice[ValueT]]:
        """What `offer` gives for the match being typed for, or for each that it may be."""
        name, chooser = reply.interaction.namespace.match or None, await self._chooser(reply)
        try:
            match = await chooser.to_move_in(name, self.no_match)
        except Unclear as unclear:
            among = await self._awaiting(reply.user.id, unclear.candidates)
            by_value = {choice.value: choice for each in among for choice in offer(each)}
            return list(by_value.values())[: finding.MOST_CHOICES]
        except Refusal:
            return []
        if name:  # which they may yet take out again, so it is no use of that match
            return offer(await self.host.matches.get(match.id))
        return offer(await self._attend(reply, match))

    @completion
    async def complete_running(self, reply: Reply, typed: str) -> list[Choice[str]]:
        return finding.choices(await self.mine(reply.user.id), typed, reply.user.id)

    @completion
    async def complete_open(self, reply: Reply, typed: str) -> list[Choice[str]]:
        return finding.choices(await self.mine(reply.user.id, lobbies=True), typed, reply.user.id)

    @completion
    async def complete_watched(self, reply: Reply, typed: str) -> list[Choice[str]]:
        """The asker's own matches, then those that they could watch, then finished ones."""
        others = await self._on_show(reply, typed) if typed else []
        matches = [*await self.mine(reply.user.id), *others, *await self._on_show(reply)]
        over = await watching.finished_in_sight(self.host, reply, typed, self.presenter.game.name)
        return finding.choices([*matches, *over], typed, reply.user.id)

    async def watched(self, reply: Reply, name: str | None, action: str) -> Match:
        """As `find`, but it may be over, or be someone else's."""
        named = await self.host.summaries.named(name) if name else None
        ours = named and named.begun and named.game.name == self.presenter.game.name
        if named and ours and await watching.in_sight(self.host, reply, named):
            return await self._attend(reply, named)
        chooser = await self._chooser(reply)
        if name and not chooser.mine:
            raise Refusal(NO_SUCH_MATCH)
        try:
            meant = await chooser.meant(name) or await self._here_or_last(reply)
        except Unclear as unclear:
            unclear.candidates = [*unclear.candidates, *filter(None, [unclear.ended])]
            raise unclear.question(reply.user.id, Control(action)) from None
        return await self._attend(reply, meant)

    async def confirm_leaving(self, reply: Reply, match: Match, question: str, yes: str) -> None:
        free = await self.host.if_resigned(match, reply.user.id)
        resign = Control.on(match, "resign", FOR_NOTHING if free else "")
        await reply.send(plain(question, yes_or_no(yes, resign, tr("Keep playing"))))

    async def _chooser(self, reply: Reply, *, lobbies: bool = False) -> Chooser:
        mine = await self.mine(reply.user.id, lobbies=lobbies)
        return Chooser(self.host, self.courier, reply, self.presenter.game.name, mine)

    async def _attend(self, reply: Reply, match: Summary) -> Match:
        finding.note_use(self.host, reply, match)
        return await self.host.attend(await self.host.matches.get(match.id), reply.user.id)

    async def _awaiting(self, user_id: int, among: Sequence[Summary]) -> list[Match]:
        return [await self.host.matches.get(each.id) for each in among if each.awaits(user_id)]

    async def _here_or_last(self, reply: Reply) -> Summary:
        """For someone who is in no match: the one played in this channel, or else their last."""
        game = self.presenter.game.name
        last = await self.host.summaries.finished(reply.user.id, reply.guild_id, game, 1)
        here = await finding.in_this_channel(self.host, reply, [*await self._on_show(reply), *last])
        if len(here) > 1:
            raise Unclear(here)
        if not (here or last):
            raise Refusal(self.no_match)
        return (here or last)[0]

    async def _on_show(self, reply: Reply, typed: str = "") -> list[Summary]:
        found = await watching.on_show(self.host, reply, Status.RUNNING, WATCHED_AT_MOST, typed)
        return [match for match in found if match.game.name == self.presenter.game.name]


async def bring_table(cog: Cog, reply: Reply, match: Match) -> None:
    """Bring a player's table to this channel. Anyone else gets a private look at it."""
    address = await cog.courier.address(match)
    playing = match.running and match.seat_of(reply.user.id) in match.present
    if playing and reply.preferences.text_board and not (reply.guild_id and address.lost_at):
        cog.courier.send_hand(reply, match)  # the table's pictures are of no use to them
        return
    at_home = reply.guild_id and reply.guild_id == match.guild_id
    if not (playing and at_home and (address.public or match.source is Source.PRACTICE)):
        await cog.show_table(reply, match)
        return
    if reply.channel_id == address.channel_id:
        await permissions.require(reply.interaction)
    else:
        await require_playable(cog.host, reply)
    await cog.courier.move_table(match, reply.channel_id)
    cog.courier.answer(reply, match, Outbox(CHANNEL), TABLE)
