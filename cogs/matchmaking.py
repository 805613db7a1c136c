"""Finding someone to play: a challenge that is already waiting, or else a new one to anyone."""

from dataclasses import replace
from itertools import product

from discord import ButtonStyle

from cogs.app.base import Cog, Press, control
from cogs.app.places import new_address, playable_channel, role_to_mention
from cogs.core import watching
from cogs.core.controls import Button, Control
from cogs.core.reply import Reply
from cogs.core.screen import plain
from cogs.core.wording import name_of
from cogs.delivery.state import CHANNEL, LOBBY, Outbox
from host import Gathering, NeedsServer, Pace, Status, Summary, Terms, UnknownControl
from host.play.lobbies import starts_itself
from render.language import phrase, tr
from render.text import bold, lines

LOBBIES_SEARCHED = 100
TIMED = (Pace.RELAXED, Pace.LIVE, Pace.SLOW)


class MatchmakingCog(Cog):
    @control("find")
    async def press_find(self, press: Press) -> None:
        reply, presenter = press.reply, press.one_of(self.presenters)
        if reply.guild_id is None:
            raise NeedsServer
        pace = (await self.host.servers.settings(reply.guild_id)).pace or presenter.default_pace
        terms = Terms(game=presenter.game, options={}, pace=pace, guild_id=reply.guild_id)
        await self.find(reply, terms)

    @control("find.own")
    async def press_open_my_own(self, press: Press) -> None:
        like = press.subject.terms
        if like.guild_id != press.reply.guild_id:
            raise UnknownControl
        await press.reply.update(plain(await self._open(press.reply, _read(press.choice, like))))

    async def find(self, reply: Reply, terms: Terms) -> None:
        """Offer what has waited longest, on these terms if anything is, or else open a lobby."""
        lobbies = await watching.on_show(self.host, reply, Status.LOBBY, LOBBIES_SEARCHED)
        waiting = [
            lobby
            for lobby in lobbies
            if lobby.game.name == terms.game.name
            and lobby.terms.invited_id in (None, reply.user.id)
            and len(lobby.seats) < max(lobby.game.seats)
        ]
        if waiting:
            await self._offer(reply, min(waiting, key=lambda it: (it.terms != terms, it.id)), terms)
        elif news := await self._open(reply, terms):
            await reply.send(plain(news))

    async def _open(self, reply: Reply, terms: Terms) -> str:
        """A command is answered by the lobby itself. For a button, this gives a link to it."""
        channel_id = await playable_channel(self.host, reply)
        address = await new_address(self.host, reply, reply.guild_id, channel_id)
        if starts_itself(terms):
            address = replace(address, role_id=await role_to_mention(self.host, reply))
        lobby = await self.host.lobbies.open(reply.user, terms, address, once=bool(reply.pressed))
        if not reply.pressed:
            self.courier.answer(reply, lobby, Outbox(CHANNEL), LOBBY)
            return ""
        await self.courier.posted(lobby)
        return tr("Your challenge is open: {link}", link=await self._link(lobby))

    async def _offer(self, reply: Reply, lobby: Summary, own: Terms) -> None:
        player, link = bold(name_of(lobby.seats[0])), await self._link(lobby)
        theirs, yours = (
            " · ".join(self.presenters[lobby.game.name].all_terms(replace(lobby, terms=terms)))
            for terms in (lobby.terms, own)
        )
        if theirs == yours:
            waiting = phrase("{player} is already waiting for a match on the same terms: {link}")
            terms = f"-# {theirs}"
        else:
            waiting = phrase("{player} is already waiting for a match, on other terms: {link}")
            terms = lines(f"**{theirs}**", "-# " + tr("You asked for: {terms}", terms=yours))
        buttons = [
            Button(tr("Accept"), Control.on(lobby, "join"), ButtonStyle.success),
            Button(tr("Open my own"), Control.on(lobby, "find.own", _written(own))),
        ]
        await reply.send(plain(lines(tr(waiting, player=player, link=link), terms), buttons))

    async def _link(self, lobby: Gathering) -> str:
        return f"[{lobby.name}]({await self.courier.link(lobby)})"


def _written(terms: Terms) -> str:
    options = (terms.options[name] for name in terms.game.options)
    return " ".join(map(str, (terms.pace, terms.rated, *options)))


def _read(written: str, like: Terms) -> Terms:
    game = like.game
    for pace, rated, values in product(TIMED, (True, False), product(*game.options.values())):
        options = dict(zip(game.options, values, strict=True))
        terms = Terms(game=game, options=options, pace=pace, guild_id=like.guild_id, rated=rated)
        if _written(terms) == written:
            return terms
    raise UnknownControl
